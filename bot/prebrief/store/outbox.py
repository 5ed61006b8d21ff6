"""What has been said on each chat, and the notices that are still to be."""

from datetime import datetime, timedelta
from enum import Enum, auto

from prebrief.fingerprints import fingerprint
from prebrief.store.connection import Store
from prebrief.store.times import seconds

NOTICES_LAST = timedelta(days=7)
"""A notice that no chat took within this time is no longer news."""
DELIVERIES_LAST = timedelta(days=60)


class Delivery(Enum):
    UNSENT = auto()
    ATTEMPTED = auto()  # It may or may not have got through.
    CONFIRMED = auto()


def message_key(*parts: str) -> str:
    return f"{fingerprint(*parts) % (1 << 64):016x}"


def delivery(store: Store, chat: str, key: str) -> Delivery:
    confirmed = store.value(
        "SELECT confirmed FROM deliveries WHERE chat = ? AND key = ?", chat, key
    )
    if confirmed is None:
        return Delivery.UNSENT
    return Delivery.CONFIRMED if confirmed else Delivery.ATTEMPTED


def record(store: Store, chat: str, key: str, state: Delivery, now: datetime) -> None:
    row = (chat, key, state is Delivery.CONFIRMED, seconds(now))
    store.db.execute("INSERT OR REPLACE INTO deliveries VALUES (?, ?, ?, ?)", row)


def post(store: Store, text: str, now: datetime, *, occasion: str = "") -> None:
    """Have the owner told something, once for each occasion or, with none, once for each text."""
    row = (message_key("notice", occasion or text), text, seconds(now))
    store.db.execute("INSERT OR IGNORE INTO notices VALUES (?, ?, ?)", row)


def withdraw(store: Store, occasion: str) -> None:
    """A notice is no longer true, so the chats that have not had it never will."""
    store.db.execute("DELETE FROM notices WHERE key = ?", (message_key("notice", occasion),))


def untold(store: Store, chat: str, now: datetime) -> list[tuple[str, str]]:
    """The key and text of each notice that this chat has not confirmed."""
    return store.db.execute(
        "SELECT key, text FROM notices WHERE posted > ? AND key NOT IN"
        " (SELECT key FROM deliveries WHERE chat = ? AND confirmed) ORDER BY rowid",
        (seconds(now - NOTICES_LAST), chat),
    ).fetchall()


def prune(store: Store, now: datetime) -> None:
    store.db.execute(
        "DELETE FROM deliveries WHERE attempted < ?", (seconds(now - DELIVERIES_LAST),)
    )
