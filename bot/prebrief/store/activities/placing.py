"""Putting items into activities."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from prebrief.model import StoredItem
from prebrief.store.activities.reading import activity_of, resolve
from prebrief.store.connection import Store


class Seat(NamedTuple):
    activity: int
    loose: bool
    """It is only a first guess."""


def new_ids(store: Store, count: int) -> range:
    """Ids that no activity has had. An activity comes to be with its first item."""
    if not count:
        return range(0)
    first: int = store.value("INSERT INTO activities DEFAULT VALUES RETURNING id")
    store.db.execute("DELETE FROM activities WHERE id = ?", (first,))
    query = "UPDATE sqlite_sequence SET seq = ? WHERE name = 'activities'"
    store.db.execute(query, (first + count - 1,))
    return range(first, first + count)


def place(store: Store, activities: Mapping[int, int]) -> None:
    """Put each item in its activity, and out of any other."""
    rows = sorted(activities.items())
    store.db.executemany("DELETE FROM memberships WHERE item = ? AND activity != ?", rows)
    store.db.executemany("INSERT INTO memberships VALUES (?, ?) ON CONFLICT DO NOTHING", rows)


def known_seats(store: Store, items: Sequence[StoredItem]) -> dict[int, Seat]:
    """For each item that has one: its pin, or else its seat so far, or else its thread's."""
    by_thread = {
        thread: Seat(activity, bool(loose))
        for thread, activity, loose in store.db.execute(
            "SELECT value, activity, loose FROM json_each(?) CROSS JOIN memberships ON item ="
            " (SELECT max(id) FROM items WHERE thread = value"
            " AND EXISTS (SELECT 1 FROM memberships WHERE item = items.id))"
            " LEFT JOIN unrefined USING (item)",
            (json.dumps(list({item.thread for item in items})),),
        )
    }
    seats = {item.id: by_thread[item.thread] for item in items if item.thread in by_thread}
    for item_id, activity in activity_of(store, seats).items():
        seats[item_id] = seats[item_id]._replace(activity=activity)
    ids = {item.key: item.id for item in items}
    query = "SELECT * FROM activity_pins WHERE item_key IN (SELECT value FROM json_each(?))"
    for key, activity in store.db.execute(query, (json.dumps(list(ids)),)).fetchall():
        seats[ids[key]] = Seat(resolve(store, activity), loose=False)
    return seats


def admit(
    store: Store, seats: Mapping[int, Seat], descriptions: Iterable[tuple[int, bool, bytes]]
) -> None:
    """Seat new or edited items, and queue them for refinement."""
    place(store, {item_id: seat.activity for item_id, seat in seats.items()})
    store.db.executemany(
        "INSERT OR REPLACE INTO descriptions VALUES (?, ?, ?)", sorted(descriptions)
    )
    store.db.executemany(
        "INSERT OR REPLACE INTO unrefined VALUES (?, ?)",
        sorted((item_id, seat.loose) for item_id, seat in seats.items()),
    )
