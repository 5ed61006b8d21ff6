"""Dates as the owner types them in a command. Deadlines in running text are another matter."""

import re
from collections.abc import Callable
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

from prebrief.errors import UsageError

MOST_CHARACTERS = 60
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_DAYS_AWAY = {"yesterday": -1, "today": 0, "tomorrow": 1}
_STEPS = {"last": -1, "this": 0, "next": 1}
_UNITS = {
    "m": timedelta(minutes=1),
    "h": timedelta(hours=1),
    "d": timedelta(days=1),
    "w": timedelta(weeks=1),
}
_CLOCK = r"(?:^| |(?<=\d)t)(?:at )?(\d{1,2})(?:[:.](\d\d) ?([ap]m)?| ?([ap]m))$"
_LENGTH = (
    r"(?:in |for )?(\d{1,4} ?|an? )(min(?:ute)?s?|h(?:ours?|rs?)?|d(?:ays?)?|w(?:eeks?)?)( ago)?"
)
_MEND = "Try friday, next week, 3 days, 14:00 or 2027-03-14."
_YEARS = range(1900, 2200)


class Period(NamedTuple):
    start: datetime
    end: datetime


def period(typed: str, now: datetime, *, ahead: bool) -> Period:
    """The stretch of time that `typed` names. `ahead` says which Friday "friday" is."""
    found = plain_period(typed, now, ahead=ahead) or _read(typed, now, ahead, _parsed)
    if found is None:
        raise UsageError(f'I cannot read "{typed[:MOST_CHARACTERS]}" as a date.', _MEND)
    return found


def plain_period(typed: str, now: datetime, *, ahead: bool) -> Period | None:
    """Like `period`, for only the forms that cannot be mistaken for other words."""
    return _read(typed, now, ahead, _plain)


def _read(
    typed: str, now: datetime, ahead: bool, reader: Callable[[str, datetime, bool], Period | None]
) -> Period | None:
    text = " ".join(typed.lower().split())
    if len(text) > MOST_CHARACTERS:
        return None
    clock = re.search(_CLOCK, text)
    try:
        found = reader(text[: clock.start()] or "today" if clock else text, now, ahead)
        if found and clock:
            found = _at(found.start, clock)
    except ValueError, OverflowError:
        return None
    return found if found and found.start.year in _YEARS else None


def _at(day: datetime, clock: re.Match[str]) -> Period | None:
    hour, minute, half = int(clock[1]), int(clock[2] or 0), clock[3] or clock[4]
    if half and hour > 12:
        return None
    when = day.replace(hour=hour % 12 + 12 * (half == "pm") if half else hour, minute=minute)
    return Period(when, when)


def _plain(text: str, now: datetime, ahead: bool) -> Period | None:
    today = now.date()
    if text in _DAYS_AWAY:
        return _days(today + timedelta(days=_DAYS_AWAY[text]), 1, now)
    if iso := re.fullmatch(r"(\d{4})(?:[-/](\d\d?)(?:[-/](\d\d?))?)?", text):
        first = date(int(iso[1]), int(iso[2] or 1), int(iso[3] or 1))
        return _days(first, 1, now) if iso[3] else _months(first, 0, 1 if iso[2] else 12, now)
    if past := re.fullmatch(r"(\d{1,3}|a) (week|month|year)s? ago", text):
        return _whole(past[2], -_amount(past[1]), now)
    if length := re.fullmatch(_LENGTH, text):
        unit = length[2][0]
        span = _UNITS[unit] * _amount(length[1]) * (1 if ahead and not length[3] else -1)
        if unit in "dw":
            return _days(today + span, 1, now)
        # In UTC, so that an hour is an hour on the night that the clocks change.
        when = (now.astimezone(UTC) + span).astimezone(now.tzinfo)
        return Period(when, when)
    word, _, unit = text.rpartition(" ")
    if word in _STEPS and unit in ("week", "month", "year"):
        return _whole(unit, _STEPS[word], now)
    return _weekday(word, unit, now, ahead) if word in (*_STEPS, "", "on") else None


def _amount(text: str) -> int:
    return int(text) if text[0].isdigit() else 1


def _whole(unit: str, steps: int, now: datetime) -> Period:
    """The calendar week, month or year that is so many after this one."""
    today = now.date()
    if unit == "week":
        return _days(today + timedelta(days=7 * steps - today.weekday()), 7, now)
    if unit == "month":
        return _months(today, steps, 1, now)
    return _months(today.replace(month=1, day=1), 12 * steps, 12, now)


def _weekday(which: str, name: str, now: datetime, ahead: bool) -> Period | None:
    fitting = [at for at, day in enumerate(_WEEKDAYS) if len(name) > 2 and day.startswith(name)]
    if not fitting:
        return None
    days = fitting[0] - now.weekday()
    if which != "this" or (ahead and days < 0):
        direction = _STEPS.get(which) or (1 if ahead else -1)
        days = direction * (direction * days % 7 or 7)
    return _days(now.date() + timedelta(days=days), 1, now)


def _days(first: date, count: int, now: datetime) -> Period:
    start = datetime.combine(first, time(), now.tzinfo)
    return Period(start, start + timedelta(days=count))


def _months(within: date, offset: int, count: int, now: datetime) -> Period:
    first = within.year * 12 + within.month - 1 + offset
    start, end = (
        datetime(month // 12, month % 12 + 1, 1, tzinfo=now.tzinfo)
        for month in (first, first + count)
    )
    return Period(start, end)


def _parsed(text: str, now: datetime, ahead: bool) -> Period | None:
    numeric = re.fullmatch(r"(\d\d?)[/-](\d\d?)(?:[/-]\d{2,4})?", text)
    if numeric and int(numeric[1]) != int(numeric[2]) and max(map(int, numeric.groups())) <= 12:
        raise UsageError(f'"{text}" could have the day or the month first.', _MEND)
    # dateparser would take "3" for March, "30m" for today and 2027-13-01 for a day in January.
    if re.fullmatch(r"\d*m?|\d{4}[-/][-/\d]*", text):
        return None
    from dateparser.date import DateDataParser

    settings = {
        "RELATIVE_BASE": now.replace(tzinfo=None),
        "PREFER_DATES_FROM": "future" if ahead else "past",
    } | ({"DATE_ORDER": "DMY"} if re.match(r"\d\d?\.\d", text) else {})
    found = DateDataParser(languages=["en"], settings=settings).get_date_data(text)
    if found.date_obj is None:
        return None
    if found.period == "month" and not re.search(r"\bmonths?\b", text):
        return _months(found.date_obj.date(), 0, 1, now)
    return _days(found.date_obj.date(), 1, now)
