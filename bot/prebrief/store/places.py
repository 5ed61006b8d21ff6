"""Where each item was found. An item is kept for as long as some place holds it."""

import json
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from prebrief.model import Contact
from prebrief.store import events, filing, people
from prebrief.store.connection import Store
from prebrief.store.events import EventRow, Version
from prebrief.store.rows import Row

_PLACE = "source = ? AND locator = ?"
_PLACES = "source = ? AND locator IN (SELECT value FROM json_each(?))"
_UNDER = "source = ? AND locator >= ? AND locator < ?"
_AT = (
    "source = ?1 AND locator >= ?2 AND locator < ?2 || '0'"  # '0' comes next after '/'.
    " AND substr(locator, length(?2) + 1, 1) IN ('', '/', char(10))"
)
_HIGHEST = "\U0010ffff"


class Place(NamedTuple):
    """All that was read at one locator."""

    locator: str
    version: str
    adds: bool
    rows: list[Row]
    events: list[EventRow]
    contacts: list[Contact]
    problems: list[str]

    @property
    def is_empty(self) -> bool:
        return not (self.rows or self.events or self.contacts)


def known(store: Store, source: int, prefix: str = "") -> dict[str, str]:
    query = f"SELECT locator, version FROM places WHERE {_UNDER}"
    return dict(store.db.execute(query, (source, prefix, prefix + _HIGHEST)))


def known_at(store: Store, source: int, path: str) -> dict[str, str]:
    """Like `known`, for a file with its pieces or a folder with its files."""
    query = f"SELECT locator, version FROM places WHERE {_AT}"
    return dict(store.db.execute(query, (source, path.rstrip("/"))))


def problems_at(store: Store, source: int, path: str) -> list[tuple[str, str]]:
    """The locator and reason of each thing there that was set aside."""
    query = f"SELECT locator, reason FROM problems WHERE {_AT} ORDER BY rowid"
    return store.db.execute(query, (source, path.rstrip("/"))).fetchall()


def all_problems(store: Store) -> list[str]:
    return store.values("SELECT reason FROM problems ORDER BY rowid DESC")


def fill(store: Store, source: int, places: Sequence[Place]) -> None:
    """Store what these places hold now, and delete what only they held before."""
    versions, event_rows = _settle_events(store, source, places)
    ids = filing.put(store, [row for place in places for row in place.rows] + event_rows)
    for key, version in versions.items():
        if item_id := store.value("SELECT id FROM items WHERE key = ?", key):
            events.put(store, item_id, version)
    # A broken file is no reason to drop what it held while it was whole.
    replaced = [place.locator for place in places if not place.adds and not _all_broken(place)]
    released, had_contacts = _vacate(store, source, replaced)
    _clear_problems(store, source, [place.locator for place in places])
    store.db.executemany(
        "INSERT OR REPLACE INTO places VALUES (?, ?, ?, ?)",
        [
            (source, place.locator, item_id, place.version)
            for place in places
            for item_id in _held(store, place, ids) or [0]
        ],
    )
    store.db.executemany(
        f"UPDATE places SET version = ? WHERE {_PLACE}",
        [(place.version, source, place.locator) for place in places if _keeps_version(place)],
    )
    store.db.executemany(
        "INSERT OR IGNORE INTO problems VALUES (?, ?, ?)",
        [(source, place.locator, reason) for place in places for reason in place.problems],
    )
    cards = [(place.locator, card) for place in places for card in place.contacts]
    store.db.executemany(
        "INSERT INTO contacts VALUES (?, ?, ?, ?)",
        [(source, locator, card.name, json.dumps(card.addresses)) for locator, card in cards],
    )
    _delete_unheld(store, released)
    if cards or had_contacts:
        people.join_addresses(store)


def _all_broken(place: Place) -> bool:
    return bool(place.problems) and place.is_empty


def _keeps_version(place: Place) -> bool:
    """Whether rows from before may be left that still carry an older version."""
    return bool(place.version) and (place.adds or _all_broken(place))


def _settle_events(
    store: Store, source: int, places: Sequence[Place]
) -> tuple[dict[int, Version], list[Row]]:
    """By key, the version of each event that is to stand, and the rows of those that won."""
    versions: dict[int, Version] = {}
    rows = []
    for place in places:
        for row, new in place.events:
            item_id, saved = events.stored(store, row.key) or (0, new)
            old = versions.get(row.key, saved)
            wins = new.rank >= old.rank or _is_only_place(store, item_id, source, place.locator)
            winner, loser = (new, old) if wins else (old, new)
            amends = winner.invitation and loser.amendment
            versions[row.key] = winner.amended(loser) if amends else winner
            if wins:
                rows.append(row)
            if saved.invitation and not new.invitation:
                # From now on the calendar alone decides whether the event exists.
                store.db.execute("UPDATE OR REPLACE places SET item = 0 WHERE item = ?", (item_id,))
    return versions, rows


def _is_only_place(store: Store, item_id: int, source: int, locator: str) -> bool:
    query = "SELECT source, locator FROM places WHERE item = ?"
    return store.db.execute(query, (item_id,)).fetchall() == [(source, locator)]


def _held(store: Store, place: Place, ids: dict[int, int]) -> list[int]:
    held = [ids[row.key] for row in place.rows if row.key in ids]
    for event in place.events:
        stored = events.stored(store, event.row.key)
        if stored and (stored[1].invitation or not event.version.invitation):
            held.append(stored[0])
    return held


def _vacate(store: Store, source: int, locators: Sequence[str]) -> tuple[set[int], bool]:
    """Empty these places. Gives the items that they held, and whether they held contacts."""
    parameters = (source, json.dumps(locators))
    had_contacts = store.db.execute(f"DELETE FROM contacts WHERE {_PLACES}", parameters).rowcount
    released = store.values(f"DELETE FROM places WHERE {_PLACES} RETURNING item", *parameters)
    return set(released) - {0}, bool(had_contacts)


def _clear_problems(store: Store, source: int, locators: Sequence[str]) -> None:
    store.db.execute(f"DELETE FROM problems WHERE {_PLACES}", (source, json.dumps(locators)))


def _delete_unheld(store: Store, ids: Iterable[int]) -> None:
    held = "SELECT 1 FROM places WHERE item = ?"
    filing.delete(store, [item_id for item_id in ids if not store.value(held, item_id)])


def remove(store: Store, source: int, locators: Sequence[str]) -> None:
    released, had_contacts = _vacate(store, source, locators)
    _clear_problems(store, source, locators)
    _delete_unheld(store, released)
    if had_contacts:
        people.join_addresses(store)


def would_be_empty(store: Store, source: int, removed: Collection[str]) -> bool:
    """Whether removing these places would take the last of what the source holds."""
    others = "locator NOT IN (SELECT value FROM json_each(?))"
    query = f"SELECT 1 FROM places WHERE source = ? AND {others} LIMIT 1"
    return not store.value(query, source, json.dumps(list(removed))) and held_by(store, source) > 0


def held_by(store: Store, source: int) -> int:
    query = "SELECT count(DISTINCT item) FROM places WHERE source = ? AND item != 0"
    return int(store.value(query, source))


def edit(store: Store, source: int, locator: str, text: str | None, sender: str | None) -> None:
    """Reword the newest message at a place, or with no text retract it."""
    item_id = store.value(
        "SELECT max(items.id) FROM places JOIN items ON items.id = item"
        " LEFT JOIN addresses ON addresses.id = sender"
        f" WHERE {_PLACE} AND coalesce(address = ?, ? IS NULL)",
        *(source, locator, sender, sender),
    )
    if item_id is None:
        return
    if text is None:
        # An archive that is read again still holds the original.
        store.db.execute(
            "INSERT OR IGNORE INTO forgotten SELECT key FROM items WHERE id = ?", (item_id,)
        )
        filing.delete(store, [item_id])
    else:
        filing.reword(store, item_id, text)
