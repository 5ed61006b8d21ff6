"""Checking the store, and copying it while it is in use."""

import sqlite3
from contextlib import closing
from pathlib import Path

from prebrief.store.connection import Store, explained

_SQLITE_MAGIC = b"SQLite format 3\0"
_INVARIANTS = {
    "a row points at an item that is gone": "SELECT 1 FROM pragma_foreign_key_check",
    "an item is not in the search index": "SELECT id FROM items EXCEPT SELECT rowid FROM search",
    "the search index has an item too many": "SELECT rowid FROM search EXCEPT SELECT id FROM items",
    "an item has no text": "SELECT id FROM items EXCEPT SELECT item FROM texts",
    "an item was never analysed": (
        "SELECT id FROM items EXCEPT SELECT item FROM analyses EXCEPT SELECT item FROM unanalysed"
    ),
    "a place holds an item that is gone": (
        "SELECT item FROM places WHERE item EXCEPT SELECT id FROM items"
    ),
}


def faults(store: Store) -> list[str]:
    if (found := store.values("PRAGMA integrity_check")) != ["ok"]:
        return found
    return [fault for fault, query in _INVARIANTS.items() if store.value(query)]


def is_database(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(_SQLITE_MAGIC)) == _SQLITE_MAGIC


def copy_database(path: Path, to: Path) -> None:
    """A consistent copy of any SQLite file, even one that is being written."""
    with (
        explained(path),
        closing(sqlite3.connect(path)) as db,
        closing(sqlite3.connect(to)) as copy,
    ):
        db.backup(copy)
