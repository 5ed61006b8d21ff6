"""How likely a document is to join each cluster, or start one, before its words are seen."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from prebrief.activities.arrays import Floats, Indices


class Prior(Protocol):
    def joining(self, sizes: Indices) -> Floats:
        """The weight of clusters of these sizes, which are all above zero."""

    def founding(self, clusters: Indices) -> Floats:
        """The weight of a new cluster, beside this many others."""


@dataclass(frozen=True, slots=True)
class PitmanYor:
    """Large clusters attract more. A discount above zero gives a long tail of small ones."""

    concentration: float = 1.0
    discount: float = 0.5

    def joining(self, sizes: Indices) -> Floats:
        return sizes - np.float64(self.discount)

    def founding(self, clusters: Indices) -> Floats:
        return self.concentration + np.float64(self.discount) * clusters


@dataclass(frozen=True, slots=True)
class Dirichlet(PitmanYor):
    """A cluster attracts in proportion to its size."""

    discount: float = 0.0


@dataclass(frozen=True, slots=True)
class Uniform:
    """Every cluster attracts alike.

    Each document is treated as the last to arrive, which makes the prior of a partition
    proportional to `concentration ** clusters`, whatever the order of the documents.
    """

    concentration: float = 1.0

    def joining(self, sizes: Indices) -> Floats:
        return np.ones(sizes.shape)

    def founding(self, clusters: Indices) -> Floats:
        return np.full(clusters.shape, self.concentration)
