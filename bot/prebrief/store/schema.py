"""The store's version, and the steps that bring an older store up to it."""

import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from prebrief.errors import StoreError

if TYPE_CHECKING:
    from prebrief.store.connection import Store

VERSION = 1
MIGRATIONS = Path(__file__).with_name("migrations")
"""The scripts in folder N, run in the order of their names, take version N - 1 to N."""


def migrate(store: Store) -> None:
    if _version(store) == VERSION:
        return
    store.db.execute("PRAGMA journal_mode = WAL")
    with store.transaction():
        # Asked again under the lock: another process may have got here first.
        for version in range(_version(store) + 1, VERSION + 1):
            for script in sorted((MIGRATIONS / str(version)).glob("*.sql")):
                for statement in _statements(script):
                    store.db.execute(statement)
        store.db.execute(f"PRAGMA user_version = {VERSION}")


def _version(store: Store) -> int:
    version: int = store.value("PRAGMA user_version")
    if version > VERSION:
        raise StoreError(
            f"The store {store.path} has format {version}, and this prebrief knows only up to"
            f" {VERSION}. It was left untouched.",
            "Upgrade prebrief.",
        )
    return version


def _statements(script: Path) -> Iterator[str]:
    # `executescript` would commit the transaction that makes a migration all or nothing.
    statement = ""
    for line in script.read_text("utf-8").splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
