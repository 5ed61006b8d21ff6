"""The cheapest test of all: whether a clause has any mark of a request or a promise."""

from prebrief.text.actions import lexicon
from prebrief.text.words import word_set

_ANYWHERE = word_set("""
    please please, please. pls plz kindly you you, you. u your let let's lets let’s lmk need needs
    i'll i’ll ill we'll we’ll gonna anyone someone wondering appreciate appreciated
    you'll you’ll you're you’re yours i'd i’d we'd we’d it'd it’d would grateful owe require
    receiving
""")
_AFTER_THE_WRITER = word_set("will can shall should going plan would could can't cannot")
_AHEAD = word_set("""
    by tomorrow tomorrow. tonight tonight. shortly shortly. going follow follow. sending
""")
_ONGOING = word_set("i'm i’m im we're we’re will")
_AT_THE_START = (
    lexicon.ACTION_VERBS
    | lexicon.AUXILIARIES
    | lexicon.QUESTION_WORDS
    | word_set("any be don't don’t on see lemme looking checking expect thoughts eta happy")
)


def has_cue(clause: str) -> bool:
    if "?" in clause:
        return True
    words = clause.lower().split()
    return (
        not _ANYWHERE.isdisjoint(words)
        or not _AT_THE_START.isdisjoint(words[: 2 if words[0][-1] in ",:" else 1])
        or (not _AHEAD.isdisjoint(words) and not _ONGOING.isdisjoint(words))
        or (not _AFTER_THE_WRITER.isdisjoint(words) and not lexicon.WRITER.isdisjoint(words))
    )
