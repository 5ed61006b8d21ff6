"""Finding people and rooms by what the owner calls them."""

import re

from prebrief.model import Address, bare_address
from prebrief.store import people
from prebrief.store.connection import Store
from prebrief.text.folding import folded

_WORD = re.compile(r"[^\W_]+")


def people_called(store: Store, typed: str) -> list[Address]:
    """Every address of the people who fit best: by address, by whole words, or by their starts."""
    wanted = folded(bare_address(typed))
    if wanted in ("me", "myself"):
        return people.owner(store)
    if "@" in wanted and (exact := people.by_address(store, [bare_address(typed)])):
        return people.addresses_of(store, [each.person for each in exact.values()])
    words = _WORD.findall(wanted)
    if not words:
        return []
    # SQLite cannot ignore accents, so every name that has any is looked at here.
    rows = store.db.execute(
        f"SELECT {people.ADDRESS_COLUMNS} FROM addresses WHERE address LIKE ?1 OR name LIKE ?1"
        " OR contact_name IS NOT NULL OR length(name) != length(CAST(name AS BLOB))",
        (f"%{max(words, key=len)}%",),
    )
    fits = [(_fit(wanted, words, address, name), person) for _, address, name, person in rows]
    best = max((fit for fit, _ in fits), default=0)
    return people.addresses_of(store, {person for fit, person in fits if fit and fit == best})


def _fit(wanted: str, words: list[str], address: str, name: str) -> int:
    if wanted == address:
        return 4
    if "@" in wanted.strip("@"):
        return 3 * address.startswith(wanted)
    if ("@" in wanted or "." in wanted.strip(".")) and _is_part(wanted, address):
        return 3
    own = _WORD.findall(folded(f"{name} {address.partition('@')[0] or address}"))
    if all(word in own for word in words):
        return 2
    own += _WORD.findall(address)
    return all(any(each.startswith(word) for each in own) for word in words)


def _is_part(wanted: str, address: str) -> bool:
    """Such as a domain, or what comes before it."""
    before, found, _ = address.partition(wanted)
    return bool(found) and not (before[-1:].isalnum() and wanted[0].isalnum())


def rooms_called(store: Store, typed: str) -> list[str]:
    wanted = typed.casefold().lstrip("#")
    rooms = [room for room in _rooms(store) if wanted in room.casefold()]
    return [room for room in rooms if wanted in _room_names(room)] or rooms


def _room_names(room: str) -> tuple[str, str]:
    """With and without its server."""
    name = room.casefold().lstrip("#")
    return name, re.split("[@:]", name)[0]


def _rooms(store: Store) -> list[str]:
    # Steps from one room to the next in the index, never reading the messages between.
    following = "SELECT min(room) FROM items WHERE kind = 'chat' AND room > {}"
    return store.values(
        f"WITH RECURSIVE rooms (name) AS ({following.format(repr(''))} UNION ALL"
        f" SELECT ({following.format('rooms.name')}) FROM rooms WHERE name IS NOT NULL)"
        " SELECT name FROM rooms WHERE name IS NOT NULL"
    )
