"""Hashes of words and phrases, the same in every process."""

from collections.abc import Sequence
from zlib import crc32

import numpy as np
import Stemmer
from numpy.typing import NDArray

Hashes = NDArray[np.uint64]
Indices = NDArray[np.intp]
Floats = NDArray[np.float32]
Mask = NDArray[np.bool_]

_ODD_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


def hash_words(words: Sequence[str]) -> Hashes:
    """One hash for all the forms of a lower-case word: "invoice", "invoices", "invoiced"."""
    encoded = [word.encode(errors="replace") for word in words]
    stems = Stemmer.Stemmer("english", 0).stemWords(encoded)
    return np.array([crc32(stem) for stem in stems], dtype=np.uint64)


def combine(first: Hashes, second: Hashes | int) -> Hashes:
    """The hash of one thing followed by another."""
    mixed: Hashes = (first + np.uint64(1)) * _ODD_MULTIPLIER
    mixed ^= mixed >> np.uint64(29)
    return mixed + np.asarray(second, dtype=np.uint64)


def buckets(hashes: Hashes, bits: int) -> Indices:
    """Places in a table of `2 ** bits` rows."""
    return ((hashes * _ODD_MULTIPLIER) >> np.uint64(64 - bits)).astype(np.intp)
