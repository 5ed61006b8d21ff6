"""A suggestion for a misspelt word, from the owner's own vocabulary."""

import string
from collections.abc import Iterator

from prebrief.store import Store, matches
from prebrief.store.index import phrase

LENGTHS = range(4, 25)
COUNTED = 300


def corrections(store: Store, word: str) -> list[str]:
    """For a word that the index lacks: those one slip away that it has, commonest first."""
    word = word.lower()
    if len(word) not in LENGTHS or not word.isalpha() or matches.count(store, phrase(word), 1):
        return []
    counts = {each: matches.count(store, phrase(each), COUNTED) for each in _slips(word)}
    return sorted((each for each in counts if counts[each]), key=lambda each: -counts[each])


def _slips(word: str) -> Iterator[str]:
    splits = [(word[:at], word[at:]) for at in range(len(word) + 1)]
    yield from (head + tail[1] + tail[0] + tail[2:] for head, tail in splits[:-2])
    for letter in string.ascii_lowercase:
        yield from (head + letter + tail for head, tail in splits)
        yield from (head + letter + tail[1:] for head, tail in splits[:-1])
    yield from (head + tail[1:] for head, tail in splits[:-1])
