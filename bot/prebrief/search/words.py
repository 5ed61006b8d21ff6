"""Words, as the index sees them."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import takewhile

import Stemmer

from prebrief.store.index import searchable

_WORD = re.compile(r"[^\W_]{1,64}(?:(?:\+\+|(?<=\b\w)#)(?![\w+#]))?")


@cache
def is_unspaced(character: str) -> bool:
    """Whether its script puts no spaces between words, so that each character counts as one."""
    return " " in searchable(character)


def words_in(text: str, start: int = 0) -> Iterator[tuple[int, str]]:
    """Each word from there on, with where it starts."""
    while found := _WORD.search(text, start):
        word = found[0]
        if not word.isascii():
            word = "".join(takewhile(lambda each: not is_unspaced(each), word)) or word[0]
        yield found.start(), word
        start = found.start() + len(word)


def stem(word: str) -> str:
    word = searchable(word).strip()
    # A stemmer is cheap to make, and must not be shared between threads.
    return Stemmer.Stemmer("porter", 0).stemWord(word) if len(word) > 2 else word
