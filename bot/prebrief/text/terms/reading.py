"""Reading a batch of passages into arrays with one entry for each token.

Text repeats itself, so each chunk is split, and each word examined, only when first seen.
"""

import threading
from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from prebrief.model import Kind, Passage
from prebrief.text.pos.tagger import EDGE, load_tagger
from prebrief.text.terms.hashing import Hashes, Indices, Mask, hash_words
from prebrief.text.terms.tokens import BREAK, body_chunks, split_chunk, subject_chunks
from prebrief.text.terms.traits import traits_of

MAX_REMEMBERED_CHUNKS = 60_000
MARGIN = 5
"""Edges around each subject and body: enough that no window over one sees into the next."""

_LONGEST_REMEMBERED_CHUNK = 40


@dataclass(frozen=True)
class Reading:
    is_document: Mask  # for each passage; the rest are for each token
    passage: Indices
    in_subject: Mask
    edges: Mask
    tags: Indices
    hashes: Hashes
    traits: NDArray[np.int32]
    characters: NDArray[np.int32]
    codes: NDArray[np.int32]
    spellings: list[str]

    @cached_property
    def sentences(self) -> Indices:
        """The number of each token's sentence."""
        return np.cumsum(self.tagged(".") | self.edges)

    def having(self, traits: int) -> Mask:
        """The tokens with any of these traits."""
        found: Mask = (self.traits & int(traits)) != 0
        return found

    def tagged(self, tags: str) -> Mask:
        """The tokens with any of these Penn tags."""
        return _tag_table(tags)[self.tags]

    def text(self, start: int, end: int) -> str:
        spellings = self.spellings
        return "".join([spellings[code] for code in self.codes[start:end].tolist()]).lstrip()


@cache
def _tag_table(tags: str) -> Mask:
    return np.isin(load_tagger().tags, tags.split())


class _Vocabulary(dict[str, bytes]):
    """Maps a chunk to its tokens' codes: twice the word's row, plus 1 if no space is before it."""

    def __init__(self) -> None:
        self._rows = {EDGE: 0}
        self._unexamined = [EDGE]
        self._spellings: list[str] = []
        self._vectors = load_tagger().embed([])
        self._hashes = hash_words([])
        self._traits = self._characters = np.zeros(0, dtype=np.int32)

    def __missing__(self, chunk: str) -> bytes:
        codes = array("i")
        for token in split_chunk(chunk):
            row = self._rows.get(token)
            if row is None:
                row = self._rows[token] = len(self._rows)
                self._unexamined.append(token)
            codes.append(2 * row + bool(codes))
        packed = codes.tobytes()
        if len(chunk) <= _LONGEST_REMEMBERED_CHUNK:
            self[chunk] = packed
        return packed

    @property
    def is_full(self) -> bool:
        return max(len(self), len(self._rows)) > MAX_REMEMBERED_CHUNKS

    def read(self, passages: Sequence[Passage]) -> Reading:
        margin = self[BREAK] * MARGIN
        parts = [
            margin + b"".join(map(self.__getitem__, chunks))
            for passage in passages
            for chunks in (subject_chunks(passage), body_chunks(passage))
        ]
        if parts:
            parts[-1] += margin
        self._examine_new_words()
        codes = np.frombuffer(b"".join(parts), dtype=np.int32)
        rows = (codes >> 1).astype(np.intp)
        part = np.repeat(np.arange(len(parts)), [len(part) // codes.itemsize for part in parts])
        return Reading(
            is_document=np.array([passage.kind is Kind.DOCUMENT for passage in passages], bool),
            passage=part >> 1,
            in_subject=(part & 1) == 0,
            edges=rows == 0,
            tags=load_tagger().tag(self._vectors, rows),
            hashes=self._hashes[rows],
            traits=self._traits[rows],
            characters=self._characters[rows],
            codes=codes,
            spellings=self._spellings,
        )

    def _examine_new_words(self) -> None:
        words, self._unexamined = self._unexamined, []
        lower = [word.lower() for word in words]
        self._spellings += [spelling for word in lower for spelling in (f" {word}", word)]
        self._vectors = np.concatenate([self._vectors, load_tagger().embed(words)])
        self._hashes = np.concatenate([self._hashes, hash_words(lower)])
        self._traits = np.append(self._traits, np.fromiter(map(traits_of, words), np.int32))
        self._characters = np.append(self._characters, np.fromiter(map(len, words), np.int32))


_spare_vocabulary: list[_Vocabulary] = []
_vocabulary_lock = threading.Lock()


def read(passages: Sequence[Passage]) -> Reading:
    with _vocabulary_lock:
        # Taken out while in use, so that one left half-updated by an error is never used again.
        vocabulary = _spare_vocabulary.pop() if _spare_vocabulary else _Vocabulary()
        reading = vocabulary.read(passages)
        if not vocabulary.is_full:
            _spare_vocabulary.append(vocabulary)
    return reading
