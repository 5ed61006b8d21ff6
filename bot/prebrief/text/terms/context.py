"""The published method: random-indexing context vectors, judged by a calibrated linear SVM."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from prebrief.text.terms.candidates import Candidates
from prebrief.text.terms.hashing import Floats, Indices, buckets, combine

DIMENSION_BITS = 12
FEATURE_BITS = 17

_NONZEROS = 4
_WORD_REACH = 3
_BIGRAM_REACH = 5
_VERBS = "VB VBD VBG VBN VBP VBZ"
_SLOT_STRIDE = 7919  # moves a word to another row for each place that it can stand in


def index_vectors() -> tuple[Indices, Floats]:
    """Each feature's fixed sparse vector: its dimensions, and the +1 or -1 in each of them."""
    features = np.arange(1 << FEATURE_BITS, dtype=np.uint64)
    drawn = np.array([buckets(combine(features, n), DIMENSION_BITS + 1) for n in range(_NONZEROS)])
    return drawn >> 1, (2 * (drawn & 1) - 1).astype(np.float32)


def context_features(candidates: Candidates) -> Indices:
    """A column for each occurrence, naming the features whose vectors sum to its own."""
    reading = candidates.reading
    words = buckets(reading.hashes, FEATURE_BITS)
    bigrams = buckets(combine(reading.hashes, np.roll(reading.hashes, -1)), FEATURE_BITS)
    start, end = candidates.occurrences.start, candidates.occurrences.end
    # The nearest verb or preposition before a phrase governs it, and the next verb is its own.
    # An edge stops the search.
    places = np.arange(len(words))
    stops = reading.edges | reading.tagged(f"{_VERBS} .")
    governor = np.maximum.accumulate(np.where(stops | reading.tagged("IN TO"), places, 0))
    predicate = np.minimum.accumulate(np.where(stops, places, len(words) - 1)[::-1])[::-1]
    slots = [
        *([words[start - distance]] for distance in range(1, _WORD_REACH + 1)),
        *([words[end + distance]] for distance in range(_WORD_REACH)),
        [words[governor[start - 1]]],
        [words[predicate[end]]],
        [bigrams[start - distance] for distance in range(2, _BIGRAM_REACH + 1)],
        [bigrams[end + distance] for distance in range(_BIGRAM_REACH - 1)],
    ]
    rows = [row + number * _SLOT_STRIDE for number, slot in enumerate(slots) for row in slot]
    features: Indices = np.array(rows) & ((1 << FEATURE_BITS) - 1)
    return features


@dataclass(frozen=True)
class ContextModel:
    """The SVM's plane, scaled by its calibration so that a distance from it is a log-odds."""

    plane: Floats
    bias: Floats

    @cached_property
    def _feature_scores(self) -> Floats:
        # The model is linear, so a feature's vector can be replaced by its product with the plane.
        dimensions, signs = index_vectors()
        scores: Floats = (self.plane[dimensions] * signs).sum(axis=0)
        return scores

    def probabilities(self, features: Indices) -> Floats:
        """That each occurrence is a valid term."""
        return sigmoid(self._feature_scores[features].sum(axis=0) + self.bias)


def context_weights(candidates: Candidates, probabilities: Floats) -> Floats:
    """The paper's weight of each term of t tokens: the sum of log(t + 1) * p over occurrences."""
    weights: Floats = np.log1p(candidates.tokens) * candidates.total(probabilities)
    return weights


def sigmoid(log_odds: Floats) -> Floats:
    probabilities: Floats = 1 / (1 + np.exp(-np.clip(log_odds, -30, 30)))
    return probabilities
