"""Another spelling for a query that found nothing, from the owner's own vocabulary."""

import re
import string
from collections.abc import Iterator

from prebrief.search.words import is_unspaced
from prebrief.store import Store, items, matches
from prebrief.store.index import phrase
from prebrief.text.folding import folded

LENGTHS = range(4, 25)
WORDS_TO_CORRECT = 3
COUNTED = 300
BEST_SLIPS = 12
TEXTS_LOOKED_AT = 30
_LETTERS = re.compile(r"\b[^\W\d_]+\b(?![*@])")


def respelt(store: Store, typed: str, looked_for: list[str]) -> str:
    """`typed` with the first few of those words that no item has replaced, where they can be."""
    words = dict.fromkeys(_LETTERS.findall(" ".join(looked_for)))
    unknown = [word for word in words if len(word) in LENGTHS and not _count(store, word, 1)]
    for word in unknown[:WORDS_TO_CORRECT]:
        mend = _divided if any(map(is_unspaced, word)) else _corrected
        if correction := mend(store, word.lower()):
            typed = re.sub(rf"(?<![\w:]){word}\b", correction, typed)
    return typed


def _count(store: Store, words: str, limit: int) -> int:
    return matches.count(store, phrase(words), limit)


def _corrected(store: Store, word: str) -> str | None:
    """The commonest word one slip away, or else the two words that were run together."""
    halves = (f"{word[:at]}-{word[at:]}" for at in range(3, len(word) - 1))
    for guesses in (_slips(word), halves):
        counts = {each: _count(store, each, COUNTED) for each in dict.fromkeys(guesses)}
        found = sorted(filter(counts.__getitem__, counts), key=lambda each: -counts[each])
        if written := next((each for each in found[:BEST_SLIPS] if _is_written(store, each)), None):
            return written
    return None


def _slips(word: str) -> Iterator[str]:
    splits = [(word[:at], word[at:]) for at in range(len(word) + 1)]
    yield from (head + tail[1] + tail[0] + tail[2:] for head, tail in splits[:-2])
    yield from (head + tail[1:] for head, tail in splits[:-1])
    for letter in sorted({*string.ascii_lowercase, *word}):
        yield from (head + letter + tail for head, tail in splits)
        yield from (head + letter + tail[1:] for head, tail in splits[:-1])


def _is_written(store: Store, word: str) -> bool:
    # The index knows only stems, and so also has "pricinging".
    found = matches.latest(store, phrase(word), [], TEXTS_LOOKED_AT, scored=False)
    written = re.compile(r"\b" + folded(word).replace("-", r"\W") + r"\b")
    return any(
        written.search(folded(f"{item.subject} {item.sender and item.sender.name} {item.own_text}"))
        for item in items.get(store, found)
    )


def _divided(store: Store, run: str) -> str:
    """Chinese and Japanese are typed without spaces: the longest known pieces, less particles."""
    pieces = []
    while run:
        length = next((n for n in range(len(run), 1, -1) if _count(store, run[:n], 1)), 1)
        pieces.append(run[:length])
        run = run[length:]
    return " ".join(piece for piece in pieces if len(piece) > 1)
