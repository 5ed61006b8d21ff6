"""Events, and the occurrences that have been worked out for them."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from datetime import datetime, tzinfo
from typing import Any, NamedTuple

from prebrief.model import Attendee, Event, Kind, Occurrence, Party
from prebrief.store.connection import Store
from prebrief.store.rows import Row, key_of, storable
from prebrief.store.times import moment, seconds


class Version(NamedTuple):
    """One account of an event."""

    invitation: bool
    amendment: bool
    sequence: int
    changed: int
    earliest: int
    latest: int | None
    format: str
    definition: str

    @classmethod
    def of(cls, event: Event) -> Version:
        span = (seconds(event.earliest), seconds(event.latest) if event.latest else None)
        kind = (event.invitation, event.amendment)
        return cls(*kind, *event.revision, *span, event.format, storable(event.definition))

    @property
    def rank(self) -> tuple[bool, bool, int, int]:
        return not self.invitation, not self.amendment, self.sequence, self.changed

    def amended(self, other: Version) -> Version:
        if other.definition in self.definition:
            return self
        return self._replace(
            earliest=min(self.earliest, other.earliest),
            latest=self.latest and other.latest and max(self.latest, other.latest),
            definition=self.definition + other.definition,
        )


class EventRow(NamedTuple):
    row: Row
    version: Version


class Series(NamedTuple):
    item: int
    format: str
    definition: str


def stored(store: Store, key: int) -> tuple[int, Version] | None:
    """The id and the version of the event with this key."""
    columns = ", ".join(Version._fields)
    query = f"SELECT id, {columns} FROM items JOIN events ON item = id WHERE key = ?"
    found = store.db.execute(query, (key,)).fetchone()
    return (found[0], Version(*found[1:])) if found else None


def put(store: Store, item_id: int, version: Version) -> None:
    changed = "DELETE FROM events WHERE item = ? AND (definition != ? OR invitation != ?)"
    store.db.execute(changed, (item_id, version.definition, version.invitation))
    store.db.execute(
        f"INSERT OR IGNORE INTO events (item, {', '.join(Version._fields)})"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (item_id, *version),
    )


def exist(store: Store) -> bool:
    return bool(store.value("SELECT 1 FROM events"))


def unexpanded(store: Store, start: datetime, end: datetime, zone: tzinfo) -> list[Series]:
    """The events that may occur in the range, and have not been expanded over all of it."""
    rows = store.db.execute(
        "SELECT item, format, definition FROM events"
        " WHERE (latest IS NULL OR latest >= ?1) AND earliest <= ?2 AND (expanded_zone IS NOT ?3"
        " OR expanded_from > max(?1, earliest) OR expanded_to < min(?2, coalesce(latest, ?2)))",
        (seconds(start), seconds(end), str(zone)),
    )
    return [Series(*row) for row in rows]


def save_expansion(
    store: Store,
    series: Series,
    span: tuple[datetime, datetime],
    zone: tzinfo,
    found: Iterable[Occurrence],
) -> None:
    still_current = store.db.execute(
        "UPDATE events SET expanded_from = ?, expanded_to = ?, expanded_zone = ?"
        " WHERE item = ? AND definition = ?",
        (*map(seconds, span), str(zone), series.item, series.definition),
    ).rowcount
    if still_current:
        store.db.execute("DELETE FROM occurrences WHERE event = ?", (series.item,))
        store.db.executemany(
            "INSERT INTO occurrences VALUES (?, ?, ?, ?)",
            [(series.item, seconds(each.start), seconds(each.end), _pack(each)) for each in found],
        )


def occurrences(
    store: Store, start: datetime, end: datetime, zone: tzinfo, uid: str | None = None
) -> list[Occurrence]:
    """The saved occurrences that overlap the range, by start."""
    query = (
        "SELECT starts, ends, details FROM occurrences"
        " WHERE ends >= ?1 AND starts < ?2 AND (ends > ?1 OR starts = ends)"
    )
    parameters = [seconds(start), seconds(end)]
    if uid is not None:
        query += " AND event = (SELECT id FROM items WHERE key = ?3)"
        parameters.append(key_of(Kind.EVENT, uid))
    rows = store.db.execute(f"{query} ORDER BY starts, ends, event", parameters)
    return [_unpack(starts, ends, json.loads(details), zone) for starts, ends, details in rows]


def _pack(occurrence: Occurrence) -> str:
    details = asdict(occurrence)
    del details["start"], details["end"]
    return json.dumps(details)


def _unpack(starts: int, ends: int, details: dict[str, Any], zone: tzinfo) -> Occurrence:
    organizer, attendees = details.pop("organizer"), details.pop("attendees")
    return Occurrence(
        start=moment(starts).astimezone(zone),
        end=moment(ends).astimezone(zone),
        organizer=organizer and Party(**organizer),
        attendees=tuple(Attendee(Party(**each["party"]), each["declined"]) for each in attendees),
        **details,
    )
