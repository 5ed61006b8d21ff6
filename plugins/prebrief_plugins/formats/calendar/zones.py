"""What the zone names in a calendar mean."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import cache, lru_cache
from zoneinfo import ZoneInfo, available_timezones

from icalendar import Timezone
from icalendar.timezone.windows_to_olson import WINDOWS_TO_OLSON

from prebrief_plugins.formats.calendar.blocks import Block

_OFFSET = re.compile(r"\b(?:UTC|GMT) ?([+-])([01]?\d)[:.]?([0-5]\d)?\b")
_OBSERVANCE = frozenset({"DTSTART", "TZOFFSETFROM", "TZOFFSETTO", "RRULE", "RDATE"})
_ONCE_A_YEAR = re.compile(r"(?!.*BY(HOUR|MINUTE|SECOND)=\d+,).*FREQ=YEARLY", re.IGNORECASE)


class Zones:
    """The zones of one calendar."""

    def __init__(self, calendar: Block, owners: tzinfo) -> None:
        self.definitions = {_key(zone.text("TZID")): zone for zone in calendar.walk("VTIMEZONE")}
        self._found: dict[str, tzinfo | None] = {}
        name = calendar.text("X-WR-TIMEZONE")
        self.calendars = self.find(name) if name else None
        """Where the calendar says that it is, if it does."""
        self.default = self.calendars or owners
        self.owners = owners

    def find(self, name: str) -> tzinfo | None:
        if name not in self._found:
            # The zone database knows of changes in the law that an old definition does not.
            self._found[name] = _standard(name) or self._defined(name) or _described(name)
        return self._found[name]

    def needed_for(self, names: set[str]) -> list[Block]:
        keys = sorted({_key(name) for name in names if not _standard(name)})
        return [self.definitions[key] for key in keys if key in self.definitions]

    def _defined(self, name: str) -> tzinfo | None:
        zone = self.definitions.get(_key(name))
        if zone is None:
            return None
        observances = [part.only(_OBSERVANCE) for part in zone.parts]
        rules = (rule.value for part in observances for rule in part.all("RRULE"))
        if not all(map(_ONCE_A_YEAR.match, rules)):
            return None
        # Under a known name, icalendar keeps nothing of it for later files.
        return _built("\n".join(Block(zone.name, [("TZID", "TZID:UTC")], observances).written()))


def _key(name: str) -> str:
    return "".join(filter(str.isalnum, name)).casefold()


@lru_cache(maxsize=64)
def _built(definition: str) -> tzinfo | None:
    try:
        zone = Timezone.from_ical(definition).to_tz(lookup_tzid=False)  # type: ignore[attr-defined]
        datetime(2000, 1, 1, tzinfo=zone).utcoffset()
    except Exception:  # dateutil has no error of its own for a broken definition
        return None
    return zone  # type: ignore[no-any-return]


@lru_cache(maxsize=256)
def _standard(name: str) -> tzinfo | None:
    """By its Windows name or its Area/City, which some programs put a prefix before."""
    name = name.strip('" ')
    if name in WINDOWS_TO_OLSON:
        return ZoneInfo(WINDOWS_TO_OLSON[name])
    parts = name.split("/")
    for length in (3, 2) if len(parts) > 1 else ():
        with suppress(KeyError, ValueError, OSError):
            return ZoneInfo("/".join(parts[-length:]))
    return None


def _described(name: str) -> tzinfo | None:
    """By a label such as "(UTC+01:00) Amsterdam, Berlin": a place in it, or else its offset."""
    for words in re.split(r"[(),;:/]", name):
        words = re.sub(r"( Standard| Daylight)? Time$", "", words.strip())
        if region := WINDOWS_TO_OLSON.get(f"{words} Standard Time"):
            return ZoneInfo(region)
        if place := _places().get(_key(words)):
            return ZoneInfo(place)
    if offset := _OFFSET.search(name):
        sign, hours, minutes = offset.groups("0")
        return timezone(timedelta(hours=int(sign + hours), minutes=int(sign + minutes)))
    return UTC if re.search(r"\b(UTC|GMT|Z)\b", name.upper()) else None


@cache
def _places() -> dict[str, str]:
    # Without the names of plain offsets, which say nothing of summer time.
    names = sorted(name for name in available_timezones() if not re.search("GMT|UTC|^Etc", name))
    return {_key(name.rpartition("/")[2]): name for name in names}
