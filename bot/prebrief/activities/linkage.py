"""Average-link clustering that can start from groups, by the nearest-neighbour chain."""

import numpy as np
from numpy.typing import NDArray

from prebrief.activities.arrays import Indices

_ROUNDING = 1e-6


def average_link(similarity: NDArray[np.float32], sizes: Indices, threshold: float) -> Indices:
    """Merge groups while the mean similarity of their members reaches `threshold`.

    `similarity` holds those means, is symmetric, and is overwritten. Groups with `-inf` between
    them never end up together. Each group's label is the index of one group of its cluster.
    """
    np.fill_diagonal(similarity, -np.inf)
    weights = sizes.tolist()
    labels = np.arange(len(weights))
    # Merging only ever averages, so a group with no close neighbour now will never have one.
    is_open = similarity.max(axis=1, initial=-np.inf) >= threshold
    for start in range(len(weights)):
        chain: list[int] = []
        while chain or is_open[start]:
            chain = chain or [start]
            group = chain[-1]
            row = similarity[group]
            nearest = int(row.argmax())
            if row[nearest] < threshold:
                is_open[chain.pop()] = False
            elif len(chain) > 1 and row[chain[-2]] >= row[nearest] - _ROUNDING:
                kept, gone = sorted((chain.pop(), chain.pop()))
                share = weights[gone] / (weights[kept] + weights[gone])
                merged = similarity[kept] * (1 - share) + similarity[gone] * share
                similarity[kept] = similarity[:, kept] = merged
                similarity[:, gone] = -np.inf
                weights[kept] += weights[gone]
                labels[gone], is_open[gone] = kept, False
            else:
                chain.append(nearest)
    while (labels[labels] != labels).any():
        labels = labels[labels]
    return labels
