"""Finding the messages that may have left something open, and those that may have settled it."""

import json
from collections.abc import Iterable
from datetime import date, datetime

from prebrief.model import Address, StoredItem
from prebrief.store import people
from prebrief.store.connection import Store
from prebrief.store.rows import room_topic
from prebrief.store.times import first_id

ROOM_SAMPLE = 200
_AMONG = "(SELECT value FROM json_each(?))"


def asking(store: Store, among: Iterable[int], limit: int) -> list[int]:
    """The newest of these messages in which a person asks or promises something."""
    return store.values(
        f"SELECT id FROM items WHERE id IN {_AMONG} AND origin IN ('person', 'list') AND EXISTS"
        " (SELECT 1 FROM actions WHERE item = id AND actions.kind != 'information_delivery')"
        " ORDER BY id DESC LIMIT ?",
        *(json.dumps(list(among)), limit),
    )


def skimmed(store: Store, among: Iterable[int]) -> list[int]:
    """Those of these messages that only the quick model has read."""
    return store.values(
        f"SELECT id FROM items CROSS JOIN analyses ON item = id WHERE id IN {_AMONG}"
        " AND NOT thorough AND kind IN ('mail', 'chat')",
        json.dumps(list(among)),
    )


def due_since(store: Store, day: date, *, before: datetime, limit: int) -> list[int]:
    """The messages with the nearest deadlines from `day` on."""
    query = "SELECT item FROM actions WHERE due >= ? AND +item < ? ORDER BY due LIMIT ?"
    return store.values(query, day.isoformat(), first_id(before), limit)


def answering(store: Store, ids: Iterable[int], *, before: datetime) -> list[int]:
    """The replies to these chat messages."""
    return store.values(
        "SELECT answers.item FROM items CROSS JOIN answers ON answers.name = items.name"
        f" WHERE id IN {_AMONG} AND kind = 'chat' AND answers.item < ?",
        *(json.dumps(list(ids)), first_id(before)),
    )


def in_rooms(store: Store, ids: Iterable[int]) -> list[int]:
    """Those of these chat messages that were not said one to one."""
    query = f"SELECT id FROM items WHERE id IN {_AMONG} AND to_addresses = '[]'"
    return store.values(query, json.dumps(list(ids)))


def preceding(store: Store, ids: Iterable[int], limit: int) -> list[int]:
    """The messages that come just before these in their threads."""
    return store.values(
        "SELECT earlier.id FROM items CROSS JOIN items AS earlier ON earlier.id IN"
        " (SELECT id FROM items AS other WHERE thread = items.thread AND id < items.id"
        f" ORDER BY id DESC LIMIT ?) WHERE items.id IN {_AMONG}",
        *(limit, json.dumps(list(ids))),
    )


def following(store: Store, item: StoredItem, *, before: datetime, limit: int) -> list[int]:
    """The next messages in an item's thread and, for chat, in its room."""
    query = "SELECT id FROM items WHERE {} = ? AND id > ? AND id < ? ORDER BY id LIMIT ?"
    bounds = (item.id, first_id(before), limit)
    found = store.values(query.format("thread"), item.thread, *bounds)
    if item.room:
        found += store.values(query.format("topic"), room_topic(item.room), *bounds)
    return found


def speakers(store: Store, room: str, *, before: datetime) -> list[Address]:
    """Who has lately written in a room, the latest first."""
    query = "SELECT sender FROM items WHERE topic = ? AND id < ? ORDER BY id DESC LIMIT ?"
    ids = dict.fromkeys(store.values(query, room_topic(room), first_id(before), ROOM_SAMPLE))
    known = people.by_id(store, ids)
    return [known[each] for each in ids if each in known]


def contacts_named(store: Store, name: str) -> list[Address]:
    """The addresses of the people in the address book whose name starts like this."""
    query = (
        f"SELECT {people.ADDRESS_COLUMNS} FROM addresses"
        " WHERE person > 0 AND instr(lower(contact_name), lower(?)) = 1"
    )
    return [Address(*row) for row in store.db.execute(query, (name,))]
