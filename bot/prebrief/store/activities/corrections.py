"""The owner's corrections. Each pins the items that it concerns, and no model moves those again."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field

from prebrief.errors import UsageError
from prebrief.store.activities import placing
from prebrief.store.activities.reading import resolve
from prebrief.store.connection import Store

MAX_TITLE_LENGTH = 80


@dataclass(frozen=True, slots=True)
class Correction:
    """How things stood before a correction. `Correction(**fields)` rebuilds it from JSON."""

    activity: int
    """The activity that was renamed, or that gained items."""
    title: str | None
    items: list[tuple[int, int | None, int | None]] = field(default_factory=list)
    """For each item that was pinned: its key, its activity and its earlier pin."""
    merged: int | None = None


def rename(store: Store, activity: int, title: str) -> Correction:
    title = " ".join(title.split())
    if not 0 < len(title) <= MAX_TITLE_LENGTH:
        raise UsageError(f"A name needs 1 to {MAX_TITLE_LENGTH} characters.")
    with store.transaction(), store.concealing(False):
        activity = _living(store, activity)
        correction = _pin(store, _all_members(store, activity), activity)
        _set_title(store, activity, title)
    return correction


def merge(store: Store, activity: int, into: int) -> Correction:
    """Make two activities one, under the id of `into`."""
    with store.transaction(), store.concealing(False):
        activity, into = _living(store, activity), _living(store, into)
        if activity == into:
            raise UsageError("Those are one activity already.", "Name two different ones.")
        pinned = _pin(store, _all_members(store, activity) + _all_members(store, into), into)
        _set_title(store, into, pinned.title or _title(store, activity))
        store.db.execute("INSERT INTO activity_successors VALUES (?, ?)", (activity, into))
    return Correction(into, pinned.title, pinned.items, merged=activity)


def move(store: Store, item_ids: Iterable[int], activity: int | None) -> Correction:
    """Put items in an activity, or with None in a new one. Later replies to them follow."""
    with store.transaction(), store.concealing(False):
        activity = placing.new_ids(store, 1)[0] if activity is None else _living(store, activity)
        return _pin(store, item_ids, activity)


def undo(store: Store, correction: Correction) -> None:
    """Take back a `rename`, `merge` or `move`."""
    with store.transaction(), store.concealing(False):
        store.db.execute("DELETE FROM activity_successors WHERE activity = ?", (correction.merged,))
        _set_title(store, correction.activity, correction.title)
        places = {}
        for key, activity, pin in correction.items:
            store.db.execute("DELETE FROM activity_pins WHERE item_key = ?", (key,))
            if pin is not None:
                store.db.execute("INSERT INTO activity_pins VALUES (?, ?)", (key, pin))
            if activity and (item_id := store.value("SELECT id FROM items WHERE key = ?", key)):
                places[item_id] = resolve(store, activity)
        placing.place(store, places)


def _living(store: Store, activity: int) -> int:
    living = resolve(store, activity)
    if not store.value("SELECT 1 FROM activities WHERE id = ?", living):
        raise UsageError("That activity no longer exists.", "List them again with `activities`.")
    return living


def _all_members(store: Store, activity: int) -> list[int]:
    return store.values("SELECT item FROM memberships WHERE activity = ?", activity)


def _pin(store: Store, item_ids: Iterable[int], activity: int) -> Correction:
    rows = store.db.execute(
        "SELECT id, key, memberships.activity, activity_pins.activity FROM items"
        " LEFT JOIN memberships ON item = id LEFT JOIN activity_pins ON item_key = key"
        " WHERE id IN (SELECT value FROM json_each(?))",
        (json.dumps(list(item_ids)),),
    ).fetchall()
    pins = [(row[1], activity) for row in rows]
    store.db.executemany("INSERT OR REPLACE INTO activity_pins VALUES (?, ?)", pins)
    placing.place(store, {row[0]: activity for row in rows})
    return Correction(activity, _title(store, activity), [row[1:] for row in rows])


def _title(store: Store, activity: int) -> str | None:
    title: str | None = store.value(
        "SELECT title FROM activity_titles WHERE activity = ?", activity
    )
    return title


def _set_title(store: Store, activity: int, title: str | None) -> None:
    store.db.execute("DELETE FROM activity_titles WHERE activity = ?", (activity,))
    if title:
        store.db.execute("INSERT INTO activity_titles VALUES (?, ?)", (activity, title))
