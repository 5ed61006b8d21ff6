"""Dates as the owner types them in a command. Deadlines in running text are another matter."""

import re
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from prebrief.errors import UsageError

_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_DAYS_AWAY = {"yesterday": -1, "today": 0, "tomorrow": 1}
_STEPS = {"last": -1, "this": 0, "next": 1}
_UNITS = {"h": timedelta(hours=1), "d": timedelta(days=1), "w": timedelta(weeks=1)}
_CLOCK = r"(?:^| )(?:at )?(\d{1,2})(?:[:.](\d\d) ?([ap]m)?| ?([ap]m))$"
_LENGTH = r"(?:in |for )?(\d{1,4}|an?) ?(h|d|w)(?:ours?|rs?|ays?|eeks?)?( ago)?"
_MEND = "Try friday, next week, 3 days, 14:00 or 2027-03-14."
_YEARS = range(1900, 2200)


class Period(NamedTuple):
    start: datetime
    end: datetime


def period(typed: str, now: datetime, *, ahead: bool) -> Period:
    """The stretch of time that `typed` names. `ahead` says which Friday "friday" is."""
    found = plain_period(typed, now, ahead=ahead) or _parsed(typed, now, ahead)
    if found is None or found.start.year not in _YEARS:
        raise UsageError(f'I cannot read "{typed}" as a date.', _MEND)
    return found


def plain_period(typed: str, now: datetime, *, ahead: bool) -> Period | None:
    """Like `period`, for only the forms that cannot be mistaken for other words."""
    text = " ".join(typed.lower().split())
    if length := re.fullmatch(_LENGTH, text):
        span = _UNITS[length[2]] * (int(length[1]) if length[1].isdigit() else 1)
        when = now + span if ahead and not length[3] else now - span
        return Period(when, when) if length[2] == "h" else _days(when.date(), 1, now)
    if clock := re.search(_CLOCK, text):
        day = plain_period(text[: clock.start()] or "today", now, ahead=ahead)
        hour, minute, half = int(clock[1]), int(clock[2] or 0), clock[3] or clock[4]
        if day is None or hour > (12 if half else 23) or minute > 59:
            return None
        hour = hour % 12 + 12 * (half == "pm") if half else hour
        when = day.start.replace(hour=hour, minute=minute)
        return Period(when, when)
    try:
        return _calendar_period(text, now, ahead)
    except (ValueError, OverflowError):
        return None


def _calendar_period(text: str, now: datetime, ahead: bool) -> Period | None:
    today = now.date()
    if text in _DAYS_AWAY:
        return _days(today + timedelta(days=_DAYS_AWAY[text]), 1, now)
    if iso := re.fullmatch(r"(\d{4})(?:[-/](\d\d?)(?:[-/](\d\d?))?)?", text):
        first = date(int(iso[1]), int(iso[2] or 1), int(iso[3] or 1))
        return _days(first, 1, now) if iso[3] else _months(first, 0, 1 if iso[2] else 12, now)
    word, _, unit = text.rpartition(" ")
    step = _STEPS.get(word)
    if step is not None and unit == "week":
        return _days(today + timedelta(days=7 * step - today.weekday()), 7, now)
    if step is not None and unit == "month":
        return _months(today, step, 1, now)
    if step is not None and unit == "year":
        return _months(today.replace(month=1, day=1), 12 * step, 12, now)
    weekdays = [at for at, name in enumerate(_WEEKDAYS) if len(unit) > 2 and name.startswith(unit)]
    if weekdays and (step is not None or word in ("", "on")):
        direction = step or (1 if ahead else -1)
        days = (direction * (weekdays[0] - today.weekday())) % 7 or 7
        return _days(today + timedelta(days=direction * days), 1, now)
    return None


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


def _parsed(typed: str, now: datetime, ahead: bool) -> Period | None:
    numeric = re.fullmatch(r"(\d\d?)[/-](\d\d?)(?:[/-]\d{2,4})?", typed.strip())
    if numeric and int(numeric[1]) != int(numeric[2]) and max(map(int, numeric.groups())) <= 12:
        raise UsageError(f'"{typed}" could have the day or the month first.', _MEND)
    from dateparser.date import DateDataParser

    settings = {
        "RELATIVE_BASE": now.replace(tzinfo=None),
        "PREFER_DATES_FROM": "future" if ahead else "past",
    } | ({"DATE_ORDER": "DMY"} if re.match(r"\d\d?\.\d", typed) else {})
    found = DateDataParser(languages=["en"], settings=settings).get_date_data(typed)
    if found.date_obj is None or found.date_obj.year not in _YEARS:
        return None
    if found.period == "month" and not re.search(r"\bmonths?\b", typed):
        return _months(found.date_obj.date(), 0, 1, now)
    return _days(found.date_obj.date(), 1, now)
