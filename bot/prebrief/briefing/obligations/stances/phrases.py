"""Set phrases of replies. What they suggest is one piece of evidence for the learned table."""

import re


def _any(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns))


_DELAY = _any(
    r"\bnot (?:\w+ ){0,3}yet\b|\b(?:nothing|no \w+(?: \w+)?) (?:\w+ )?(?:yet|so far)\b",
    r"\b(?:have|has|did)(?:n't| not) (?:had|got|gotten|been|heard|managed|\w+ed|sent|done|forgot)",
    r"n't\b.{0,60}\byet\b|\byet to\b|\bstill\b(?! (?:good|fine|on|works?|valid|stands)\b)",
    r"\b(?:working|waiting|checking|looking|chasing|digging|asking)"
    r" (?:on|for|into|with|at|it|now)\b",
    r"^(?:i'm |i am |we're )?(?:on (?:it|the case)|looking|checking|investigating)\b|\bi'm on it\b",
    r"\b(?:leave (?:it|this|that) with|bear with|on my (?:\w+ )?(?:list|radar|plate)|stay tuned)",
    r"\b(?:in progress|under ?way|in the works|half ?way|nearly|almost (?:done|there|ready|fini))",
    r"\b(?:not sure|unsure|don't know|no idea|to follow|to come|shortly|hang on|hold on)\b",
    r"\b(?:give me|need) (?:a|an|another|until|till|more|some|two|\d+) (?:\w+ ){0,2}"
    r"(?:days?|weeks?|hours?|min\w*|time|sec\w*|bit|while|moment|\w+day|tomorrow)\b",
    r"\b(?:one|a) (?:sec|second|moment)$|\b(?:get|come|circle|report) back\b|\brevert\b",
    r"\b(?:will|'ll|let me|need to|have to|going to) (?:\w+ ){0,3}?(?:look|check|see|ask|find out"
    r"|think|dig|get to|get on|chase|follow up|reply|respond|answer|do (?:it|that|this|so))\b",
    r"\bwill do\b|\b(?:can't|cannot|won't)\b.{0,50}\b(?:today|now|this \w+|until|till|before)\b",
    r"\b(?:running|is|are|it's) (?:a \w+ )?(?:late|behind|delayed)\b|\btaking longer\b",
    # It waits on something else, lies with someone else, or stands in a queue.
    r"\b(?:till|until|once|as soon as|when|after)"
    r" (?:i|we|i've|we've|i'm|they|they've|he|she|it's)\b",
    r"(?:\bis|\bare|'s) (?:\w+ing |stuck )?with (?:our|the|my|\w+ (?:now|at the))\b|\bpending\b",
    r"\b(?:top of|next on|on) (?:the|my) (?:pile|list|queue)\b",
    r"\b(?:park|sleep on|sit on) (?:it|that|this)",
    r"\b(?:should|will|'ll) (?:know|hear)\b|\bguessing\b|\b(?:can't|couldn't) (?:say|tell)\b",
    r"\b(?:have|'ve) (?:\w+ )?(?:asked|chased|pinged|nudged|started|begun|requested|put in a)\b",
    r"^(?:asked|chased|pinged|started)\b",
    r"^(?!(?:attach|enclos|copy|add|loop|cc|jump|forward|look|morn|even|\w+th)ing)\w{3,}ing"
    r" (?:it|this|that|them|the|an?|some\w*|through|on|up|now)\b(?!.* (?:is|was|takes|costs) )",
    r"(?:n't|\bnot|\bnever) (?:\w+ed|got|come|been) (?:back|in touch|to (?:me|us))\b",
    r"\b(?:will|may|might|could|should|'ll) (?:follow|take)\b(?! (?:this|it|that|over|care))",
    r"'d (?:have|need) to\b|\bslipped\b|\b(?:blocked|set aside|pencil+ed)\b",
    r"^(?:\d+|one|two) mins?$",
    # It is begun, or has been neglected.
    r"\b(?:voicemail|left (?:\w+ )?a message|as far as|made a start|part ?way|so far so|in hand)\b",
    r"\b(?:keep|kept) \w+ing\b|^i know\b|\bremind me\b|\b(?:at the moment|for now|first)$",
    r"(?:^|, |'m |i am |we're )(?:just )?(?:digging|asking|checking|looking|finding|chasing)\b",
    r"\b(?:too (?:early|soon)|no clue|undecided|torn|tb[cd]|give me (?:the|till|until))\b",
    r"\b(?:i|we) (?:(?:want|'d like) to .{0,40}before|need to|have to)\b|\bnot before\b",
    r"\bno (?:word|news|update|answer)\b",
)
_PROMISE = _any(
    r"\b(?:i|we)(?:'ll| will| shall| can| should| plan to| hope to| aim to| expect to)\b(?!'t)",
    r"^(?:will|can do|should have|aiming|planning|hoping)\b|\b(?:going to|let me(?! know))\b",
    r"\byou(?:'ll| will| should) (?:have|get|hear|see)\b(?!.{0,30}\bnow$)",
    r"\b(?:will|'ll|should) be (?=.*(?:day|morrow|soon|night|week))(?:ready|done|with you"
    r"|sent|over|finished|in your)\b",
    r"\b(?:it|they|that)(?:'ll| will) (?:go|come|follow)\b.*(?:day|morrow|night|week|soon)",
    r"^(?:sending|doing|coming)\b.{0,40}\b(?:tomorrow|tonight|later|\w+day|this \w+|next \w+)",
)
_DONE = (
    r"(?:sent|shared|uploaded|posted|mailed|emailed|forwarded|submitted|filed|signed|booked|paid"
    r"|ordered|updated|fixed|merged|pushed|added|removed|finished|completed|reviewed|checked"
    r"|done|sorted|handled|put|left|dropped|made|wrote|written|spoke|spoken|called|set up)"
)
_DELIVERY = _any(
    r"\b(?:attach(?:ed|ing|ment)|enclos(?:ed|ing)|as (?:promised|requested)|below)\b",
    r"\bhere(?:'s| is| are| you go| you are| it is| they are| goes)\b|(?:^|: )link$|\bat link\b",
    rf"^(?:(?:ok|okay|yes|yep|all|just|and|now|already|that's|it's),? )*{_DONE}\b",
    r"\b(?:i|we)(?:'ve| have)(?: (?:just|now|already|also))? "
    r"(?:\w+ed|sent|put|left|done|written)\b",
    rf"\b(?:i|we)(?: (?:just|already|also))? {_DONE}\b|^just \w+ed\b",
    rf"(?:\bis|\bare|'s|\bbeen|\bwas|\bwere)(?: (?:now|all|already))? (?:{_DONE}|ready|live|up)\b",
    r"\b(?:went|gone|is|are) live\b|\b(?:have|there|up|try|works?|in|live)(?: \w+)? now$|^pfa$",
    r"^(?:it|they|that) (?:went|has gone|have gone|left|(?:was|were) \w+ed)\b",
    r"^[✅✔☑]|^(?:it |they )?should be (?:in|on|there|with you)\b(?!.*(?:day|morrow|soon))",
    r"\b(?:(?<!well )(?<!nicely )done|taken care of)\b",
    r"\b(?:in your inbox|on (?:its way|your desk)|went out|gone out)\b",
    r"\b(?:is|are|it's|they're) (?:now )?(?:in|on) the (?:\w+ ){0,2}"
    r"(?:folder|drive|wiki|doc|server|vault|tracker|repo|portal|calendar|post)",
)
_REFUSAL = _any(
    r"\b(?:i|we) (?:can't|cannot)\b|^(?:no )?can't\b",
    r"\b(?:(?:won't|not going to) be able|(?:am|are|'m|'re) (?:unable|not able)) to\b",
    r"\b(?:have to (?:pass|decline)|not (?:the (?:right|best) person|my (?:area|call)))\b",
    r"\bi'll pass$|\banswer is no\b|^(?:i'm )?afraid not\b",
    r"\b(?:looping|copying|adding|cc'?ing|handing|handed|passed|passing|delegated) (?:\w+ ){0,3}"
    r"(?:who|to)\b|\bover to \w+$|\b(?:will|can) (?:take|handle|own|pick) (?:this|it|that|over)\b",
)
_YES_OR_NO = _any(
    r"^(?:yes|yep|yeah|yup|no|nope|nah|correct|agreed|confirmed|exactly|definitely|absolutely)\b"
    r"(?! (?:problem|worries|bother|rush|prob)\b)",
)
_APPROVAL = _any(
    r"\b(?:approved|go ahead|go for it|^do it|looks? (?:good|fine|great|right|ok))\b",
    r"\bfine (?:by|with|for)\b",
    r"\b(?:works (?:for|fine)|that works|no objections?|ship it)\b",
    r"\b(?:(?:is|that's|it's) fine|count me in)\b",
)
_ASSENT = _any(
    r"^(?:sure(?: thing)?|ok(?:ay)?|k+|of course|certainly|no (?:problem|bother|worries|prob)"
    r"|alright|all right|sounds (?:good|great|fine)(?: to me)?|happy to|\+1"
    r"|[👍👌]\S*)\W*\w*\W*$",
    r"^(?:sure|of course|certainly|happy to), ",
)
_NICETY = _any(
    r"^(?:(?:ok|okay|oh|ah|great|perfect|many|and|got it|noted|cool|lovely),? )*"
    r"(?:thanks?|cheers|ta|appreciated?|much appreciated|sorry|apologies)\b",
    r"^(?:hi|hey|hello|dear|morning|best|regards|kind regards|warmly|sincerely|yours|hope|i hope"
    r"|good|great|nice|lovely|perfect|excellent|brilliant|awesome|cool|wow|glad"
    r"|well done|congrat\w+|ha+h?a*"
    r"|acknowledged|right|oo+h|fine|noted|got (?:it|this|your)|understood"
    r"|received|ack|roger|oops|ugh|oh|ah|hm+|lol"
    r"|looking forward|see you|talk|speak|have a|sent from|makes sense|fair)\b",
    r"\b(?:swamped|slammed|snowed under|buried|travell?ing|in meetings|back.to.back|on (?:leave"
    r"|holiday|vacation|the road|a train|site)|out of (?:the )?office|(?:busy|wild|crazy|hectic"
    r"|mad) (?:day|week)|slipped my mind|i forgot|thanks|thank you)\b",
    r"^(?:i'm|i am) (?:at|in|on|out|away|back)\b|^(?:not at my|in a|on a) \w+",
    r"^\W*$",
)
_IN_ORDER = {
    "delay": _DELAY,
    "refusal": _REFUSAL,
    "promise": _PROMISE,
    "assent": _ASSENT,
    "delivery": _DELIVERY,
    "approval": _APPROVAL,
    "yes_or_no": _YES_OR_NO,
    "nicety": _NICETY,
}

_RELEASE = _any(
    r"\b(?:never ?mind|disregard|scra(?:p|tch) (?:that|this|it|my|the)|(?:cancel|forget|ignore)"
    r" (?:that|this|it|about|my|the|what)|don't (?:bother|worry about)|no longer|withdraw\w*)\b",
    r"\b(?:no need|don't need|won't (?:be )?need\w*|not (?:needed|necessary|required))\b"
    r"(?! to (?:rush|hurry|apolog|reply|respond|thank))",
    r"\b(?:all set|all sorted|(?:is|it's|that's|been|got it|now) (?:sorted|resolved|covered)"
    r"|(?:figured|worked|sorted) (?:it|this|that) out|off the hook|hold off|stand down|moot)\b",
    r"\b(?:found|located) (?:it|them|one|mine|the|my|what)\b|\b(?:it|this|that|them) myself\b",
    r"\b(?:i|we)(?:'ve| have)? (?:now |just |already )?(?:received|got what)\b|^received\b",
    r"\b(?:have|got) (?:it|them|the(?: \w+){1,3}) (?:now|already|from)\b|\b(?:has|have) arrived\b",
    r"\b(?:gave|sent|told|showed|forwarded) (?:me|us)\b|\balready (?:did|done|has|have|sent|got)\b",
    r"\b(?:all|just what|exactly what|everything) (?:i|we) needed\b|\bthat answers (?:it|my)\b",
    # Someone else is doing it, or the occasion is off.
    r"\b(?:volunteered|stepped in|offered to|agreed to do|spared|beat you to|instead|after all)\b",
    r"\b(?:is|are|was|been) (?:cancell?ed|called off|scrapped|dropped|shelved|off$)",
    r"\b(?:came through|took care of|(?:is|will be) (?:handling|covering|taking care))\b",
    r"\b(?:thanks?|thank you)(?: \w+){0,2} for (?:sending|sharing|getting|doing|sorting|signing"
    r"|fixing|reviewing|approving|confirming|booking|dropping)\b(?! back)",
)
_UNDONE = re.compile(r"\b(?:not|never|n't|still|yet|if|once|when|until)\b|n't\b")
_DENIAL_THAT_RELEASES = re.compile(r"never ?mind|n't (?:bother|worry|need|be need)|not ne|not req")


def suggested_stance(clause: str) -> str:
    return next(
        (name for name, phrases in _IN_ORDER.items() if phrases.search(clause)), "statement"
    )


def suggests_release(clause: str) -> bool:
    if not _RELEASE.search(clause):
        return False
    return not _UNDONE.search(clause) or bool(_DENIAL_THAT_RELEASES.search(clause))
