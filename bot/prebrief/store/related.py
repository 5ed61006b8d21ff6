"""Bounded look-ups for briefs. Each reads an index in date order and stops at a limit."""

import json
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from prebrief.model import Address, Kind
from prebrief.store.connection import Store
from prebrief.store.index import Facet, facet, phrase
from prebrief.store.times import first_id

SUBJECT, OWN_WORDS, ANY_WORDS = "subject", "subject own", "subject own rest"
WORDS_AND_SENDER = "subject own rest byline"
_AMONG = "(SELECT value FROM json_each(?))"


def saying(words: Iterable[str], columns: str = OWN_WORDS) -> str:
    """A query for the items that hold any of these words or phrases."""
    return f"{{{columns}}}: ({' OR '.join(map(phrase, words))})"


def involving(
    addresses: Iterable[Address], roles: Sequence[Facet] = (Facet.FROM, Facet.TO, Facet.CC)
) -> str:
    """A query for the items that have one of these addresses in one of these roles."""
    words = [f'"{facet(role, address.id)}"' for address in addresses for role in roles]
    return f"({' OR '.join(words)})"


def written_by(addresses: Iterable[Address]) -> str:
    return involving(addresses, [Facet.FROM])


def of_kind(kind: Kind) -> str:
    return f'"{facet(Facet.KIND, kind.value)}"'


def latest(
    store: Store, query: str, *, before: datetime, limit: int, since: datetime | None = None
) -> list[int]:
    """The ids of the newest matches, newest first. Concealed items are among them."""
    return _ids(
        store,
        "SELECT rowid FROM search WHERE search MATCH ? AND rowid >= ? AND rowid < ?"
        " ORDER BY rowid DESC LIMIT ?",
        *(query, first_id(since) if since else 0, first_id(before), limit),
    )


def earliest(store: Store, query: str, *, after: int, before: datetime, limit: int) -> list[int]:
    """The ids of the first matches that follow an item."""
    return store.values(
        "SELECT rowid FROM search WHERE search MATCH ? AND rowid > ? AND rowid < ?"
        " ORDER BY rowid LIMIT ?",
        *(query, after, first_id(before), limit),
    )


def _ids(store: Store, query: str, *parameters: object) -> list[int]:
    # One row of JSON is several times quicker to fetch than a thousand rows of one number.
    ids: list[int] = json.loads(
        store.value(f"SELECT json_group_array(rowid) FROM ({query})", *parameters)
    )
    return ids


def horizon(store: Store, *, before: datetime, limit: int) -> tuple[int, int]:
    """How many items there are, up to `limit` of the newest, and the id of the oldest of those."""
    count, oldest = store.db.execute(
        "SELECT count(*), min(id)"
        " FROM (SELECT id FROM items WHERE id < ? ORDER BY id DESC LIMIT ?)",
        (first_id(before), limit),
    ).fetchone()
    return count, oldest or 0


def ids_of(store: Store, keys: Iterable[int]) -> list[int]:
    return store.values(f"SELECT id FROM items WHERE key IN {_AMONG}", json.dumps(list(keys)))


class Outline(NamedTuple):
    """What ranking needs of an item. It is far quicker to read than the item."""

    id: int
    key: int
    kind: str
    origin: str
    thread: int
    sender: int | None
    room: str
    encrypted: bool


def outlines(store: Store, ids: Iterable[int]) -> list[Outline]:
    rows = store.db.execute(
        "SELECT id, key, kind, origin, thread, sender, room, encrypted"
        f" FROM main.items WHERE id IN {_AMONG}",
        (json.dumps(list(ids)),),
    )
    return list(map(Outline._make, rows))
