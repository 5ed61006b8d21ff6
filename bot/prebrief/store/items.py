"""Reading items."""

import json
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any

from prebrief.model import Kind, Origin, StoredItem
from prebrief.store import people
from prebrief.store.connection import Store
from prebrief.store.rows import name_of, room_topic
from prebrief.store.times import first_id, moment

PAGE = 500
_KINDS = {kind.value: kind for kind in Kind}
_ORIGINS = {origin.value: origin for origin in Origin}


def get(store: Store, ids: Iterable[int]) -> list[StoredItem]:
    """The items with these ids, in the order given. Any that are gone are left out."""
    rows = store.db.execute(
        "SELECT sender, to_addresses, cc_addresses, items.id, items.key, kind, source_id, date,"
        " subject, own, room, thread, parents, origin, encrypted, link, attachments"
        " FROM json_each(?) AS wanted CROSS JOIN items ON items.id = wanted.value"
        " CROSS JOIN texts ON item = items.id",
        (json.dumps(list(ids)),),
    ).fetchall()
    parties = [(row[0], _array(row[1]), _array(row[2])) for row in rows]
    known = people.by_id(store, {each for sender, to, cc in parties for each in (sender, *to, *cc)})
    found = []
    for (sender, to, cc), row in zip(parties, rows, strict=True):
        item_id, key, kind, source_id, date, subject, own, room, thread = row[3:12]
        parents, origin, encrypted, link, attachments = row[12:]
        found.append(
            StoredItem(
                id=item_id,
                key=key,
                kind=_KINDS[kind],
                source_id=source_id,
                date=moment(date),
                subject=subject,
                own_text=own,
                sender=known.get(sender),
                to=tuple([known[each] for each in to if each in known]),
                cc=tuple([known[each] for each in cc if each in known]),
                room=room,
                thread=thread,
                parents=tuple(_array(parents)),
                origin=_ORIGINS[origin],
                encrypted=bool(encrypted),
                link=link,
                attachments=tuple(_array(attachments)),
            )
        )
    return found


def _array(text: str) -> list[Any]:
    return [] if text == "[]" else list(json.loads(text))


def by_key(store: Store, key: int) -> StoredItem | None:
    return next(iter(get(store, store.values("SELECT id FROM items WHERE key = ?", key))), None)


def rest_of(store: Store, item_id: int) -> str:
    """What an item holds besides its own text: quotations, forwards and signature."""
    return store.value("SELECT rest FROM texts WHERE item = ?", item_id) or ""


def rests_of(store: Store, ids: Iterable[int], length: int) -> dict[int, str]:
    """The start of `rest_of` each item."""
    query = (
        "SELECT value, coalesce(substr(rest, 1, ?), '')"
        " FROM json_each(?) LEFT JOIN texts ON item = value"
    )
    return dict(store.db.execute(query, (length, json.dumps(list(ids)))))


def parent_of(store: Store, item: StoredItem) -> StoredItem | None:
    """The message that `item` answers or is attached to, if it names one that is here."""
    if not item.parents:
        return None
    name = name_of(item.room, item.parents[-1])
    query = "SELECT id FROM items WHERE name = ?1 AND id != ?2 ORDER BY abs(id - ?2) LIMIT 1"
    return next(iter(get(store, store.values(query, name, item.id))), None)


def in_thread(store: Store, thread: int, *, before: datetime, limit: int) -> list[StoredItem]:
    """The latest items of a thread, oldest first."""
    query = "SELECT id FROM items WHERE thread = ? AND id < ? ORDER BY id DESC LIMIT ?"
    return get(store, reversed(store.values(query, thread, first_id(before), limit)))


def in_room(store: Store, room: str, *, before: datetime, limit: int) -> list[StoredItem]:
    """The latest items of a room, oldest first."""
    query = "SELECT id FROM items WHERE topic = ? AND id < ? ORDER BY id DESC LIMIT ?"
    return get(store, reversed(store.values(query, room_topic(room), first_id(before), limit)))


def pages(store: Store) -> Iterator[list[StoredItem]]:
    """Every item, oldest first, a few hundred at a time."""
    last = 0
    while ids := store.values("SELECT id FROM items WHERE id > ? ORDER BY id LIMIT ?", last, PAGE):
        yield get(store, ids)
        last = ids[-1]


def expired(store: Store, before: datetime, limit: int) -> list[int]:
    """Messages older than that. Files and events mirror their source, and notes are the owner's."""
    query = (
        "SELECT id FROM items WHERE id < ?"
        " AND (kind IN ('mail', 'chat') OR (kind = 'document' AND parents != '[]')) LIMIT ?"
    )
    return store.values(query, first_id(before), limit)


def count(store: Store) -> int:
    return int(store.value("SELECT count(*) FROM items"))
