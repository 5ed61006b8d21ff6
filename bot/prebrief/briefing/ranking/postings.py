"""Which items hold a word or a person, and how telling that is. Every list is bounded."""

import math
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from operator import neg

from prebrief.store import Store, related
from prebrief.store.times import date_of, first_id

LONGEST_LIST = 300
HORIZON = 10_000
"""Rarity is judged among this many of the latest items."""


@dataclass(frozen=True, slots=True)
class Posting:
    ids: list[int]
    rarity: float
    """The inverse document frequency."""


class Index:
    """The search index, as it stood at one moment."""

    def __init__(self, store: Store, as_of: datetime) -> None:
        self._store = store
        self._as_of = as_of
        self._size, self._oldest = related.horizon(store, before=as_of, limit=HORIZON)
        self._known: dict[tuple[str, bool], Posting] = {}

    def look_up(self, query: str, *, all_time: bool = False) -> Posting:
        """The newest matches. A query that few matches cut short must keep to the horizon."""
        if (query, all_time) not in self._known:
            since = None if all_time else date_of(self._oldest)
            ids = related.latest(
                self._store, query, since=since, before=self._as_of, limit=LONGEST_LIST
            )
            self._known[query, all_time] = Posting(ids, self._rarity(ids))
        return self._known[query, all_time]

    def _rarity(self, ids: list[int]) -> float:
        matches = float(bisect_right(ids, -self._oldest, key=neg))
        if matches == LONGEST_LIST:
            # The list was cut short, so take its rate to hold back to the horizon.
            newest = first_id(self._as_of)
            matches *= (newest - self._oldest) / (newest - ids[-1])
        return math.log((self._size + 1) / (min(matches, self._size) + 0.5))


def shares(
    weighed: Iterable[tuple[Posting, float]], total: float | None = None
) -> dict[int, float]:
    """For each item, the weight of the lists that hold it, as a share of `total` or of them all."""
    lists = [(posting.ids, weight) for posting, weight in weighed if posting.ids]
    total = total or sum(weight for _, weight in lists)
    found: dict[int, float] = {}
    share_of = found.get
    for ids, weight in lists:
        share = weight / total
        for item_id in ids:
            found[item_id] = share_of(item_id, 0.0) + share
    return found
