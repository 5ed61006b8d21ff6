"""From a calendar to events that can be stored, and from a stored one back to its series."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator
from datetime import date, datetime, tzinfo

from prebrief.api import Event, Item, Kind, Occurrence, Unreadable
from prebrief.api.formats import Blob
from prebrief_plugins.formats.calendar.blocks import Block, calendars_in, calendars_of
from prebrief_plugins.formats.calendar.series import Series
from prebrief_plugins.formats.calendar.sittings import PROPERTIES, TIME_PROPERTIES, read_sitting
from prebrief_plugins.formats.calendar.times import instant
from prebrief_plugins.formats.calendar.zones import Zones

# What guests send back. It repeats the event, but does not change it.
_ANSWERS = ("REPLY", "COUNTER", "DECLINECOUNTER", "REFRESH")
# In a mail, anything else is a calendar to look at, such as a colleague's.
_INVITATIONS = ("REQUEST", "CANCEL")
_FAULTS = (Unreadable, ValueError, LookupError, TypeError, OverflowError)


def events_in(blob: Blob, zone: tzinfo) -> Iterator[Event | Unreadable]:
    for calendar in calendars_in(blob.data):
        method = calendar.text("METHOD").upper()
        if method in _ANSWERS or (blob.within and method not in _INVITATIONS):
            continue
        zones = Zones(calendar, zone)
        by_uid: defaultdict[str, dict[int, Block]] = defaultdict(dict)
        for number, event in enumerate(calendar.walk("VEVENT"), 1):
            event = _completed(event.only(PROPERTIES), method, blob.date)
            by_uid[event.text("UID")][number] = event
        header = calendar.only(frozenset({"X-WR-TIMEZONE"}))
        for uid, events in by_uid.items():
            yield from _event(uid, events, header, zones, blob)
        if not calendar.closed:
            yield Unreadable("The calendar is cut short.", "Export or download it again.")


def occurrences_of(
    definition: str, start: datetime, end: datetime, zone: tzinfo
) -> Iterator[Occurrence]:
    try:
        yield from _stored_series(definition, zone).between(start, end)
    except _FAULTS:
        raise Unreadable("Its dates cannot be worked out for that range.") from None


def _stored_series(definition: str, zone: tzinfo) -> Series:
    uid, sittings = "", []
    for calendar in calendars_of(definition):
        zones = Zones(calendar, zone)
        for event in calendar.walk("VEVENT"):
            uid = event.text("UID")
            sittings.append(read_sitting(event, zones, date.min))  # its cost was judged already
    return Series(uid, sittings, zone)


def _completed(event: Block, method: str, received: datetime) -> Block:
    """With what it leaves unsaid, so that it can be read apart from its calendar."""
    if not event.text("UID"):
        marks = "\n".join(event.text(name) for name in ("DTSTART", "SUMMARY", "LOCATION"))
        event.lines.append(("UID", f"UID:{hashlib.sha256(marks.encode()).hexdigest()[:32]}"))
    if method == "CANCEL":
        event.lines.insert(0, ("STATUS", "STATUS:CANCELLED"))
        if not event.text("DTSTART") and not event.text("RECURRENCE-ID"):
            event.lines.append(("DTSTART", f"DTSTART:{received:%Y%m%d}"))
    return event


def _event(
    uid: str, events: dict[int, Block], header: Block, zones: Zones, blob: Blob
) -> Iterator[Event | Unreadable]:
    sittings, kept = [], []
    for number, event in events.items():
        try:
            sittings.append(read_sitting(event, zones, blob.date.date()))
            kept.append(event)
        except _FAULTS as fault:
            yield _left_out(number, uid, fault)
    if not sittings:
        return
    try:
        series = Series(uid, sittings, zones.owners)
        yield _record(series, _definition(header, kept, zones), zones.owners, blob.within)
    except _FAULTS as fault:
        yield _left_out(min(events), uid, fault)


def _left_out(number: int, uid: str, fault: Exception) -> Unreadable:
    cause = fault.cause if isinstance(fault, Unreadable) else "its dates cannot be read."
    return Unreadable(
        f"Event {number} (UID {uid[:60]!r}) is left out: {cause}",
        "Mend or delete it in the calendar.",
    )


def _definition(header: Block, events: list[Block], zones: Zones) -> str:
    names = {
        line.parameters["TZID"]
        for event in events
        for name in TIME_PROPERTIES
        for line in event.all(name)
        if "TZID" in line.parameters
    }
    names.update(line.value for line in header.all("X-WR-TIMEZONE"))
    lines = [("VERSION", "VERSION:2.0"), ("PRODID", "PRODID:prebrief"), *header.lines]
    calendar = Block(header.name, lines, [*zones.needed_for(names), *events])
    return "".join(f"{line}\r\n" for line in calendar.written())


def _record(series: Series, definition: str, zone: tzinfo, mail: Item | None) -> Event:
    details = series.face.details
    start = instant(series.face.start, zone).astimezone(zone)
    # Trying it now keeps a fault from showing only when the agenda is asked for.
    next(series.between(start, start), None)
    item = Item(
        kind=Kind.EVENT,
        identity=series.uid,
        source_id=series.uid,
        date=start,
        subject=details.title,
        text=details.description,
        sender=details.organizer,
        to=tuple(attendee.party for attendee in details.attendees),
        encrypted=bool(mail and mail.encrypted),
    )
    return Event(
        item=item,
        revision=series.revision,
        earliest=series.earliest,
        latest=series.latest,
        format="calendar",
        definition=definition,
        invitation=mail is not None,
        amendment=mail is not None and not series.main,
    )
