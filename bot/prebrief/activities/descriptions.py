"""What clustering keeps of an item: counts of hashed words, and its people. It holds no text.

A description is a run of 32-bit entries, each a feature and its count. Words are the features
below `WORDS`. Above them, each person has two: for taking part, and for being the author. This
layout is part of the store's format.
"""

from collections.abc import Mapping, Sequence
from itertools import chain, pairwise
from struct import pack
from typing import NamedTuple
from zlib import crc32

import numpy as np

from prebrief.activities.arrays import Indices, strongest
from prebrief.model import Passage, Term
from prebrief.text.terms import WordStatistics
from prebrief.text.words import content_words

WORDS = 1 << 20
PEOPLE = 1 << 17
FEATURES = WORDS + 2 * PEOPLE

MAX_CHARACTERS = 2000
MAX_WORDS = 100
MAX_RECIPIENTS = 30
STEM_LETTERS = 7
"""Cutting words short joins most of their forms, in any language."""

# What one use of a word counts for in the subject, the own text, the quoted text and a term.
_PART_WEIGHTS = (8, 2, 1, 1)
_COUNT_BITS = 8
_MAX_COUNT = (1 << _COUNT_BITS) - 1


class Entries(NamedTuple):
    description: Indices
    feature: Indices
    amount: Indices


def describe(
    passages: Sequence[Passage],
    rests: Sequence[str],
    terms: Sequence[Sequence[Term]],
    statistics: WordStatistics,
) -> list[bytes]:
    """The most telling words of each item. `rests` is what it quotes or forwards."""
    parts = [
        content_words(text[:MAX_CHARACTERS])
        for passage, rest, found in zip(passages, rests, terms, strict=True)
        for text in (passage.subject, passage.text, rest, " ".join([term.text for term in found]))
    ]
    words = list(chain.from_iterable(parts))
    vocabulary = {word: crc32(word[:STEM_LETTERS].encode()) % WORDS for word in set(words)}
    features = np.fromiter(map(vocabulary.__getitem__, words), np.intp, len(words))
    part = np.repeat(np.arange(len(parts)), [len(each) for each in parts])
    item, role = np.divmod(part, len(_PART_WEIGHTS))
    cells, cell = np.unique(item * WORDS + features, return_inverse=True)
    counts = np.minimum(np.bincount(cell, np.take(_PART_WEIGHTS, role)), _MAX_COUNT)
    item, features = np.divmod(cells, WORDS)

    rarity = np.zeros(WORDS, np.float32)
    np.maximum.at(rarity, list(vocabulary.values()), statistics.idf(list(vocabulary)))
    kept = strongest(item, counts * rarity[features], MAX_WORDS)
    entries = (features << _COUNT_BITS | counts.astype(np.intp))[kept].astype("<u4")
    edges = np.searchsorted(item[kept], np.arange(len(passages) + 1)).tolist()
    return [entries[start:end].tobytes() for start, end in pairwise(edges)]


def describe_people(sender: int | None, recipients: Sequence[int]) -> bytes:
    """Entries to append to a description. Any number will do for an address or a room."""
    features = set(map(_participant, recipients[:MAX_RECIPIENTS]))
    if sender is not None:
        features |= {_participant(sender), _participant(sender) + 1}
    return pack(f"<{len(features)}I", *[feature << _COUNT_BITS | 1 for feature in features])


def read(descriptions: Sequence[bytes], persons: Mapping[int, int | None]) -> Entries:
    """Unpack descriptions. `persons` maps addresses to their person, or to None to drop them."""
    entries = np.frombuffer(b"".join(descriptions), "<u4")
    description = np.repeat(np.arange(len(descriptions)), [len(each) // 4 for each in descriptions])
    feature = (entries >> _COUNT_BITS).astype(np.intp)
    joined = np.arange(WORDS, FEATURES).reshape(PEOPLE, 2)
    for address, person in persons.items():
        joined[address % PEOPLE] = -1 if person is None else _participant(person) + np.arange(2)
    people = feature >= WORDS
    feature[people] = joined.ravel()[feature[people] - WORDS]
    kept = feature >= 0
    return Entries(description[kept], feature[kept], (entries[kept] & _MAX_COUNT).astype(np.intp))


def _participant(number: int) -> int:
    return WORDS + 2 * (number % PEOPLE)
