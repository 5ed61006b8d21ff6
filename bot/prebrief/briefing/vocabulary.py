"""The words that say what something is about, in the form in which they are compared."""

import re
import unicodedata
from functools import lru_cache

import Stemmer

from prebrief.text.words import content_words, word_set

_ACCENT = re.compile("[\u0300-\u036f]")
TIMES = word_set("""
    monday tuesday wednesday thursday friday saturday sunday mon tue tues wed thu thur thurs fri
    january february march april june july august september october november december jan feb
    sept oct nov dec today tomorrow tonight yesterday morning afternoon evening noon day week
    weekend month year time minute min hour pm next last soon later early earlier end asap eod
    daily weekly monthly biweekly fortnightly quarterly annual
""")


def unaccented(text: str) -> str:
    if text.isascii():
        return text
    return _ACCENT.sub("", unicodedata.normalize("NFD", text))


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    """As the search index has it: Porter's stem, without accents."""
    # A stemmer has state, so one is not shared between threads.
    return str(Stemmer.Stemmer("porter", 0).stemWord(unaccented(word)))


def stems(text: str) -> list[str]:
    return [stem(word) for word in content_words(text)]


def stem_set(*word_lists: frozenset[str]) -> frozenset[str]:
    return frozenset(stem(word) for words in word_lists for word in words)
