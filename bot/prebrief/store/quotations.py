"""Finding the items that quote others, so that forgetting leaves no copy."""

import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from prebrief.model import StoredItem
from prebrief.store.connection import Store
from prebrief.store.index import matching, phrase

TELLING_WORDS = 8
FEWEST_WORDS = 5
MOST_LOOKED_UP = 1000
"""Each look-up costs more as the store grows. Past this many, reading all of it is quicker."""

_WORD = re.compile(r"[^\W_]+")


def quoting(store: Store, quoted: Sequence[StoredItem]) -> set[int]:
    """The replies in their threads, and forwards anywhere."""
    replies = store.values(
        "SELECT id FROM items JOIN texts ON item = id"
        " WHERE thread IN (SELECT value FROM json_each(?)) AND rest != ''",
        json.dumps(list({item.thread for item in quoted})),
    )
    lines = (max(item.own_text.split("\n"), key=len).split()[:TELLING_WORDS] for item in quoted)
    openings = {" ".join(line) for line in lines if len(line) >= FEWEST_WORDS}
    found = set(replies)
    if len(openings) > MOST_LOOKED_UP:
        # One that is part punctuation can be too short for this, and is still looked up.
        long = {each for each in openings if len(_words(each)) >= FEWEST_WORDS}
        found.update(_read_through(store, long))
        openings -= long
    for each in openings:
        found.update(matching(store, f"rest: {phrase(each)}"))
    return found


def _read_through(store: Store, openings: Collection[str]) -> Iterator[int]:
    by_start = defaultdict(list)
    for words in map(_words, openings):
        by_start[tuple(words[:FEWEST_WORDS])].append(_spaced(words))
    for item_id, rest in store.db.execute("SELECT item, rest FROM texts WHERE rest != ''"):
        words = _words(rest)
        runs = zip(*(words[at:] for at in range(FEWEST_WORDS)), strict=False)
        if starts := by_start.keys() & runs:
            text = _spaced(words)
            if any(opening in text for start in starts for opening in by_start[start]):
                yield item_id


def _words(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def _spaced(words: list[str]) -> str:
    return f" {' '.join(words)} "
