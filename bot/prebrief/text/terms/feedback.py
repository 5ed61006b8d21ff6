"""Learning from use: a small correction to the shipped model, from what the owner opens."""

import zlib
from collections.abc import Sequence
from typing import Self

import numpy as np

from prebrief.model import Passage
from prebrief.text.terms.candidates import Candidates, find_candidates
from prebrief.text.terms.context import sigmoid
from prebrief.text.terms.hashing import Floats, Indices, buckets, combine
from prebrief.text.terms.reading import read

_BITS = 17
_WEIGHT = np.dtype("<f4")
# So strong that one example moves a term's log-odds by 0.6 at most.
_SHRINKAGE = 3.0
_STEPS = 40


class TermFeedback:
    """Log-odds to add for a term, and for others that begin or end as it does. Holds no text."""

    def __init__(self, weights: Floats) -> None:
        self._weights = weights

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        return cls(np.frombuffer(zlib.decompress(data), dtype=_WEIGHT))

    def to_bytes(self) -> bytes:
        return zlib.compress(self._weights.astype(_WEIGHT).tobytes())

    def corrections(self, candidates: Candidates) -> Floats:
        corrections: Floats = self._weights[_features(candidates)].sum(axis=0)
        return corrections


def learn_terms(examples: Sequence[tuple[Passage, Sequence[str], bool]]) -> TermFeedback:
    """Learn from passages, the terms shown for each, and whether it was opened or marked wrong.

    This is a logistic regression that is shrunk towards no correction, so one slip changes little.
    """
    reading = read([passage for passage, _, _ in examples])
    candidates = find_candidates(reading)
    start, end = candidates.terms.start, candidates.terms.end
    shown, opened = [], []
    for term, number in enumerate(candidates.passage.tolist()):
        _, texts, was_opened = examples[number]
        if reading.text(start[term], end[term]) in texts:
            shown.append(term)
            opened.append(was_opened)
    features = _features(candidates)[:, shown]
    used, columns = np.unique(features, return_inverse=True)
    # A bound on each weight's curvature, so that no step overshoots.
    curvature = _SHRINKAGE + np.bincount(columns.ravel()) * len(features) / 4
    learnt = np.zeros(len(used), dtype=np.float32)
    for _ in range(_STEPS):
        errors = np.array(opened) - sigmoid(learnt[columns].sum(axis=0))
        slope = np.bincount(columns.ravel(), np.tile(errors, len(features))) - _SHRINKAGE * learnt
        learnt += slope / curvature
    weights = np.zeros(1 << _BITS, dtype=np.float32)
    weights[used] = learnt
    return TermFeedback(weights)


def _features(candidates: Candidates) -> Indices:
    """A column for each term: the rows of the whole of it, its first word and its last."""
    first = candidates.reading.hashes[candidates.terms.start]
    last = candidates.reading.hashes[candidates.terms.end - 1]
    return buckets(np.array([combine(candidates.hashes, 0), first, last]), _BITS)
