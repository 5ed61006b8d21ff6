"""One VEVENT: a meeting, the pattern of a series, or an exception to it."""

from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta

from prebrief_plugins.formats.calendar.blocks import Block, Property
from prebrief_plugins.formats.calendar.details import CALL_PROPERTIES, Details, details_of
from prebrief_plugins.formats.calendar.rules import Rule, read_rules
from prebrief_plugins.formats.calendar.times import duration, instant, like, moment, zone_of
from prebrief_plugins.formats.calendar.zones import Zones

_ALL_DAY = "X-MICROSOFT-CDO-ALLDAYEVENT"
TIME_PROPERTIES = ("DTSTART", "DTEND", "RECURRENCE-ID", "RDATE", "EXDATE")
PROPERTIES = frozenset(
    {
        *TIME_PROPERTIES,
        *CALL_PROPERTIES,
        _ALL_DAY,
        *("UID", "SEQUENCE", "DTSTAMP", "LAST-MODIFIED", "STATUS", "DURATION", "RRULE"),
        *("SUMMARY", "DESCRIPTION", "LOCATION", "URL", "ORGANIZER", "ATTENDEE"),
    }
)
"""All that is read of an event, and so all that is stored."""


@dataclass
class Sitting:
    details: Details
    revision: tuple[int, int]
    cancelled: bool
    start: date
    end: date
    replaces: date | None = None
    and_future: bool = False
    rules: list[Rule] = field(default_factory=list)
    added: list[tuple[date, timedelta | None]] = field(default_factory=list)
    excluded: list[date] = field(default_factory=list)


def read_sitting(event: Block, zones: Zones, today: date) -> Sitting:
    """`today` is when the event was fetched, from which the cost of its rules is judged."""
    replaces = next(iter(event.all("RECURRENCE-ID")), None)
    start = _time([*event.all("DTSTART"), *event.all("RECURRENCE-ID")][0], zones)
    start, end = _span(event, start, zones)
    sitting = Sitting(
        details=details_of(event),
        revision=_revision(event),
        cancelled=event.text("STATUS").upper() in ("CANCELLED", "CANCELED"),
        start=start,
        end=end,
    )
    if replaces:
        sitting.replaces = _time(replaces, zones, start)
        sitting.and_future = replaces.parameters.get("RANGE", "").upper() == "THISANDFUTURE"
        return sitting
    rules = {rule.value for rule in event.all("RRULE")}
    sitting.rules = read_rules(rules, start, zones.default, today)
    sitting.excluded = [_time(line, zones, start) for line in _each(event, "EXDATE")]
    sitting.added = [_added(line, zones, start) for line in _each(event, "RDATE")]
    return sitting


def _time(line: Property, zones: Zones, start: date | None = None) -> date:
    """A time that names no zone is in the zone of its event's `start`."""
    default = (start.tzinfo if isinstance(start, datetime) else None) or zones.default
    zone = zone_of(line, zones, default)
    when = moment(line.value, zone)
    if not isinstance(when, datetime):
        return when
    if line.parameters.get("VALUE", "").upper() == "DATE" and line.value.endswith("T000000"):
        return when.date()
    # Google writes times in UTC that repeat by the clock of the calendar's zone.
    return when.astimezone(zones.calendars) if when.tzinfo is UTC and zones.calendars else when


def _span(event: Block, start: date, zones: Zones) -> tuple[date, date]:
    end = start
    if ends := event.all("DTEND"):
        end = _time(ends[0], zones, start)
    elif length := event.text("DURATION"):
        if duration(length) % timedelta(days=1):
            start = instant(start, zones.default)
        end = start + duration(length)
    if isinstance(start, datetime) and _flagged_all_day(event, start):
        start = start.date()
    if isinstance(start, datetime):
        return start, max(start, instant(end, start.tzinfo or UTC).astimezone(start.tzinfo))
    return start, max(like(start, end), start + timedelta(days=1))


def _flagged_all_day(event: Block, start: datetime) -> bool:
    """Exchange's invitations give midnights in the organizer's zone, and say so beside them."""
    return event.text(_ALL_DAY).upper() == "TRUE" and start.time() == time()


def _each(event: Block, name: str) -> list[Property]:
    return [
        Property(value.strip(), line.parameters)
        for line in event.all(name)
        for value in line.value.split(",")
        if value.strip()
    ]


def _added(line: Property, zones: Zones, start: date) -> tuple[date, timedelta | None]:
    """An extra date, with its length if it has one of its own."""
    first, _, rest = line.value.partition("/")
    when = like(start, _time(line._replace(value=first), zones, start))
    if not rest or not isinstance(when, datetime):
        return when, None
    if "P" in rest.upper():
        return when, abs(duration(rest))
    return when, abs(like(when, _time(line._replace(value=rest), zones, start)) - when)


def _revision(event: Block) -> tuple[int, int]:
    sequence = changed = 0
    with suppress(ValueError):
        sequence = min(max(int(event.text("SEQUENCE")), 0), 2**62)
    with suppress(ValueError):
        stamp = moment(event.text("LAST-MODIFIED") or event.text("DTSTAMP"), UTC)
        changed = int(instant(stamp, UTC).timestamp())
    return sequence, changed
