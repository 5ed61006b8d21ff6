"""The working set: a few thousand items of one period, as the models see them."""

from collections.abc import Sequence

import numpy as np

from prebrief.activities import descriptions, vectors
from prebrief.activities.arrays import Indices
from prebrief.activities.mixture import NEW
from prebrief.activities.priors import Prior
from prebrief.activities.regrouping import Grouping
from prebrief.activities.threads import Threads
from prebrief.store import Store, activities
from prebrief.store.activities import refining
from prebrief.store.activities.refining import Member, Move


class Window:
    def __init__(self, store: Store, members: Sequence[Member], prior: Prior) -> None:
        """`members` is not empty, and is in date order."""
        self._persons = refining.persons(store)
        table = np.array([member[:-1] for member in members])
        self._items, _, self._activities, pinned, fresh, loose = table.T
        self.gaining: set[int] = set(self._activities[fresh > 0].tolist())
        """The activities of the items that refinement has yet to see."""

        self._rows = _thread_rows(members)
        entries = descriptions.read([member.description for member in members], self._persons)
        counts = vectors.count(entries, self._rows)
        self._space = vectors.Space(counts)
        # A thread is where its most firmly placed item is, and of several the latest.
        sizes = np.bincount(self._rows)
        leaders = np.lexsort((-loose, pinned, self._rows))[np.cumsum(sizes) - 1]
        self._leaders = self._items[leaders]
        is_loose = (loose > pinned)[leaders]
        held = refining.held(store, set(self._activities.tolist()))
        threads = Threads(
            vectors=self._space.vectors(counts),
            activities=self._activities[leaders],
            sizes=sizes,
            fresh=np.bincount(self._rows, fresh) > 0,
            loose=is_loose,
            held=np.isin(self._activities[leaders], held) & ~is_loose,
        )
        self._grouping = Grouping(threads, prior)

    def guess(self, store: Store, threads: Sequence[bytes]) -> list[int | None]:
        """The likeliest activity for each of these new threads, or None for a new one."""
        counts = vectors.count(descriptions.read(threads, self._persons), np.arange(len(threads)))
        rows = self._grouping.closest_members(self._space.vectors(counts))
        closest = np.where(rows == NEW, 0, self._leaders[rows]).tolist()
        # The window may be out of date, so the store says where that member is by now.
        current = activities.activity_of(store, closest)
        return [current.get(item_id) for item_id in closest]

    def regroup(self) -> list[Move]:
        after = self._grouping.regroup()[self._rows]
        moves = np.column_stack((self._items, self._activities, after))[after != self._activities]
        return list(map(Move._make, moves.tolist()))


def _thread_rows(members: Sequence[Member]) -> Indices:
    """A row for each thread. One that the owner has cut, by moving an item, has one per part."""
    pins: dict[int, int] = {}
    rows: dict[tuple[int, int | None], int] = {}
    found = []
    for member in members:
        if member.pinned:
            pins[member.thread] = member.activity
        found.append(rows.setdefault((member.thread, pins.get(member.thread)), len(rows)))
    return np.array(found, np.intp)
