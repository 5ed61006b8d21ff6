"""Recurrence rules: mended where they are sloppy, refused where they would never finish."""

from calendar import monthrange
from collections import deque
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, tzinfo
from math import prod

from dateutil.rrule import rrulestr

from prebrief.api import Unreadable
from prebrief_plugins.formats.calendar.times import instant, moment

MAX_RULES = 4
MAX_REPEATS_A_DAY = 96
MAX_REPEATS = 100_000

_SECONDS = {
    "SECONDLY": 1,
    "MINUTELY": 60,
    "HOURLY": 3600,
    "DAILY": 86400,
    "WEEKLY": 7 * 86400,
    "MONTHLY": 30 * 86400,
    "YEARLY": 365 * 86400,
}
_TIME_PARTS = {"BYHOUR": 3600, "BYMINUTE": 60, "BYSECOND": 1}
_DAY_PARTS = ("BYDAY", "BYMONTHDAY", "BYYEARDAY", "BYWEEKNO", "BYMONTH")
_PATTERN = ("FREQ", "INTERVAL", "WKST", "BYSETPOS", *_DAY_PARTS, *_TIME_PARTS)


@dataclass(frozen=True, slots=True)
class Rule:
    pattern: str
    last: date | None
    """No repeat starts after this. It is a day if the series is all-day."""

    @property
    def written(self) -> str:
        if isinstance(self.last, datetime):
            return f"{self.pattern};UNTIL={self.last.astimezone(UTC):%Y%m%dT%H%M%SZ}"
        return f"{self.pattern};UNTIL={self.last:%Y%m%d}" if self.last else self.pattern


def read_rules(texts: set[str], start: date, zone: tzinfo, today: date) -> list[Rule]:
    """Those that ever repeat. `zone` is where an all-day series takes place."""
    if len(texts) > MAX_RULES:
        raise Unreadable(f"it has more than {MAX_RULES} rules for repeating.")
    return [rule for text in sorted(texts) if (rule := _rule(text, start, zone, today))]


def _rule(text: str, start: date, zone: tzinfo, today: date) -> Rule | None:
    pairs = (part.partition("=") for part in text.upper().replace(" ", "").split(";"))
    parts = {name: value for name, _, value in pairs if value}
    if not isinstance(start, datetime):
        parts = {name: value for name, value in parts.items() if name not in _TIME_PARTS}
    if int(parts.get("INTERVAL", 1)) < 1:
        del parts["INTERVAL"]
    pattern = ";".join(f"{name}={parts[name]}" for name in _PATTERN if name in parts)
    first = instant(start, zone)
    last = _until(parts.get("UNTIL"), first)
    count = int(parts.get("COUNT", 0))

    days = (min(last.date() if last else today, today) - first.date()).days
    _refuse_if_endless(parts, count, days)
    if not _ever_repeats(pattern, first):
        return None
    if count > 0:
        repeats = rrulestr(f"{pattern};COUNT={count}", dtstart=first)
        counted = max([first, *deque(repeats, maxlen=1)])
        last = min(last or counted, counted)
    if last and last.year >= 9000:
        last = None
    return Rule(pattern, last if isinstance(start, datetime) or not last else last.date())


def _until(text: str | None, first: datetime) -> datetime | None:
    if text is None or text.startswith("9"):  # how some programs write "for ever"
        return None
    zone = first.tzinfo or UTC
    until = moment(text, zone)
    if isinstance(until, datetime):
        return until.astimezone(zone)
    return datetime.combine(until, time(23, 59, 59), zone)


def _refuse_if_endless(parts: dict[str, str], count: int, days_so_far: int) -> None:
    """Repeats are worked out one by one from the first, so their number is what costs time."""
    unit = _SECONDS[parts["FREQ"]]
    period = unit * int(parts.get("INTERVAL", 1))
    times = prod(
        parts[name].count(",") + 1
        for name, seconds in _TIME_PARTS.items()
        if name in parts and seconds < unit
    )
    a_day = times * max(1, 86400 / period)
    if a_day > MAX_REPEATS_A_DAY:
        raise Unreadable(f"it repeats more than {MAX_REPEATS_A_DAY} times a day.")
    if unit < 86400 and "BYSETPOS" in parts:
        raise ValueError("BYSETPOS has no meaning within a day")
    days = parts.get("BYDAY", "").count(",") + parts.get("BYMONTHDAY", "").count(",") + 1
    on_average = min(a_day, times * days * 86400 / period)
    if (count if count > 0 else on_average * days_so_far) > MAX_REPEATS:
        raise Unreadable(f"it repeats more than {MAX_REPEATS:,} times.")


def _ever_repeats(pattern: str, first: datetime) -> bool:
    """dateutil looks for a day such as 30 February until the year 9999, so start it near there."""
    year = next(
        year
        for year in range(9970, 9900, -1)
        if monthrange(year, 2) == monthrange(first.year, 2)  # the same calendar
    )
    try:
        return any(rrulestr(pattern, dtstart=first.replace(year=year, tzinfo=None)))
    except OverflowError:
        return False
