"""The model that ships: average-link to split and merge, and the mixture to place each thread."""

import numpy as np
from scipy.sparse import csr_array

from prebrief.activities.arrays import Indices, renumbered
from prebrief.activities.mixture import NEW, Evidence, Mixture
from prebrief.activities.priors import Prior
from prebrief.activities.relinking import relink
from prebrief.activities.threads import Threads

LENGTH = 5
"""A thread counts for this many words at most, or a long one would make the mixture too sure."""
STRENGTH = 300
BACKGROUND = 0.15
"""The share of the prior that follows overall use, so that common words attract no cluster."""
SWEEPS = 2
TEMPERATURE = 0.2
STAYING = 1.75
"""The log odds in favour of a thread's staying in its activity."""

# A small mailbox is taken as a sample of a larger one.
_LEAST_VOCABULARY = 6000
_UNSEEN_USE = 500

_MAX_BLOCK = 256
_MAX_BLOCK_CELLS = 400_000


class Grouping:
    """Threads in clusters, which at first are their activities."""

    def __init__(self, threads: Threads, prior: Prior) -> None:
        self._threads = threads
        counts = _tempered(threads.vectors)
        use = counts.sum(axis=0, dtype=np.float64)
        even = 1 / max(len(use), _LEAST_VOCABULARY)
        shares = (1 - BACKGROUND) * even + BACKGROUND * use / (use.sum() + _UNSEEN_USE)
        evidence = Evidence(counts, STRENGTH * shares, unseen=STRENGTH * (1 - shares.sum()))
        self._mixture = Mixture([evidence], renumbered(threads.activities), prior)

    def closest_members(self, vectors: csr_array) -> Indices:
        """For each new thread: the most similar one in its likeliest cluster, or `NEW`."""
        weights = self._mixture.log_weights([_tempered(vectors)], np.full(vectors.shape[0], NEW))
        similarity = (self._threads.vectors @ vectors.T).toarray().T
        similarity *= self._mixture.labels == weights.argmax(axis=1)[:, None]
        return np.where(similarity.any(axis=1), similarity.argmax(axis=1), NEW)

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
        mixture.labels = linked.copy()
        for _ in range(SWEEPS):
            mixture.sweep(
                sampled, rng, temperature=TEMPERATURE, block=block, favoured=(homes, STAYING)
            )
        # What the owner has set apart takes in only new threads.
        intruders = np.isin(mixture.labels, linked[threads.held]) & ~threads.loose
        mixture.labels = renumbered(np.where(intruders, linked, mixture.labels))

        heirs = threads.heirs(mixture.labels)
        activities = np.zeros(mixture.labels.max() + 1, np.intp)
        activities[list(heirs.values())] = list(heirs)
        founded = activities == 0
        activities[founded] = -np.cumsum(founded)[founded]
        return activities[mixture.labels]


def _tempered(vectors: csr_array) -> csr_array:
    return vectors.power(2) * LENGTH
