"""Array types, and operations on rows of unequal length."""

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.intp]
Floats = NDArray[np.floating]
Mask = NDArray[np.bool_]


def spans(starts: Indices, ends: Indices) -> tuple[Indices, Indices]:
    """Every position in these ranges, and which of the ranges it is in."""
    lengths = ends - starts
    owners = np.repeat(np.arange(len(starts)), lengths)
    return np.arange(len(owners)) + (starts - (np.cumsum(lengths) - lengths))[owners], owners


def strongest(rows: Indices, weights: Floats, count: int) -> Mask:
    """Marks the `count` greatest weights in each row. `rows` ascends; no weight is negative."""
    # Such floats sort as their bits do, and one sort of integers is far quicker than `lexsort`.
    order = np.argsort(rows.astype(np.int64) << 32 | ~weights.astype(np.float32).view(np.uint32))
    sizes = np.bincount(rows)
    kept = np.empty(len(rows), np.bool_)
    kept[order] = np.arange(len(rows)) - (np.cumsum(sizes) - sizes)[rows] < count
    return kept


def renumbered(labels: Indices) -> Indices:
    """The same partition, labelled from zero without gaps."""
    return np.unique(labels, return_inverse=True)[1]
