"""The model that ships: average-link to split and merge, and the mixture to place each thread."""

import numpy as np
from scipy.sparse import csr_array

from prebrief.activities.arrays import Indices, Mask, renumbered
from prebrief.activities.mixture import NEW, Evidence, Mixture
from prebrief.activities.priors import Prior
from prebrief.activities.relinking import means, relink
from prebrief.activities.threads import Threads

LENGTH = 5
"""A thread counts for this many words at most, or a long one would make the mixture too sure."""
STRENGTH = 450
"""The weight, in words, of the prior that all words are alike."""
LEAST_VOCABULARY = 6000
"""A small mailbox is taken as a sample of a larger one."""
SWEEPS = 2
TEMPERATURE = 0.2
STAYING = 1.75
"""The log odds in favour of a thread's staying in its activity."""
LEAST_SIMILARITY = 0.03
"""To a cluster's members, on average, or a large and vague one would draw in anything."""

_MAX_BLOCK = 256
_MAX_BLOCK_CELLS = 400_000


class Grouping:
    """Threads in clusters, which at first are their activities."""

    def __init__(self, threads: Threads, prior: Prior) -> None:
        self._threads = threads
        features = threads.vectors.shape[1]
        smoothing = np.full(features, STRENGTH / max(features, LEAST_VOCABULARY))
        evidence = Evidence(_tempered(threads.vectors), smoothing, STRENGTH - smoothing.sum())
        self._mixture = Mixture([evidence], renumbered(threads.activities), prior)

    def closest_members(self, vectors: csr_array) -> Indices:
        """For each new thread: the most similar one in its likeliest cluster, or `NEW`."""
        weights = self._mixture.log_weights([_tempered(vectors)], np.full(vectors.shape[0], NEW))
        similarity = (self._threads.vectors @ vectors.T).toarray().T
        members = self._mixture.labels == weights.argmax(axis=1)[:, None]
        similarity *= members
        fits = similarity.sum(axis=1) > LEAST_SIMILARITY * members.sum(axis=1)
        closest: Indices = np.where(fits, similarity.argmax(axis=1), NEW)
        return closest

    def regroup(self) -> Indices:
        """One round of refinement. Gives each thread's activity; new ones are -1, -2 and so on."""
        threads, mixture = self._threads, self._mixture
        linked, free = relink(threads)
        heirs = threads.heirs(linked)
        homes = np.array([heirs.get(activity, NEW) for activity in threads.activities.tolist()])
        homes[threads.loose] = NEW
        sampled = np.flatnonzero(free & (np.diff(threads.vectors.indptr) > 0))
        block = min(_MAX_BLOCK, _MAX_BLOCK_CELLS // (int(linked.max()) + 1))
        rng = np.random.default_rng(0)
        mixture.labels = linked
        for _ in range(SWEEPS):
            before = mixture.labels.copy()
            mixture.sweep(
                sampled, rng, temperature=TEMPERATURE, block=block, favoured=(homes, STAYING)
            )
            mixture.labels = _sent_back(mixture.labels, before, self._misplaced(before))

        mixture.labels = renumbered(mixture.labels)
        heirs = threads.heirs(mixture.labels)
        activities = np.zeros(mixture.labels.max() + 1, np.intp)
        activities[list(heirs.values())] = list(heirs)
        founded = activities == 0
        activities[founded] = -np.cumsum(founded)[founded]
        return activities[mixture.labels]

    def _misplaced(self, before: Indices) -> Mask:
        """Threads that are too unlike their new cluster, or that may not enter it."""
        threads, labels = self._threads, self._mixture.labels
        moved = np.flatnonzero(labels != before)
        if not len(moved):
            return np.zeros(len(labels), np.bool_)
        vectors, sizes = threads.vectors[moved], np.bincount(labels)[labels[moved]]
        to_means = vectors @ means(threads.vectors, labels).T
        to_all = to_means[np.arange(len(moved)), labels[moved]] * sizes
        to_others = to_all - vectors.power(2).sum(axis=1)
        # What the owner has set apart takes in only new threads.
        misplaced = np.isin(labels, before[threads.held]) & ~threads.loose
        misplaced[moved] |= (sizes > 1) & (to_others < LEAST_SIMILARITY * (sizes - 1))
        return misplaced


def _sent_back(labels: Indices, before: Indices, misplaced: Mask) -> Indices:
    # A cluster that everyone left may have given its label to a new one.
    lives_on = np.isin(before, before[labels == before])
    return np.where(misplaced, np.where(lives_on, before, labels.max() + 1 + before), labels)


def _tempered(vectors: csr_array) -> csr_array:
    return vectors.power(2) * LENGTH
