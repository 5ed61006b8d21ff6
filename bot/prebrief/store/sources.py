"""Each source's cursor and health."""

from dataclasses import dataclass
from datetime import datetime

from prebrief.store import outbox
from prebrief.store.connection import Store
from prebrief.store.times import moment, seconds

# Names in the config cannot hold a space, so these never clash with one.
IMPORTED = "imported files"
NOTES = "own notes"


@dataclass(frozen=True, slots=True)
class Health:
    name: str
    last_success: datetime | None
    failing_since: datetime | None
    failure: str | None
    backlog: int
    unreadable: int
    set_aside: int
    emptied: bool


def id_of(store: Store, name: str) -> int:
    store.db.execute("INSERT OR IGNORE INTO sources (name) VALUES (?)", (name,))
    return int(store.value("SELECT id FROM sources WHERE name = ?", name))


def name_of(store: Store, source: int) -> str:
    return str(store.value("SELECT name FROM sources WHERE id = ?", source))


def cursor(store: Store, source: int) -> str | None:
    found: str | None = store.value("SELECT cursor FROM sources WHERE id = ?", source)
    return found


def advance(
    store: Store, source: int, cursor: str | None, backlog: int, unreadable: int | None
) -> None:
    store.db.execute(
        "UPDATE sources SET cursor = coalesce(?, cursor), backlog = ?,"
        " unreadable = coalesce(?, unreadable) WHERE id = ?",
        (cursor, backlog, unreadable, source),
    )


def failure_occasion(source: int, since: datetime) -> str:
    return f"{source} failing {seconds(since)}"


def succeeded(store: Store, source: int, now: datetime) -> None:
    if since := store.value("SELECT failing_since FROM sources WHERE id = ?", source):
        outbox.withdraw(store, failure_occasion(source, moment(since)))
    store.db.execute(
        "UPDATE sources SET last_success = ?, failing_since = NULL, failure = NULL, emptied = 0"
        " WHERE id = ?",
        (seconds(now), source),
    )


def failed(
    store: Store, source: int, now: datetime, reason: str, *, emptied: bool = False
) -> datetime:
    """Record a failure, and give the moment since when the source has been failing."""
    since = store.values(
        "UPDATE sources SET failing_since = coalesce(failing_since, ?), failure = ?, emptied = ?"
        " WHERE id = ? RETURNING failing_since",
        *(seconds(now), reason, emptied, source),
    )
    return moment(since[0])


def retire_others(store: Store, names: list[str]) -> None:
    """Accounts that have left the config keep their items, but can no longer be failing."""
    store.db.execute(
        "UPDATE sources SET last_success = NULL, failing_since = NULL, failure = NULL, backlog = 0"
        f" WHERE name NOT IN ({', '.join('?' * len(names))})",
        names,
    )


def health(store: Store) -> list[Health]:
    """Of every account that has been tried."""
    rows = store.db.execute(
        "SELECT name, last_success, failing_since, failure, backlog, unreadable,"
        " (SELECT count(*) FROM problems WHERE source = id), emptied FROM sources"
        " WHERE coalesce(last_success, failing_since) IS NOT NULL AND name NOT IN (?, ?)"
        " ORDER BY name",
        (IMPORTED, NOTES),
    )
    return [
        Health(name, success and moment(success), since and moment(since), *rest)
        for name, success, since, *rest in rows
    ]
