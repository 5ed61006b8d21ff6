"""The sittings that share a UID, and when they take place."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime, timedelta, tzinfo
from functools import cached_property
from typing import Any

import icalendar
import recurring_ical_events

from prebrief.api import Occurrence
from prebrief_plugins.formats.calendar.sittings import Sitting
from prebrief_plugins.formats.calendar.times import instant, like

# Bounds are stored, and must still hold when the owner has moved to another zone.
_MARGIN = timedelta(days=2)


class Series:
    def __init__(self, uid: str, sittings: list[Sitting], zone: tzinfo) -> None:
        self.uid = uid
        self._zone = zone
        by_age = sorted(sittings, key=lambda sitting: (sitting.revision, sitting.cancelled))
        self.main = next((each for each in reversed(by_age) if each.replaces is None), None)
        exceptions: dict[datetime, Sitting] = {}
        for sitting in by_age:
            if (replaces := self._replaced_by(sitting)) is not None:
                exceptions[instant(replaces, zone)] = replace(sitting, replaces=replaces)
        self._sittings = [*([self.main] if self.main else []), *exceptions.values()]

    def _replaced_by(self, sitting: Sitting) -> date | None:
        if self.main is None:
            return sitting.replaces
        if sitting.replaces is not None:
            return like(self.main.start, sitting.replaces)
        # Not an older version, but another event, from a program that reuses its UIDs.
        if sitting.revision == self.main.revision and sitting.start != self.main.start:
            return like(self.main.start, sitting.start)
        return None

    @property
    def face(self) -> Sitting:
        """The sitting that stands for them all."""
        return self._sittings[0]

    @property
    def revision(self) -> tuple[int, int]:
        """It grows when any one sitting changes. A cancellation wins over its equal."""
        changed = max(each.revision[1] for each in self._sittings)
        return self.face.revision[0], changed + self.face.cancelled

    @property
    def earliest(self) -> datetime:
        starts = [each.start for each in self._sittings]
        starts += [when for each in self._sittings for when, _ in each.added]
        return min(instant(when, self._zone) for when in starts) - self._reach

    @property
    def latest(self) -> datetime | None:
        starts = [each.start for each in self._sittings]
        starts += [when for each in self._sittings for when, _ in each.added]
        for rule in self.face.rules:
            if rule.last is None:
                return None
            starts.append(rule.last)
        lengths = [each.end - each.start for each in self._sittings]
        lengths += [length for _, length in self.face.added if length]
        return max(instant(when, self._zone) for when in starts) + max(lengths) + self._reach

    @property
    def _reach(self) -> timedelta:
        """How far from where its rule puts it a sitting may start."""
        moves = [
            abs(instant(each.start, self._zone) - instant(each.replaces, self._zone))
            for each in self._sittings
            if each.replaces and each.and_future
        ]
        return _MARGIN + max(moves, default=timedelta())

    def between(self, start: datetime, end: datetime) -> Iterator[Occurrence]:
        if self.main and self.main.cancelled:
            return
        for found in self._query.between(start - _MARGIN, end + _MARGIN):
            sitting = self._sittings[int(found["X-SITTING"])]
            each = self._occurrence(sitting, found["DTSTART"].dt, found["DTEND"].dt)
            overlaps = each.start < end and (each.end > start or each.start >= start)
            if overlaps and not sitting.cancelled:
                yield each

    def _occurrence(self, sitting: Sitting, start: date, end: date) -> Occurrence:
        details = sitting.details
        return Occurrence(
            uid=self.uid,
            start=instant(start, self._zone).astimezone(self._zone),
            end=instant(end, self._zone).astimezone(self._zone),
            all_day=not isinstance(start, datetime),
            recurring=bool(sitting.rules or sitting.added or sitting.replaces),
            title=details.title or self.face.details.title,
            description=details.description,
            location=details.location,
            link=details.link,
            organizer=details.organizer,
            attendees=details.attendees,
        )

    @cached_property
    def _query(self) -> Any:
        calendar = icalendar.Calendar()
        for number, sitting in enumerate(self._sittings):
            calendar.add_component(_times_of(sitting, number))
        return recurring_ical_events.of(calendar)


def _times_of(sitting: Sitting, number: int) -> icalendar.Event:
    event = icalendar.Event({"UID": "series", "X-SITTING": str(number)})
    event.add("DTSTART", sitting.start)
    event.add("DTEND", sitting.end)
    if sitting.replaces:
        event.add("RECURRENCE-ID", sitting.replaces)
        if sitting.and_future:
            event["RECURRENCE-ID"].params["RANGE"] = "THISANDFUTURE"
        return event
    for rule in sitting.rules:
        event.add("RRULE", icalendar.vRecur.from_ical(rule.written))
    for when, length in sitting.added:
        event.add("RDATE", [(when, length) if length else when])
    for when in sitting.excluded:
        event.add("EXDATE", [like(sitting.start, when)])
    return event
