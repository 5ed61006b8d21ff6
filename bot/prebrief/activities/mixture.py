"""The mixture model of Dredze and Wallach, with its collapsed Gibbs sampler."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array
from scipy.special import gammaln

from prebrief.activities.arrays import Floats, Indices, spans
from prebrief.activities.priors import Prior

NEW = -1
"""In place of a label: no cluster yet. As an index it picks the column for a new one."""


class Evidence:
    """One kind of feature, such as words or people, counted by document.

    Each cluster draws these from a multinomial of its own, which is integrated out. Its
    Dirichlet prior gives each feature its `smoothing`, and `unseen` to all others together.
    """

    def __init__(self, counts: csr_array, smoothing: Floats, unseen: float = 0) -> None:
        self.counts = counts
        self._smoothing = smoothing
        self._strength = smoothing.sum() + unseen
        self._lengths = counts.sum(axis=1, dtype=np.float64)
        self._postings = counts.tocsc()

    def log_likelihood(
        self, queries: csr_array, own: Indices, labels: Indices, clusters: int
    ) -> Floats:
        """For each query and cluster, up to a constant per query. The last cluster is empty.

        A query that is one of the documents is left out of its `own` cluster.
        """
        query_of = np.repeat(np.arange(len(own)), np.diff(queries.indptr))
        amounts = queries.data.astype(np.float64)
        smoothing = self._smoothing[queries.indices]

        # A feature that a cluster has never used is as likely there as in an empty one.
        features, feature_of = np.unique(queries.indices, return_inverse=True)
        starts, cluster_of, uses = self._uses(features, labels, clusters)
        pairs, entry = spans(starts[feature_of], starts[feature_of + 1])
        query, cluster, amount = query_of[entry], cluster_of[pairs], amounts[entry]
        seen = np.maximum(uses[pairs] - amount * (cluster == own[query]), 0)
        gains = _rising(seen + smoothing[entry], amount) - _rising(smoothing, amounts)[entry]
        gained = np.bincount(query * clusters + cluster, gains, len(own) * clusters)

        lengths = queries.sum(axis=1, dtype=np.float64)
        totals = self._strength + np.bincount(labels, self._lengths, clusters)
        # Most clusters are small, and many of those are equally long.
        distinct, total_of = np.unique(totals, return_inverse=True)
        costs = _rising(distinct, lengths[:, None])[:, total_of]
        inside = np.flatnonzero(own != NEW)
        costs[inside, own[inside]] = _rising(totals[own[inside]] - lengths[inside], lengths[inside])
        return gained.reshape(costs.shape) - costs

    def _uses(
        self, features: Indices, labels: Indices, clusters: int
    ) -> tuple[Indices, Indices, Floats]:
        """For each feature, a sparse row: where it starts, its clusters, and their uses of it."""
        postings = self._postings
        places, feature = spans(postings.indptr[features], postings.indptr[features + 1])
        holders = labels[postings.indices[places]]
        cells, cell = np.unique(feature * clusters + holders, return_inverse=True)
        starts = np.searchsorted(cells, np.arange(len(features) + 1) * clusters)
        return starts, cells % clusters, np.bincount(cell, postings.data[places]).astype(np.float64)


def _rising(base: Floats, steps: Floats) -> Floats:
    """The logarithm of Γ(base + steps) / Γ(base)."""
    logarithm: Floats = gammaln(base + steps) - gammaln(base)
    return logarithm


class Mixture:
    """Documents in clusters. `labels` is its whole state; counts come from an inverted index."""

    def __init__(self, evidence: Sequence[Evidence], labels: Indices, prior: Prior) -> None:
        self.labels = labels.copy()
        self._evidence = evidence
        self._prior = prior

    def log_weights(self, queries: Sequence[csr_array], own: Indices) -> Floats:
        """The logarithm of prior × likelihood, for each query and cluster, and last a new one."""
        sizes = np.bincount(self.labels)
        inside = np.flatnonzero(own != NEW)
        weights = np.empty((len(own), len(sizes) + 1))
        weights[:, :NEW] = self._log_joining(sizes)
        weights[inside, own[inside]] = self._log_joining(sizes[own[inside]] - 1)
        others = np.full(len(own), np.count_nonzero(sizes))
        others[inside] -= sizes[own[inside]] == 1
        weights[:, NEW] = np.log(self._prior.founding(others))
        for evidence, counts in zip(self._evidence, queries, strict=True):
            weights += evidence.log_likelihood(counts, own, self.labels, len(sizes) + 1)
        return weights

    def sweep(
        self,
        documents: Indices,
        rng: np.random.Generator,
        *,
        temperature: float = 1,
        block: int = 1,
        favoured: tuple[Indices, float] | None = None,
    ) -> None:
        """Draw a cluster for each of these documents. The defaults sample the exact posterior.

        A lower `temperature` seeks its mode. The documents of a `block` are drawn at once, blind
        to each other's moves. `favoured` is a cluster for every document, and a bonus for it.
        """
        documents = rng.permutation(documents)
        for start in range(0, len(documents), block):
            chosen = documents[start : start + block]
            queries = [evidence.counts[chosen] for evidence in self._evidence]
            weights = self.log_weights(queries, self.labels[chosen])
            new = weights.shape[1] - 1
            if favoured:
                homes, bonus = favoured
                weights[:, :new] += bonus * (homes[chosen, None] == np.arange(new))
            # The greatest of log weights plus Gumbel noise is a draw in proportion to the weights.
            drawn = (weights + temperature * rng.gumbel(size=weights.shape)).argmax(axis=1)
            self.labels[chosen] = drawn
            self._found(chosen[drawn == new])

    def _found(self, founders: Indices) -> None:
        sizes = np.bincount(np.delete(self.labels, founders), minlength=len(self.labels))
        self.labels[founders] = np.flatnonzero(sizes == 0)[: len(founders)]

    def _log_joining(self, sizes: Indices) -> Floats:
        return np.where(sizes > 0, np.log(self._prior.joining(np.maximum(sizes, 1))), -np.inf)
