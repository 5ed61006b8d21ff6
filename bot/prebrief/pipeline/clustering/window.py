"""The working set: a few thousand items of one period, as the models see them."""

from collections.abc import Mapping, Sequence

import numpy as np

from prebrief.activities import descriptions, vectors
from prebrief.activities.arrays import Indices, Mask, renumbered
from prebrief.activities.identity import inherit
from prebrief.activities.mixture import NEW
from prebrief.activities.priors import Prior
from prebrief.activities.regrouping import Threads, mixture_of, regroup, tempered
from prebrief.store import Store, activities
from prebrief.store.activities import placing
from prebrief.store.activities.refining import Member

# What an item adds to its cluster's claim on the id of its activity.
_LOOSE_CLAIM, _SETTLED_CLAIM, _PINNED_CLAIM = 1e-4, 1, 1e5


class Window:
    def __init__(
        self, members: Sequence[Member], persons: Mapping[int, int | None], prior: Prior
    ) -> None:
        self._persons = persons
        self._prior = prior
        table = np.array([member[:-1] for member in members], np.intp).reshape(-1, 6)
        self._items, _, self._activities, pinned, self._fresh, loose = table.T
        self._claims = np.select([pinned > 0, loose > 0], [_PINNED_CLAIM, _LOOSE_CLAIM], _SETTLED_CLAIM)
        self._rows = _thread_rows(members)
        entries = descriptions.read([member.description for member in members], persons)
        counts = vectors.count(entries, self._rows)
        self._space = vectors.Space(counts)
        # A thread is where its most firmly placed item is, and of several the latest.
        order = np.lexsort((self._claims, self._rows))
        leaders = order[np.cumsum(np.bincount(self._rows)) - 1]
        self._leaders = self._items[leaders]
        self._threads = Threads(
            vectors=self._space.vectors(counts),
            activities=self._activities[leaders],
            fresh=np.bincount(self._rows, self._fresh) > 0,
            loose=self._claims[leaders] == _LOOSE_CLAIM,
            pinned=pinned[leaders] > 0,
        )
        self._mixture = mixture_of(self._threads.vectors, renumbered(self._threads.activities), prior)

    def guess(self, store: Store, threads: Sequence[bytes]) -> list[int | None]:
        """The likeliest activity for each of these new threads, or None for a new one."""
        if not len(self._items):
            return [None] * len(threads)
        entries = descriptions.read(threads, self._persons)
        queries = self._space.vectors(vectors.count(entries, np.arange(len(threads))))
        weights = self._mixture.log_weights([tempered(queries)], np.full(len(threads), NEW))
        similarity = (self._threads.vectors @ queries.T).toarray().T
        similarity *= self._mixture.labels == weights.argmax(axis=1)[:, None]
        # The window may be out of date, so the store says where the closest member is by now.
        closest = np.where(similarity.any(axis=1), self._leaders[similarity.argmax(axis=1)], 0).tolist()
        current = activities.activity_of(store, closest)
        return [current.get(item_id) for item_id in closest]

    def regroup(self) -> None:
        if len(self._items):
            self._mixture.labels = regroup(self._threads, self._prior)

    def moves(self, store: Store) -> dict[int, tuple[int, int]]:
        """The old and new activity of each item that the last regrouping has moved."""
        clusters = self._mixture.labels[self._rows].tolist()
        before = self._activities.tolist()
        heirs = inherit(zip(clusters, before, self._claims.tolist(), strict=True))
        founded = sorted(set(clusters) - heirs.keys())
        heirs.update(zip(founded, placing.new_ids(store, len(founded)), strict=True))
        return {
            item_id: (old, heirs[cluster])
            for item_id, old, cluster in zip(self._items.tolist(), before, clusters, strict=True)
            if old != heirs[cluster]
        }

    def fresh_activities(self) -> set[int]:
        return set(self._activities[self._fresh > 0].tolist())


def _thread_rows(members: Sequence[Member]) -> Indices:
    """A row for each thread. One that the owner has cut by moving an item has one for each part."""
    pins: dict[int, int] = {}
    rows: dict[tuple[int, int | None], int] = {}
    found = []
    for member in members:
        if member.pinned:
            pins[member.thread] = member.activity
        found.append(rows.setdefault((member.thread, pins.get(member.thread)), len(rows)))
    return np.array(found, np.intp)
