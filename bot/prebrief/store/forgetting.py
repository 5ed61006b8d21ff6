"""Deleting a person, a room or an item for good."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from prebrief.errors import StoreError
from prebrief.fingerprints import fingerprint
from prebrief.model import Address, StoredItem
from prebrief.store import filing, items, people
from prebrief.store.connection import Store, explained
from prebrief.store.index import Facet, facet, matching, phrase
from prebrief.store.quotations import quoting
from prebrief.store.rows import name_of

_LISTED = "(SELECT value FROM json_each(?))"


@dataclass(frozen=True, slots=True)
class Forgetting:
    """What to forget: one of these is set."""

    item: StoredItem | None = None
    person: Sequence[Address] = ()
    room: str = ""


def doomed(store: Store, what: Forgetting) -> list[int]:
    """The ids of the items that would go."""
    if what.item:
        attached = "SELECT id FROM items WHERE thread = ? AND kind = 'document' AND parents = ?"
        parents = json.dumps([what.item.source_id])
        return [what.item.id, *store.values(attached, what.item.thread, parents)]
    if what.room:
        return matching(store, facet(Facet.ROOM, what.room))
    # Read as ids alone: a close colleague is on tens of thousands of items.
    theirs = {each.id for each in what.person}
    query = (
        "SELECT id, sender, to_addresses, cc_addresses FROM items"
        f" WHERE id IN {_LISTED} AND kind NOT IN ('event', 'note')"
    )
    rows = store.db.execute(query, (json.dumps(_involving(store, what.person)),))
    return [item_id for item_id, sender, to, cc in rows if sender in theirs or _all(to, cc, theirs)]


def _all(to: str, cc: str, theirs: set[int]) -> bool:
    recipients = {*json.loads(to), *json.loads(cc)}
    return bool(recipients) and recipients <= theirs


def forget(store: Store, what: Forgetting) -> int:
    """Delete it, and what quotes it, and keep it from coming back. Gives the number of items."""
    addresses = {each.id for each in what.person}
    with store.transaction():
        gone = items.get(store, doomed(store, what))
        others = {*_involving(store, what.person), *quoting(store, gone)}
        filing.delete(store, [item.id for item in gone])
        for item_id in sorted(others - {item.id for item in gone}):
            filing.trim(store, item_id, addresses)
        tombstones = [fingerprint(each.address) for each in what.person]
        tombstones += [fingerprint(what.room)] if what.room else []
        for item in gone:
            tombstones += [item.key, name_of(item.room, item.source_id)]
        store.db.executemany("INSERT OR IGNORE INTO forgotten VALUES (?)", zip(tombstones))
        for table in ("marks", "activity_pins"):
            query = f"DELETE FROM {table} WHERE item_key = ?"
            store.db.executemany(query, zip(item.key for item in gone))
        store.db.execute(
            "DELETE FROM activity_titles WHERE activity NOT IN (SELECT id FROM activities)"
        )
        _forget_addresses(store, what.person)
        for table in ("unshown", "undoable"):
            store.db.execute(f"DELETE FROM {table}")
        store.db.execute("INSERT INTO unscrubbed DEFAULT VALUES")
    scrub(store)
    return len(gone)


def _involving(store: Store, person: Sequence[Address]) -> list[int]:
    roles = (Facet.FROM, Facet.TO, Facet.CC)
    terms = [facet(role, each.id) for each in person for role in roles]
    terms += [f"rest: {phrase(each.address)}" for each in person if "@" in each.address]
    return matching(store, " OR ".join(terms)) if terms else []


def _forget_addresses(store: Store, person: Sequence[Address]) -> None:
    for each in person:
        store.db.execute("DELETE FROM addresses WHERE id = ?", (each.id,))
        store.db.execute("DELETE FROM mutes WHERE target = ?", (each.address,))
        store.db.execute(
            "DELETE FROM contacts WHERE instr(addresses, ?)", (json.dumps(each.address),)
        )
    if person:
        people.join_addresses(store)


def scrub(store: Store) -> None:
    """Deleted text lingers in the index, in gaps within pages and in the log, until rewritten."""
    if not (owed := store.value("SELECT max(id) FROM unscrubbed")):
        return
    with store.transaction():
        for table in ("search", "tagged"):
            store.db.execute(f"INSERT INTO {table} ({table}) VALUES ('optimize')")
    with explained(store.path):
        store.db.executescript("PRAGMA temp_store = FILE; VACUUM; PRAGMA temp_store = MEMORY;")
        if store.value("PRAGMA wal_checkpoint(TRUNCATE)"):
            raise StoreError(
                "It is deleted, but another program is reading the store, so its log still has"
                " traces.",
                "The bot removes them within an hour of that program's end.",
            )
    with store.transaction():
        store.db.execute("DELETE FROM unscrubbed WHERE id <= ?", (owed,))
