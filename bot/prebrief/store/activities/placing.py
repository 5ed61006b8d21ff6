"""Putting items into activities."""

from collections.abc import Mapping

from prebrief.store.connection import Store


def new_id(store: Store) -> int:
    """An id that no activity has had. The activity comes to be with its first item."""
    activity: int = store.value("INSERT INTO activities DEFAULT VALUES RETURNING id")
    store.db.execute("DELETE FROM activities WHERE id = ?", (activity,))
    return activity


def place(store: Store, activities: Mapping[int, int]) -> None:
    """Put each item in its activity, and out of any other."""
    rows = sorted(activities.items())
    store.db.executemany("DELETE FROM memberships WHERE item = ? AND activity != ?", rows)
    store.db.executemany("INSERT INTO memberships VALUES (?, ?) ON CONFLICT DO NOTHING", rows)


def of_thread(store: Store, thread: int) -> int | None:
    query = "SELECT activity FROM items CROSS JOIN memberships ON item = id WHERE thread = ?"
    activity: int | None = store.value(query, thread)
    return activity
