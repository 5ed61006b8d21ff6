"""Small calendars, and reading them as the core does."""

from datetime import UTC, datetime
from textwrap import dedent
from zoneinfo import ZoneInfo

from prebrief.api import Event, Unreadable
from prebrief.api.formats import Blob
from prebrief_plugins.formats.calendar import Calendar

BERLIN = ZoneInfo("Europe/Berlin")
TODAY = datetime(2026, 3, 1, tzinfo=UTC)


def event(*lines, uid="one"):
    return "\n".join(["BEGIN:VEVENT", f"UID:{uid}", *lines, "END:VEVENT"])


def calendar(*parts):
    text = "\n".join(
        [
            "BEGIN:VCALENDAR",
            "VERSION:2.0",
            *(dedent(part).lstrip() for part in parts),
            "END:VCALENDAR",
            "",
        ]
    )
    return text.replace("\n", "\r\n")


def read(content, within=None, zone=BERLIN):
    """The events, and what was said of the faults."""
    data = content.encode() if isinstance(content, str) else content
    found = list(Calendar().parse(Blob(name="a.ics", data=data, date=TODAY, within=within), zone))
    faults = [str(each) for each in found if isinstance(each, Unreadable)]
    return [each for each in found if isinstance(each, Event)], faults


def occurrences(content, start="2026-01-01", end="2027-01-01", zone=BERLIN):
    span = [datetime.fromisoformat(each).replace(tzinfo=zone) for each in (start, end)]
    found = []
    for series in read(content, zone=zone)[0]:
        for each in Calendar().occurrences(series.definition, *span, zone):
            assert series.earliest <= each.start <= each.end <= (series.latest or each.end)
            found.append(each)
    return sorted(found, key=lambda each: each.start)


def starts(content, *span, **options):
    """In the owner's zone, and without a time for an all-day event."""
    return [
        f"{each.start:%m-%d}" if each.all_day else f"{each.start:%m-%d %H:%M}"
        for each in occurrences(content, *span, **options)
    ]
