"""A small network that tags each word from its own spelling and that of its neighbours.

No tag depends on another, so a whole batch is tagged by two matrix products.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

WEIGHTS = Path(__file__).with_name("weights.npz")
FEATURE_ROWS = 1 << 15
FEATURES_PER_WORD = 8
REACH = 2
"""How many words on each side are seen."""
EDGE = ""
"""The word that stands, REACH times, before and after each sentence."""

_BLOCK = 512  # words tagged at once, so that the work stays in the processor's cache
_SHAPES = bytes.maketrans(
    b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789" + bytes(range(128, 256)),
    b"x" * 26 + b"X" * 26 + b"9" * 10 + b"x" * 128,
)
_PLAIN_QUOTES = str.maketrans("‘’“”", "''\"\"")


@lru_cache(maxsize=1 << 14)
def spelling_features(word: str) -> tuple[int, ...]:
    """Hashes of the whole word (always first), its beginning, its endings and its shape."""
    spelt = (word if word.isascii() else word.translate(_PLAIN_QUOTES)).encode(errors="replace")
    lower, shape = spelt.lower(), spelt.translate(_SHAPES)
    return (
        crc32(lower, 1),
        crc32(lower[:3], 2),
        crc32(lower[-1:], 3),
        crc32(lower[-2:], 4),
        crc32(lower[-3:], 5),
        crc32(lower[-4:], 6),
        crc32(lower[:5], 7),
        crc32(shape[:2] + shape[2:][-2:] + b"-" * (b"-" in shape), 8),
    )


def feature_rows(words: Sequence[str]) -> NDArray[np.intp]:
    hashes = np.array([spelling_features(word) for word in words], dtype=np.intp)
    return hashes.reshape(-1, FEATURES_PER_WORD) % FEATURE_ROWS


@dataclass(frozen=True, slots=True)
class Tagger:
    tags: list[str]
    features: NDArray[np.int8]
    hidden: NDArray[np.float32]
    hidden_bias: NDArray[np.float32]
    output: NDArray[np.float32]
    output_bias: NDArray[np.float32]

    def embed(self, words: Sequence[str]) -> NDArray[np.float32]:
        """A vector for each word, whatever its context."""
        vectors: NDArray[np.float32] = self.features[feature_rows(words).T].sum(0, dtype=np.float32)
        return vectors

    def tag(self, vectors: NDArray[np.float32], text: NDArray[np.intp]) -> NDArray[np.intp]:
        """The place in `tags` of each word of `text`, which lists rows of `vectors`.

        Row 0 must be the edge's, and its tag is the first, which is empty.
        """
        window = np.arange(-REACH, REACH + 1)
        words = np.flatnonzero(text)
        best = np.zeros(len(text), dtype=np.intp)
        for start in range(0, len(words), _BLOCK):
            places = words[start : start + _BLOCK]
            seen = vectors.take(text[places[:, None] + window], axis=0)
            hidden = seen.reshape(len(places), -1) @ self.hidden
            hidden += self.hidden_bias
            scores = np.maximum(hidden, 0, out=hidden) @ self.output
            scores += self.output_bias
            best[places] = 1 + scores.argmax(axis=1)
        return best


@cache
def load_tagger() -> Tagger:
    with np.load(WEIGHTS) as saved:
        arrays = dict(saved)
    return Tagger(tags=["", *arrays.pop("tags").tolist()], **arrays)


def tag_words(sentences: Sequence[Sequence[str]]) -> list[list[str]]:
    """Tag sentences whose clitics are words of their own, as in "do", "n't" and "I", "'ll"."""
    tagger = load_tagger()
    rows = {EDGE: 0}
    text: list[int] = []
    starts = []
    for sentence in sentences:
        text += [0] * REACH
        starts.append(len(text))
        text += [rows.setdefault(word, len(rows)) for word in sentence]
    text += [0] * REACH
    best = tagger.tag(tagger.embed(list(rows)), np.array(text, dtype=np.intp))
    tags = [tagger.tags[place] for place in best.tolist()]
    return [tags[at : at + len(words)] for at, words in zip(starts, sentences, strict=True)]
