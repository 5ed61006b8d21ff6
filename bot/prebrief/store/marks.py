"""What the owner has said about items, and what they have silenced."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from prebrief.replies import Ref
from prebrief.store.connection import Store
from prebrief.store.times import moment, seconds


class MarkKind(StrEnum):
    DONE = "done"
    SNOOZED = "snoozed"
    NOT_A_REQUEST = "not a request"
    UNRELATED = "unrelated"
    OPENED = "opened"


@dataclass(frozen=True, slots=True)
class Mark:
    id: int
    kind: MarkKind
    item_key: int
    part: int
    meeting: str
    made: datetime
    until: datetime | None


class MuteKind(StrEnum):
    """What a mute's target is."""

    SERIES = "series"  # an event's UID
    SENDER = "sender"  # an address, which stands for all of that person's
    ROOM = "room"
    ACTIVITY = "activity"  # its id
    EVERYTHING = "everything"  # a pause; the target is empty


def add(
    store: Store, kind: MarkKind, ref: Ref, now: datetime, until: datetime | None = None
) -> int:
    row = (kind.value, ref.key, ref.part, ref.meeting, seconds(now), until and seconds(until))
    added = store.db.execute("INSERT INTO marks VALUES (NULL, ?, ?, ?, ?, ?, ?)", row)
    return added.lastrowid or 0


def of_kinds(store: Store, *kinds: MarkKind) -> list[Mark]:
    """Oldest first."""
    query = f"SELECT * FROM marks WHERE kind IN ({', '.join('?' * len(kinds))}) ORDER BY id"
    return [
        Mark(mark_id, MarkKind(kind), key, part, meeting, moment(made), until and moment(until))
        for mark_id, kind, key, part, meeting, made, until in store.db.execute(query, kinds)
    ]


def mute(store: Store, kind: MuteKind, target: str, until: datetime | None = None) -> None:
    row = (kind.value, target, until and seconds(until))
    store.db.execute("INSERT OR REPLACE INTO mutes VALUES (NULL, ?, ?, ?)", row)


def muted(store: Store, kind: MuteKind, now: datetime) -> set[str]:
    query = "SELECT target FROM mutes WHERE kind = ? AND (until IS NULL OR until > ?)"
    return set(store.values(query, kind.value, seconds(now)))
