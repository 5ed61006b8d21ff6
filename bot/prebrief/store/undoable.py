"""The owner's latest changes, each with what it takes to reverse it."""

import json
from typing import Any

from prebrief.store.connection import Store

KEPT = 50


def push(store: Store, change: dict[str, Any]) -> None:
    added = store.db.execute("INSERT INTO undoable VALUES (NULL, ?)", (json.dumps(change),))
    store.db.execute("DELETE FROM undoable WHERE id <= ?", ((added.lastrowid or 0) - KEPT,))


def pop(store: Store) -> dict[str, Any] | None:
    query = "DELETE FROM undoable WHERE id = (SELECT max(id) FROM undoable) RETURNING change"
    return next(map(json.loads, store.values(query)), None)
