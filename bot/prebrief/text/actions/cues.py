"""The cheapest test of all: whether a clause has any mark of a request or a promise."""

from prebrief.text.actions import lexicon
from prebrief.text.words import word_set

_ANYWHERE = word_set("""
    please please, please. pls plz kindly you you, you. u your let let's lets let’s lmk need needs
    i'll i’ll ill we'll we’ll gonna anyone someone wondering appreciate appreciated
""")
_AFTER_THE_WRITER = word_set("will can shall should going plan would")
_AT_THE_START = (
    lexicon.ACTION_VERBS
    | lexicon.AUXILIARIES
    | lexicon.QUESTION_WORDS
    | word_set("any be don't don’t on see lemme looking checking")
)


def has_cue(clause: str) -> bool:
    if "?" in clause:
        return True
    words = clause.lower().split()
    return (
        not _ANYWHERE.isdisjoint(words)
        or not _AT_THE_START.isdisjoint(words[: 2 if words[0][-1] in ",:" else 1])
        or (not _AFTER_THE_WRITER.isdisjoint(words) and not lexicon.WRITER.isdisjoint(words))
    )
