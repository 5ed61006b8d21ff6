"""The chat pipeline: spelling out slang and text-speak, so that the rest reads plain English."""

import re

from prebrief.model import Kind

_SHORTHAND = """
    u=you, ya=you, yu=you, ur=your, urs=yours, r=are, ru=are you, y=why, yall=you all, cn=can,
    cud=could, wud=would, shud=should, wat=what, wut=what, wot=what, wen=when, wher=where,
    pls=please, plz=please, plse=please, pleez=please, thx=thanks, thanx=thanks, ty=thanks,
    tysm=thanks, tia=thanks in advance, np=no problem, yw=you're welcome, nvm=never mind, im=i'm,
    ive=i've, ill=i'll, youre=you're, youll=you'll, lets=let's, thats=that's, whats=what's,
    whos=who's, wheres=where's, whens=when's, hows=how's, dont=don't, doesnt=doesn't, didnt=didn't,
    cant=can't, wont=won't, isnt=isn't, arent=aren't, wasnt=wasn't, havent=haven't, hasnt=hasn't,
    couldnt=couldn't, wouldnt=wouldn't, shouldnt=shouldn't, gonna=going to, wanna=want to,
    gotta=have to, imma=i'm going to, lemme=let me, gimme=give me, dunno=don't know,
    whatcha=what are you, sup=what's up, wassup=what's up, lmk=let me know, lyk=let you know,
    hmu=contact me, ptal=please take a look, wdyt=what do you think, wdym=what do you mean,
    wyd=what are you doing, wbu=what about you, hbu=how about you, hru=how are you,
    idk=i don't know, imo=i think, imho=i think, afaik=as far as i know, iirc=if i recall,
    tbh=to be honest, btw=by the way, lgtm=looks good to me, sgtm=sounds good to me,
    wfh=working from home, ooo=out of office, brb=back soon, omw=on my way, ttyl=talk to you later,
    cya=see you, asap=as soon as possible, eod=end of day, cob=end of day, eow=end of week,
    atm=at the moment, rn=right now, b4=before, l8r=later, 2day=today, 2nite=tonight,
    tonite=tonight, 2moro=tomorrow, tmrw=tomorrow, tmr=tomorrow, tmw=tomorrow, wk=week,
    mtg=meeting, msg=message, chk=check, snd=send, fwd=forward, abt=about, bc=because, cuz=because,
    coz=because, ppl=people, any1=anyone, ne1=anyone, some1=someone, sum1=someone, sth=something,
    smth=something, prolly=probably,
"""
_SPELT_OUT = dict(re.findall(r"(\w+)=([^,]+)", _SHORTHAND))
# In mail the others are more often initials, variables or ordinary words.
_USED_IN_MAIL = re.compile(r"\b(?:pls|plz|plse|thx|lmk|ptal|asap|eod|cob)\b")

_WORD = re.compile(r"(?<![\w'./-])\w++(?![/'-]|\.\w)")
_LINK = re.compile(r"https?://\S*[^\s.,?!)>]|\$link")
_STRETCHED = re.compile(r"([a-z?!])\1{2,}")


def plain_english(clause: str, kind: Kind) -> str:
    """The clause on one line and in lower case, with its shorthand written out."""
    text = _LINK.sub("link", " ".join(clause.lower().replace("’", "'").split()))
    if kind is Kind.CHAT:
        text = _STRETCHED.sub(r"\1", text)
        return _WORD.sub(lambda word: _SPELT_OUT.get(word[0], word[0]), text)
    return _USED_IN_MAIL.sub(lambda word: _SPELT_OUT[word[0]], text)
