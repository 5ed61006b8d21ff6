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


@dataclass(frozen=True, slots=True)
class Mute:
    kind: MuteKind
    target: str = ""
    until: datetime | None = None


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
    return {each.target for each in mutes(store, now) if each.kind is kind}


def remove(store: Store, ids: list[int]) -> set[MarkKind]:
    """Gives the kinds that they were."""
    query = "DELETE FROM marks WHERE id = ? RETURNING kind"
    return {MarkKind(kind) for each in ids for kind in store.values(query, each)}


def unmute(store: Store, kind: MuteKind, target: str) -> None:
    store.db.execute("DELETE FROM mutes WHERE kind = ? AND target = ?", (kind.value, target))


def mutes(store: Store, now: datetime) -> list[Mute]:
    query = "SELECT kind, target, until FROM mutes WHERE until IS NULL OR until > ? ORDER BY id"
    rows = store.db.execute(query, (seconds(now),))
    return [Mute(MuteKind(kind), target, until and moment(until)) for kind, target, until in rows]
