"""The mixture model of Dredze and Wallach, with its collapsed Gibbs sampler."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array
from scipy.special import gammaln

from prebrief.activities.arrays import Floats, Indices, spans
from prebrief.activities.priors import Prior

NEW = -1
"""In place of a label: a cluster that does not exist yet."""


class Evidence:
    """One kind of feature, such as words or people, counted by document.

    Each cluster draws these from a multinomial of its own, which is integrated out. Its
    Dirichlet prior has the total weight `strength`, spread evenly over the features.
    """

    def __init__(self, counts: csr_array, smoothing: Floats, unseen: float = 0) -> None:
        self.counts = counts
        self.smoothing = smoothing
        self.strength = smoothing.sum() + unseen
        self.lengths: Floats = counts.sum(axis=1, dtype=np.float64)
        self._postings = counts.tocsc()

    def log_likelihood(self, queries: csr_array, own: Indices, labels: Indices, clusters: int) -> Floats:
        """For each query and cluster; the last column is for an empty cluster.

        A query that is one of the documents is left out of its `own` cluster; for any other,
        that is `NEW`. What all clusters have in common is left out too.
        """
        query_of = np.repeat(np.arange(len(own)), np.diff(queries.indptr))
        amounts = queries.data.astype(np.float64)
        features, feature_of = np.unique(queries.indices, return_inverse=True)
        starts, cluster_of, uses = self._uses(features, labels, clusters)
        pairs, entry = spans(starts[feature_of], starts[feature_of + 1])
        query, cluster, amount = query_of[entry], cluster_of[pairs], amounts[entry]
        smoothing = self.smoothing[queries.indices]
        seen = np.maximum(uses[pairs] - amount * (cluster == own[query]), 0) + smoothing[entry]
        gains = _rising(seen, amount) - _rising(smoothing, amounts)[entry]
        width = clusters + 1
        gained = np.bincount(query * width + cluster, gains, len(own) * width).reshape(-1, width)

        lengths = np.bincount(query_of, amounts, len(own))
        totals = np.bincount(labels, self.lengths, width) + self.strength
        distinct, length_of = np.unique(lengths.astype(np.float32), return_inverse=True)
        costs = _rising(totals, distinct[:, None])[length_of]
        inside = np.flatnonzero(own != NEW)
        costs[inside, own[inside]] = _rising(totals[own[inside]] - lengths[inside], lengths[inside])
        return gained - costs

    def _uses(self, features: Indices, labels: Indices, clusters: int) -> tuple[Indices, Indices, Floats]:
        """How often each cluster uses each feature, as a sparse row for each of `features`."""
        postings = self._postings
        places, feature = spans(postings.indptr[features], postings.indptr[features + 1])
        cells, cell = np.unique(feature * clusters + labels[postings.indices[places]], return_inverse=True)
        starts = np.searchsorted(cells, np.arange(len(features) + 1) * clusters)
        return starts, cells % clusters, np.bincount(cell, postings.data[places].astype(np.float64))


def _rising(base, steps):
    """The logarithm of Γ(base + steps) / Γ(base)."""
    return gammaln(base + steps) - gammaln(base)


class Mixture:
    """Documents in clusters. `labels` is its whole state; counts are looked up as needed."""

    def __init__(self, evidence: Sequence[Evidence], labels: Indices, prior: Prior) -> None:
        self.evidence = evidence
        self.labels = labels.copy()
        self.prior = prior

    def log_weights(self, queries: Sequence[csr_array], own: Indices) -> Floats:
        """Log of prior × likelihood, for each query and cluster, and last for a new cluster."""
        sizes = np.bincount(self.labels)
        weights = np.empty((len(own), len(sizes) + 1))
        weights[:, :-1] = self._log_joining(sizes)
        inside = np.flatnonzero(own != NEW)
        weights[inside, own[inside]] = self._log_joining(sizes[own[inside]] - 1)
        others = np.full(len(own), np.count_nonzero(sizes))
        others[inside] -= sizes[own[inside]] == 1
        weights[:, NEW] = np.log(self.prior.founding(others))
        for evidence, counts in zip(self.evidence, queries, strict=True):
            weights += evidence.log_likelihood(counts, own, self.labels, len(sizes))
        return weights

    def _log_joining(self, sizes):
        return np.where(sizes > 0, np.log(self.prior.joining(np.maximum(sizes, 1))), -np.inf)

    def sweep(self, documents, rng, *, temperature=1.0, block=1, loyalty=None, homes=None) -> None:
        order = rng.permutation(len(documents))
        for start in range(0, len(order), block):
            part = order[start : start + block]
            chosen = documents[part]
            own = self.labels[chosen]
            weights = self.log_weights([each.counts[chosen] for each in self.evidence], own)
            if loyalty is not None:
                h = own if homes is None else homes[part]
                ok = np.flatnonzero((h >= 0) & (h < weights.shape[1] - 1))
                weights[ok, h[ok]] += loyalty[part][ok]
            if temperature:
                weights += temperature * rng.gumbel(size=weights.shape)
            drawn = weights.argmax(axis=1)
            founders = drawn == weights.shape[1] - 1
            self.labels[chosen[~founders]] = drawn[~founders]
            sizes = np.bincount(np.delete(self.labels, chosen[founders]), minlength=len(self.labels))
            self.labels[chosen[founders]] = np.flatnonzero(sizes == 0)[: founders.sum()]
