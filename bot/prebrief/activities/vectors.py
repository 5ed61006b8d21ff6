"""From descriptions to TF-IDF vectors of threads, whose dot product is their similarity."""

import numpy as np
from scipy.sparse import csr_array

from prebrief.activities.arrays import Indices, strongest
from prebrief.activities.descriptions import FEATURES, WORDS, Entries

FEATURES_KEPT = 30
PEOPLE_SHARE = 0.2
WORD_IDF_POWER = 1.5
FAINT = 1.0
"""A text that weighs less than so many rare words, like "see you", is not scaled up in full."""


def count(entries: Entries, threads: Indices) -> csr_array:
    """Each thread's feature counts, where `threads` gives the thread of each description."""
    cells = (threads[entries.description], entries.feature)
    shape = (threads.max(initial=-1) + 1, FEATURES)
    return csr_array((entries.amount.astype(np.float32), cells), shape=shape)


class Space:
    """The features that some threads share, and how much sharing each one says."""

    def __init__(self, counts: csr_array) -> None:
        features, holders = np.unique(counts.indices, return_counts=True)
        features, holders = features[holders > 1], holders[holders > 1]
        self._columns = np.full(FEATURES, -1, np.int32)
        self._columns[features] = np.arange(len(features))
        self._words = np.count_nonzero(features < WORDS)
        self._weights = np.log((counts.shape[0] + 1) / (holders + 0.5), dtype=np.float32)
        self._weights[: self._words] **= WORD_IDF_POWER
        self._faint = FAINT * self._weights[: self._words].max(initial=0)

    def vectors(self, counts: csr_array) -> csr_array:
        threads = counts.shape[0]
        columns = self._columns[counts.indices]
        known = columns >= 0
        columns = columns[known]
        rows = np.repeat(np.arange(threads), np.diff(counts.indptr))[known]
        weights = counts.data[known] * self._weights[columns]
        # Words and people are cut and scaled apart, as two halves of each row.
        halves = 2 * rows + (columns >= self._words)
        kept = strongest(halves, weights, FEATURES_KEPT)
        rows, columns, weights, halves = rows[kept], columns[kept], weights[kept], halves[kept]
        squares = np.bincount(halves, weights**2, 2 * threads).reshape(threads, 2)
        floors = np.array([self._faint**2, 0]) + 1e-9
        scales = np.sqrt((1 - PEOPLE_SHARE, PEOPLE_SHARE) / (squares + floors)).ravel()
        values = (weights * scales[halves]).astype(np.float32)
        return csr_array((values, (rows, columns)), shape=(threads, len(self._weights)))
