"""From descriptions to TF-IDF vectors of threads, whose dot product is their similarity."""

import numpy as np
from scipy.sparse import csr_array, hstack

from prebrief.activities.arrays import Indices, strongest
from prebrief.activities.descriptions import FEATURES, WORDS, Entries

FEATURES_KEPT = 30
PEOPLE_SHARE = 0.2
IDF_POWER = 1.5
PP = 1.0
TFP = 1.0
SOFTW = 0.0
SOFTP = 0.0
SINGLE = 0.0


def count(entries: Entries, threads: Indices) -> csr_array:
    """Each thread's feature counts, where `threads` gives the thread of each description."""
    cells = (threads[entries.description], entries.feature)
    shape = (threads.max(initial=-1) + 1, FEATURES)
    return csr_array((entries.amount.astype(np.float32), cells), shape=shape)


class Space:
    """The features that some threads share, and how much sharing each one says."""

    def __init__(self, counts: csr_array) -> None:
        features, holders = np.unique(counts.indices, return_counts=True)
        shared = holders > 1
        self._columns = np.full(FEATURES, -1, np.int32)
        self._columns[features[shared]] = np.arange(np.count_nonzero(shared))
        self._words = np.count_nonzero(features[shared] < WORDS)
        idf = np.log((counts.shape[0] + 1) / (holders[shared] + 0.5))
        self._weights = (idf**IDF_POWER).astype(np.float32)
        self._weights[self._words:] = idf[self._words:]**PP

    def vectors(self, counts: csr_array) -> csr_array:
        columns = self._columns[counts.indices]
        known = columns >= 0
        columns = columns[known]
        rows = np.repeat(np.arange(counts.shape[0]), np.diff(counts.indptr))[known]
        weights = counts.data[known]**TFP * self._weights[columns]
        # Words and people are cut and scaled apart, as two halves of each row.
        halves = 2 * rows + (columns >= self._words)
        kept = strongest(halves, weights, FEATURES_KEPT)
        rows, columns, weights, halves = rows[kept], columns[kept], weights[kept], halves[kept]
        squares = np.bincount(halves, weights**2, 2 * counts.shape[0]).reshape(-1, 2)
        top = np.log(counts.shape[0]+1)
        scales = np.sqrt((1 - PEOPLE_SHARE, PEOPLE_SHARE) / (squares + 1e-9+np.array([SOFTW,SOFTP])**2)).ravel()
        values = (weights * scales[halves]).astype(np.float32)
        return csr_array((values, (rows, columns)), shape=(counts.shape[0], len(self._weights)))
