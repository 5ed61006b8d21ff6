"""One round of refinement: average-link to split and merge, then the mixture to move threads."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from prebrief.activities.arrays import Floats, Indices, Mask, renumbered
from prebrief.activities.identity import inherit
from prebrief.activities.linkage import average_link
from prebrief.activities.mixture import NEW, Evidence, Mixture
from prebrief.activities.priors import Prior

THRESHOLD = 0.068
LOYALTY = 0.01
REOPEN = 0.065
MAX_GROUPS = 2400
MAX_NEIGHBOURS = 400
SWEEPS = 1
BLOCK = 256
TEMPERATURE = 0.0
STAY = 2.5
LENGTH = 5
STRENGTH = 300
VOCAB = 6000
BG = 0.4
PAD = 500
HOME = 1
ALWAYS = 1
HOLD = 0
FLOOR = 0.0


@dataclass(frozen=True, slots=True, kw_only=True)
class Threads:
    """The threads in view, a row each."""

    vectors: csr_array
    activities: Indices
    fresh: Mask
    """It has gained items since the last round."""
    loose: Mask
    """It is new, so its activity is only a first guess."""
    pinned: Mask
    """The owner has put it in its activity."""


def regroup(threads: Threads, prior: Prior) -> Indices:
    """A cluster for each thread. Only activities that fresh threads bear on are taken apart."""
    everyone = np.arange(len(threads.activities))
    labels = renumbered(np.where(threads.loose, -1 - everyone, threads.activities))
    involved, reopened = _scope(threads, labels)
    movable = (reopened[labels] | threads.fresh) & ~threads.pinned
    labels = _relink(threads, labels, np.flatnonzero(involved[labels]), movable)
    mixture = mixture_of(threads.vectors, labels, prior)
    sampled = np.flatnonzero(movable & (np.diff(threads.vectors.indptr) > 0))
    loyalty = np.where(threads.loose[sampled], 0, STAY)
    old = np.flatnonzero(~threads.loose)
    heirs = inherit(zip(labels[old].tolist(), threads.activities[old].tolist(), [1] * len(old)))
    home_of = {activity: cluster for cluster, activity in heirs.items()}
    homes = np.array([home_of.get(each, NEW) for each in threads.activities[sampled].tolist()], np.intp)
    rng = np.random.default_rng(0)
    for _ in range(SWEEPS):
        mixture.sweep(sampled, rng, temperature=TEMPERATURE, block=BLOCK, loyalty=loyalty, homes=homes if HOME else None)
    return mixture.labels


def mixture_of(vectors: csr_array, labels: Indices, prior: Prior) -> Mixture:
    counts = tempered(vectors)
    use = counts.sum(axis=0, dtype=np.float64)
    total = use.sum() + PAD
    even = (1 - BG) * STRENGTH / max(len(use), VOCAB)
    smoothing = even + BG * STRENGTH * use / total
    words = Evidence(counts, smoothing, STRENGTH - smoothing.sum())
    return Mixture([words], labels, prior)


def tempered(vectors: csr_array) -> csr_array:
    return vectors.power(2) * LENGTH


def _scope(threads: Threads, labels: Indices) -> tuple[Mask, Mask]:
    """The clusters that take part in linking, and those of them that are taken apart first."""
    sizes = np.bincount(labels)
    involved = np.zeros(len(sizes), np.bool_)
    involved[labels[threads.fresh]] = True
    others = np.flatnonzero(np.bincount(labels, ~threads.loose))
    closeness = _products(_means(threads.vectors, labels)[others], threads.vectors[threads.fresh])
    closeness = closeness.max(axis=1, initial=0)
    if ALWAYS:
        closeness[np.isin(threads.activities[np.unique(labels,return_index=True)[1]][others], threads.activities[threads.fresh])] += 1
    order = np.argsort(-closeness, kind="stable")[:MAX_NEIGHBOURS]
    involved[others[order]] = True
    room = MAX_GROUPS - np.count_nonzero(involved) - np.count_nonzero(threads.fresh & ~threads.loose)
    reopened = np.zeros(len(sizes), np.bool_)
    for cluster in others[order[closeness[order] >= REOPEN]].tolist():
        if sizes[cluster] <= room:
            reopened[cluster] = True
            room -= sizes[cluster]
    return involved, reopened


def _relink(threads: Threads, labels: Indices, chosen: Indices, movable: Mask) -> Indices:
    """Link the `chosen` threads: each movable one by itself, and the rest by cluster."""
    width = len(labels) + 1
    keys, groups = np.unique(labels[chosen] * width + (chosen + 1) * movable[chosen], return_inverse=True)
    means = _means(threads.vectors[chosen], groups)
    similarity = _products(means, means)
    # The groups of one cluster lie side by side.
    edges = np.flatnonzero(np.diff(keys // width, prepend=-1, append=width)).tolist()
    for start, end in zip(edges, edges[1:], strict=False):
        if end - start > 1:
            similarity[start:end, start:end] += LOYALTY
    pinned = np.unique(groups[threads.pinned[chosen]])
    similarity[np.ix_(pinned, pinned)] = -np.inf
    linked = labels.copy()
    linked[chosen] = width + average_link(similarity, np.bincount(groups), THRESHOLD)[groups]
    return renumbered(linked)


def _means(vectors: csr_array, labels: Indices) -> csr_array:
    """The product of two such means is the mean similarity between the two groups' members."""
    shares = (1 / np.bincount(labels)[labels]).astype(np.float32)
    return csr_array((shares, (labels, np.arange(len(labels))))) @ vectors


def _products(left: csr_array, right: csr_array):
    products = np.empty((left.shape[0], right.shape[0]), np.float32)
    postings = right.T.tocsr()
    for start in range(0, len(products), BLOCK):
        (left[start : start + BLOCK] @ postings).toarray(out=products[start : start + BLOCK])
    return products
