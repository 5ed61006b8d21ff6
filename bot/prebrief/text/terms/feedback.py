"""Learning from use: a small correction to the shipped model, from what the owner opens."""

import zlib
from collections.abc import Sequence
from typing import Self

import numpy as np

from prebrief.model import Passage
from prebrief.text.terms.hashing import Floats, Hashes, buckets, hash_words
from prebrief.text.words import content_words

_BITS = 16


class TermFeedback:
    def __init__(self, weights: Floats) -> None:
        self._weights = weights

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        return cls(np.frombuffer(zlib.decompress(data), dtype="<f4"))

    def to_bytes(self) -> bytes:
        return zlib.compress(self._weights.astype("<f4").tobytes())

    def shift(self, words: Hashes) -> Floats:
        return self._weights[buckets(words, _BITS)]


def learn_terms(examples: Sequence[tuple[Passage, Sequence[str], bool]]) -> TermFeedback:
    votes = np.zeros(1 << _BITS, dtype=np.float32)
    for _, terms, opened in examples:
        votes[buckets(hash_words(content_words(" ".join(terms))), _BITS)] += 1 if opened else -1
    return TermFeedback(np.tanh(votes / 3))
