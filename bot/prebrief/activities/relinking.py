"""Splitting and merging: activities that new threads bear on are taken apart and linked anew."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from prebrief.activities.arrays import Indices, Mask, renumbered
from prebrief.activities.linkage import average_link
from prebrief.activities.threads import Threads

THRESHOLD = 0.058
CHANCE = 2.5
"""Among few threads, chance alone makes some alike: the threshold rises by this ÷ their number."""
MAX_THRESHOLD = 0.15
LOYALTY = 0.005
RESERVE = 0.01
"""Settled threads gain the first if they are together, and lose the second if they are apart."""
MAX_GROUPS = 2400
MAX_NEIGHBOURS = 400
_ROWS_AT_ONCE = 256


def relink(threads: Threads) -> tuple[Indices, Mask]:
    """A cluster for each thread, and which of the threads were free to move."""
    count = len(threads.activities)
    threshold = min(THRESHOLD + CHANCE / count, MAX_THRESHOLD)
    labels = renumbered(np.where(threads.loose, -1 - np.arange(count), threads.activities))
    involved, reopened = _scope(threads, labels, threshold)
    free = reopened[labels] | threads.loose
    chosen = np.flatnonzero(involved[labels])
    # A group is one free thread or a whole cluster. Those of one cluster lie side by side.
    keys = labels[chosen] * count + chosen * free[chosen]
    _, firsts, groups = np.unique(keys, return_index=True, return_inverse=True)
    firsts = chosen[firsts]

    similarity = _similarities(means(threads.vectors[chosen], groups))
    reserve = np.where(threads.loose[firsts], 0, RESERVE / 2).astype(np.float32)
    similarity -= reserve
    similarity -= reserve[:, None]
    for start, end in pairwise(np.flatnonzero(np.diff(labels[firsts], prepend=-1, append=-1))):
        if end - start > 1:
            similarity[start:end, start:end] += LOYALTY + RESERVE
    held, settled = np.flatnonzero(threads.held[firsts]), np.flatnonzero(~threads.loose[firsts])
    similarity[np.ix_(held, settled)] = similarity[np.ix_(settled, held)] = -np.inf
    labels[chosen] = count + average_link(similarity, np.bincount(groups), threshold)[groups]
    return renumbered(labels), free


def _scope(threads: Threads, labels: Indices, threshold: float) -> tuple[Mask, Mask]:
    """The clusters that take part in linking, and those of them that are taken apart first."""
    sizes = np.bincount(labels)
    settled = np.unique(labels[~threads.loose])
    centres = means(threads.vectors, labels)[settled]
    fresh = threads.vectors[threads.fresh].T.tocsr()
    closeness = np.zeros(len(sizes))
    for start in range(0, len(settled), _ROWS_AT_ONCE):
        rows = slice(start, start + _ROWS_AT_ONCE)
        closeness[settled[rows]] = (centres[rows] @ fresh).toarray().max(axis=1, initial=0)
    # An activity that has gained items is always looked at again, or a vague one would only grow.
    gained = np.isin(threads.activities, threads.activities[threads.fresh])
    closeness[np.unique(labels[gained])] += 1
    neighbours = settled[np.argsort(-closeness[settled], stable=True)[:MAX_NEIGHBOURS]]

    involved = np.bincount(labels, threads.loose) > 0
    involved[neighbours] = True
    room = MAX_GROUPS - np.count_nonzero(involved)
    wanted = (closeness >= threshold) & (np.bincount(labels, threads.held) == 0)
    reopened = np.zeros(len(sizes), np.bool_)
    for cluster in neighbours[wanted[neighbours]].tolist():
        if sizes[cluster] - 1 <= room:
            reopened[cluster] = True
            room -= sizes[cluster] - 1
    return involved, reopened


def means(vectors: csr_array, labels: Indices) -> csr_array:
    """The product of two such means is the mean similarity between the two groups' members."""
    shares = (1 / np.bincount(labels)[labels]).astype(np.float32)
    return csr_array((shares, (labels, np.arange(len(labels))))) @ vectors


def _similarities(vectors: csr_array) -> NDArray[np.float32]:
    products = np.empty((vectors.shape[0], vectors.shape[0]), np.float32)
    postings = vectors.T.tocsr()
    for start in range(0, len(products), _ROWS_AT_ONCE):
        rows = slice(start, start + _ROWS_AT_ONCE)
        (vectors[rows] @ postings).toarray(out=products[rows])
    return products
