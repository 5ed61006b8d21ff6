"""iCalendar files, feeds and invitations."""

from collections.abc import Iterator
from datetime import datetime, tzinfo

from prebrief.api import Event, Occurrence, Unreadable
from prebrief.api.formats import Blob, Format


class Calendar(Format):
    suffixes = (".ics", ".ical", ".icalendar")

    def recognises(self, head: bytes) -> bool:
        return b"BEGIN:VCALENDAR" in head[:32].upper()

    def parse(self, blob: Blob, zone: tzinfo) -> Iterator[Event | Unreadable]:
        from prebrief_plugins.formats.calendar.events import events_in

        return events_in(blob, zone)

    def occurrences(
        self, definition: str, start: datetime, end: datetime, zone: tzinfo
    ) -> Iterator[Occurrence]:
        from prebrief_plugins.formats.calendar.events import occurrences_of

        return occurrences_of(definition, start, end, zone)
