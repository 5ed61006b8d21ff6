"""The other ways in which a word of the query may be written."""

import re

from prebrief.search.words import stem

SHORTEST_START = 3
_ENDINGS = (
    "ational ization ations ing ement ence ance ible able ent ity ive ous ate ed er ness ful ies"
)


def forms_of(word: str) -> list[str]:
    """The word itself comes first. One that ends in a star is the start of a word."""
    word = re.sub(r"(?<=\w)'s\W*$", "", word)
    if word.endswith("*"):
        start = word.rstrip("*")
        if len(re.split(r"[\W_]", start)[-1]) < SHORTEST_START:
            return [start]
        return [f"{start}*", *_completions(start.lower())]
    if re.fullmatch(r"[^\W\d]+-\w+", word):
        return [word, word.replace("-", "")]
    if ticket := re.fullmatch(r"([A-Za-z]{2,})(\d{2,})", word):
        return [word, f"{ticket[1]}-{ticket[2]}"]
    return [word]


def _completions(start: str) -> list[str]:
    """The index holds stems, and "negoti" does not begin with "negotiat". Its words do."""
    words = [start + ending[at:] for ending in _ENDINGS.split() for at in range(len(ending))]
    by_stem = {stem(word): word for word in words}
    return [word for root, word in by_stem.items() if not root.startswith(stem(start))]
