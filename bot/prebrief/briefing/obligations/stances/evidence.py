"""A clause as the table reads it, in training as in use."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from math import sqrt

from prebrief.briefing.obligations.stances.phrases import suggested_stance, suggests_release

MOST_WORDS = 24
"""A reply shows its stance early."""
LONG = 8
PHRASE_WEIGHT = 4.0
PAIR_WEIGHT = 0.6
WORD_WEIGHT = 2.0
SET_RELEASE = "PHRASE:release"

Evidence = dict[str, float]

_TOKEN = re.compile(r"\d[\w.,:]*|[\w']+|[^\w\s.,!:;()\"-]")
_MEMBERS = {
    "PAST": """bought brought built came chose cut dealt did done drawn drew dug found gave given
        gone got had heard held hung kept left lost made met paid put ran rang read redid resent
        rewrote said saw seen sent set sold spoke spoken stuck taken thought told took went won
        written wrote""",
    "AHEAD": """afternoon evening friday later monday saturday shortly soon sunday thursday
        tomorrow tonight tuesday wednesday week weekend""",
    "AGO": "ago already earlier last yesterday",
    "NOT": "cannot never no not nothing",
    "WILL": "he'll i'll it'll shall she'll that'll they'll we'll will you'll",
    "IS": "are been he's is it's she's that's they're was were",
    "IT": "her him it that them these this those",
    "THE": "a an his my our the their your",
    "I": "i we",
    "AM": "am i'm we're",
    "HAVE": "has have i've they've we've",
    "NUMBER": """0 two three four five six seven eight nine ten eleven twelve fifteen twenty thirty
        forty fifty sixty seventy eighty ninety hundred thousand""",
    "IN": "at from in into on to with",
}
_CLASSES = {word: name for name, words in _MEMBERS.items() for word in words.split()}
_OTHER = "_"


def of_stance(clause: str) -> Evidence:
    return _of_wording(clause) | {f"PHRASE:{suggested_stance(clause)}": PHRASE_WEIGHT}


def of_release(clause: str) -> Evidence:
    return _of_wording(clause) | ({SET_RELEASE: PHRASE_WEIGHT} if suggests_release(clause) else {})


def _of_wording(clause: str) -> Evidence:
    words = ["0" if word[0].isdigit() else word for word in _TOKEN.findall(clause)[:MOST_WORDS]]
    classes = list(map(_word_class, words))
    found = dict.fromkeys(["ANY", f"LENGTH:{min(len(words), LONG)}", *classes], 1.0)
    found |= dict.fromkeys(_pairs(words, classes), PAIR_WEIGHT)
    # Many words of no great meaning must not outvote how a clause is built.
    return found | dict.fromkeys(words, WORD_WEIGHT / sqrt(len(words) or 1))


def _pairs(words: list[str], classes: list[str]) -> Iterator[str]:
    """Neighbours, each as itself and as its class. ^ and $ are the two ends."""
    both = [("^", "^"), *zip(words, classes, strict=True), ("$", "$")]
    for (word, kind), (next_word, next_kind) in pairwise(both):
        yield f"{word} {next_word}"
        yield f"{kind} {next_kind}"
        if next_kind != _OTHER:
            yield f"{word} {next_kind}"
        if kind != _OTHER:
            yield f"{kind} {next_word}"


@lru_cache(maxsize=5000)
def _word_class(word: str) -> str:
    if word in _CLASSES:
        return _CLASSES[word]
    if word.endswith("n't"):
        return "NOT"
    if word[2:].endswith("ed") and not word.endswith("eed"):
        return "PAST"
    return "ING" if word[2:].endswith("ing") and not word.endswith(("thing", "morning")) else _OTHER
