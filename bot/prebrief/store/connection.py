"""Opening the store, and the transactions and views that every query runs within."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from prebrief.errors import StoreError
from prebrief.store.schema import migrate

LOCK_SECONDS = 30
LOCK_POLL_SECONDS = 0.002

# A temporary view shadows the table of the same name, so no query can forget to filter.
_PLAIN_ITEM = "EXISTS (SELECT 1 FROM main.items WHERE id = item AND NOT encrypted)"
_CONCEALED = {
    "items": "NOT encrypted",
    "texts": _PLAIN_ITEM,
    "analyses": _PLAIN_ITEM,
    "actions": _PLAIN_ITEM,
}


class Store:
    """A connection, for one thread at a time."""

    def __init__(self, path: Path, db: sqlite3.Connection) -> None:
        self.path = path
        self.db = db
        self.conceals = False

    @classmethod
    def open(cls, path: Path, *, bulk: bool = False) -> Self:
        """Open or make the store. With `bulk`, a power cut may undo the last few commits."""
        with explained(path):
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            # Not opened by hand if it exists: closing any handle drops this process's locks on it.
            if not path.exists():
                os.close(os.open(path, os.O_CREAT | os.O_RDWR, 0o600))
            db = sqlite3.connect(
                path, timeout=LOCK_SECONDS, isolation_level=None, check_same_thread=False
            )
            store = cls(path, db)
            try:
                migrate(store)
            except BaseException:
                store.close()
                raise
            store.db.executescript(
                "PRAGMA foreign_keys = ON; PRAGMA secure_delete = FAST; PRAGMA temp_store = MEMORY;"
                "PRAGMA journal_size_limit = 33554432;"
            )
            if bulk:
                store.db.executescript(
                    "PRAGMA synchronous = NORMAL; PRAGMA cache_size = -24000;"
                    "PRAGMA wal_autocheckpoint = 8000;"
                )
        return store

    def close(self) -> None:
        self.db.close()

    def drop_cache(self) -> None:
        self.db.execute("PRAGMA shrink_memory")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        self.close()
        if isinstance(error, sqlite3.Error):
            with explained(self.path):
                raise error

    def value(self, query: str, *parameters: object) -> Any:
        """The first column of the first row, or None."""
        row = self.db.execute(query, parameters).fetchone()
        return row[0] if row else None

    def values(self, query: str, *parameters: object) -> list[Any]:
        """The first column of every row."""
        return [row[0] for row in self.db.execute(query, parameters)]

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Commit all that is written within, or none of it. An inner one joins the outer."""
        if self.db.in_transaction:
            yield
            return
        with explained(self.path):
            self._begin()
            with self.db:
                yield

    def _begin(self) -> None:
        # SQLite's own wait backs off to 100 ms, and would miss every gap in a bulk import.
        deadline = time.monotonic() + LOCK_SECONDS
        self.db.execute("PRAGMA busy_timeout = 0")
        try:
            while True:
                try:
                    self.db.execute("BEGIN IMMEDIATE")
                    return
                except sqlite3.OperationalError as error:
                    if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                        raise
                time.sleep(LOCK_POLL_SECONDS)
        finally:
            self.db.execute(f"PRAGMA busy_timeout = {LOCK_SECONDS * 1000}")

    @contextmanager
    def concealing(self, conceal: bool = True) -> Iterator[None]:
        """Within this, items that arrived end-to-end encrypted seem not to exist.

        The tables that hold them are then read-only. `concealing(False)` lifts it again, for
        writing, or for judging by what must not be shown.
        """
        before = self.conceals
        self._set_concealed(conceal)
        try:
            yield
        finally:
            self._set_concealed(before)

    def _set_concealed(self, conceal: bool) -> None:
        if conceal == self.conceals:
            return
        for table, shown in _CONCEALED.items():
            self.db.execute(f"DROP VIEW IF EXISTS temp.{table}")
            if conceal:
                view = f"SELECT * FROM main.{table} WHERE {shown}"
                self.db.execute(f"CREATE TEMP VIEW {table} AS {view}")
        self.conceals = conceal


_DAMAGED = (
    "is damaged",
    "Restore a backup with `prebrief restore`, or move it away to start anew.",
)
_EXPLANATIONS = {
    sqlite3.SQLITE_BUSY: ("is locked by another program", "Close that program."),
    sqlite3.SQLITE_FULL: ("cannot grow, because its disk is full", "Free some space."),
    sqlite3.SQLITE_IOERR: ("cannot be read or written", "Check that its disk has space and works."),
    sqlite3.SQLITE_READONLY: ("is read-only", "Check its owner and permissions."),
    sqlite3.SQLITE_CANTOPEN: ("cannot be opened", "Check its owner and permissions."),
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
}


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn the failures that lie outside this program into errors that the owner can act on."""
    try:
        yield
    except sqlite3.Error as error:
        if _code(error) not in _EXPLANATIONS:
            raise
        cause, mend = _EXPLANATIONS[_code(error)]
        raise StoreError(f"The store {path} {cause}.", mend) from error
    except OSError as error:
        raise StoreError(
            f"The store {path} cannot be opened: {error.strerror}.", "Choose another --home."
        ) from error
