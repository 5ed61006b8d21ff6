"""Dates and times, as calendar programs write them."""

import re
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from icalendar import vDuration

from prebrief.api import Unreadable
from prebrief_plugins.formats.calendar.blocks import Property
from prebrief_plugins.formats.calendar.zones import Zones

_DAY = re.compile(r"(\d{4}-?\d\d-?\d\d)Z?")


def moment(text: str, zone: tzinfo) -> date:
    """A day, or a time, which is in `zone` unless it says otherwise."""
    text = text.strip().upper()
    if day := _DAY.fullmatch(text):
        return date.fromisoformat(day[1])
    parsed = datetime.fromisoformat(text)
    return parsed if parsed.tzinfo else parsed.replace(tzinfo=zone)


def zone_of(line: Property, zones: Zones, default: tzinfo) -> tzinfo:
    name = line.parameters.get("TZID")
    if name is None or _DAY.fullmatch(line.value) or line.value.endswith("Z"):
        return default
    zone = zones.find(name)
    if zone is None and name:
        raise Unreadable(f"its zone {name[:60]!r} is unknown, and the file does not define it.")
    return zone or default


def duration(text: str) -> timedelta:
    length: timedelta = vDuration.from_ical(text.strip().upper())  # type: ignore[no-untyped-call]
    return length


def instant(when: date, zone: tzinfo) -> datetime:
    """A day begins at midnight in `zone`."""
    return when if isinstance(when, datetime) else datetime.combine(when, time(), zone)


def like(start: date, when: date) -> date:
    """`when` in the form of the series' `start`, since programs mix days with times."""
    if isinstance(start, datetime):
        if isinstance(when, datetime):
            return when.astimezone(start.tzinfo)
        return datetime.combine(when, start.timetz())
    if not isinstance(when, datetime):
        return when
    # A time in UTC stands for a midnight somewhere else: the nearest one.
    return (when + timedelta(hours=12) if when.tzinfo is UTC else when).date()
