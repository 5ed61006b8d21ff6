"""How often the owner's words and word pairs occur: hashed counts of fixed size, with no text."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from prebrief.text.terms.hashing import Floats, Hashes, Indices, buckets, combine, hash_words
from prebrief.text.terms.lexicon import NEVER_IN_TERMS

_BITS = 18
# One array holds three tables, and then three totals.
_PASSAGES_WITH_WORD, _USES_OF_WORD, _USES_OF_PAIR, _PASSAGES = (n << _BITS for n in range(4))
_WORDS = _PASSAGES + 1
_PAIRS = _PASSAGES + 2
_SIZE = _PASSAGES + 3
_COUNT = np.dtype("<u4")


@dataclass(frozen=True, slots=True)
class WordCounts:
    """What one batch adds to the statistics."""

    places: NDArray[np.uint32]
    amounts: NDArray[np.uint32]


def count_words(words: Hashes, owners: Indices, pairs: Hashes, passages: int) -> WordCounts:
    """Count a batch, where `owners` gives the passage of each of `words`."""
    rows = buckets(words, _BITS)
    sorted_uses = np.sort((owners << _BITS) | rows)
    once_per_passage = sorted_uses[np.diff(sorted_uses, prepend=-1) != 0] & ((1 << _BITS) - 1)
    entries = (
        _PASSAGES_WITH_WORD + once_per_passage,
        _USES_OF_WORD + rows,
        _USES_OF_PAIR + buckets(pairs, _BITS),
    )
    places, amounts = np.unique(np.concatenate(entries).astype(np.uint32), return_counts=True)
    return WordCounts(
        np.append(places, (_PASSAGES, _WORDS, _PAIRS)).astype(np.uint32),
        np.append(amounts, (passages, len(words), len(pairs))).astype(np.uint32),
    )


class WordStatistics:
    """The counts of every passage added so far: 3 MB, whatever their number."""

    def __init__(self) -> None:
        self._counts = np.zeros(_SIZE, dtype=_COUNT)

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        statistics = cls()
        statistics._counts[:] = np.frombuffer(zlib.decompress(data), dtype=_COUNT)
        return statistics

    def to_bytes(self) -> bytes:
        return zlib.compress(self._counts.tobytes(), level=1)

    def add(self, counts: WordCounts) -> None:
        self._counts[counts.places] += counts.amounts

    def including(self, counts: WordCounts) -> Self:
        """A copy, with these counts added."""
        statistics = type(self)()
        statistics._counts[:] = self._counts
        statistics.add(counts)
        return statistics

    @property
    def passages(self) -> int:
        return int(self._counts[_PASSAGES])

    def idf(self, words: Sequence[str]) -> Floats:
        """The inverse document frequency of each lower-case word: above 0, highest if unseen.

        Greetings, weekdays and the like are not counted, and are taken to be everywhere.
        """
        holding = self.passages_with(hash_words(words))
        holding[[word in NEVER_IN_TERMS for word in words]] = self.passages
        return np.log((self.passages + 1) / (holding + 0.5), dtype=np.float32)

    def passages_with(self, words: Hashes) -> Floats:
        # Words that share a row can together be counted in more passages than there are.
        return np.minimum(self._look_up(_PASSAGES_WITH_WORD, words), np.float32(self.passages))

    def unithood(self, first: Hashes, second: Hashes) -> Floats:
        """Dunning's log-likelihood ratio that two adjacent words are a unit; 0 if they repel."""
        both = self._look_up(_USES_OF_PAIR, combine(first, second)).astype(np.float64)
        firsts = self._look_up(_USES_OF_WORD, first).astype(np.float64)
        seconds = self._look_up(_USES_OF_WORD, second).astype(np.float64)
        # In a large corpus every row also counts other pairs, so take off what they may have added.
        strays = float(self._counts[_PAIRS]) / (1 << _BITS)
        both = np.clip(both - strays - 3 * strays**0.5, 0, np.minimum(firsts, seconds))
        total = np.maximum(float(self._counts[_WORDS]), firsts + seconds)
        cells = (both, firsts - both, seconds - both, total - firsts - seconds + both, total)
        margins = (firsts, total - firsts, seconds, total - seconds)
        ratio = 2 * (sum(map(_x_log_x, cells)) - sum(map(_x_log_x, margins)))
        # Two rare words that have met only once would otherwise score highly.
        attract = (both > 1) & (both * total > firsts * seconds)
        return np.where(attract, ratio, 0).astype(np.float32)

    def _look_up(self, table: int, hashes: Hashes) -> Floats:
        return self._counts[table + buckets(hashes, _BITS)].astype(np.float32)


def _x_log_x(x: NDArray[np.float64]) -> NDArray[np.float64]:
    return x * np.log(np.maximum(x, 1))
