"""Reading the day by which something is due. Words that could mean two days give none."""

import calendar
import re
from collections.abc import Callable
from datetime import date, datetime, timedelta

_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_FRIDAY = 4
# A date without a year that lies further ahead than this more likely means one in the past.
_FURTHEST_DATE = timedelta(days=270)
_FURTHEST_NUMERIC_DATE = timedelta(days=120)

_WEEKDAY = (
    r"(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|mon|tues?|weds?|thu(?:rs?)?|fri"
    r"|(?<=by )s(?:at|un))\b"
)
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|(?:nov|dec)(?:ember)?)\b"
)
_END_OF_DAY = r"(?:(?:end|close) of (?:the )?(?:work |business )?(?:day|business|play)|eod|cob|eob)"
_CLOCK = r"(?:\d\d?(?:[:.]\d\d)? ?[ap]\.?m\b\.?|\d\d?:\d\d|noon|midday|midnight|lunch(?:time)?)"
_ZONE = r"(?: (?:[ecmp][sd]?t|utc|gmt|bst|ces?t|(?:my|your) time))?"
_NOT_A_NOUN = r"(?! (?!(?:please|at|so|if|and|or|for|to|as|but|because|in|then|i|we|thanks)\b)\w)"
_DAY = "|".join(
    [
        r"(?P<iso>\d{4}-\d\d-\d\d)",
        rf"(?:(?:this |next )?{_WEEKDAY}\.?,? \(?)?(?:the )?(?:"
        rf"(?:(?P<month>{_MONTH})\.? (?:the )?(?P<day>\d\d?)(?:st|nd|rd|th)?(?!:\d)"
        rf"|(?P<day_first>\d\d?)(?:st|nd|rd|th)? (?:of )?(?P<month_last>{_MONTH}))"
        r"(?:,? (?P<year>(?:19|20)\d\d))?"
        r"|(?P<numeric>\d\d?/\d\d?(?:/(?:\d\d){1,2})?|\d\d?\.\d\d?\.\d{4})"
        rf"|(?P<ordinal>\d\d?)(?:st|nd|rd|th)\b{_NOT_A_NOUN})",
        rf"(?P<week_first>next week,? (?:on )?)?(?:(?P<which>this|next|coming|this coming) )?"
        rf"(?P<weekday>{_WEEKDAY})(?P<week_last>,? (?:of )?next week)?",
        r"(?P<tomorrow>(?P<after>(?:the )?day after )?(?:tomorrow|tmrw?|tmw|2moro))",
        rf"(?P<today>today|2day|tonight|this (?:morning|afternoon|evening)|{_END_OF_DAY})",
        r"(?:the )?end of (?:the |this )?(?P<following>next )?"
        rf"(?P<period>week|month|year|{_MONTH})|(?P<short_period>eo[wm]|this week|month[ -]end)",
        rf"(?:in|within) (?:the next )?(?P<count>\d{{1,3}}|an?|{'|'.join(_NUMBERS)}) "
        r"(?P<unit>(?:business|working) day|day|week|hour)s?\b(?! (?:of|after|from|before)\b)",
    ]
)
_EXPRESSION = re.compile(
    r"\b(?:(?P<limit>by|before|due(?: on| by)?|not? later than|deadline(?: is| of|:)"
    r"|(?:have|give me) (?:un)?till?) )?"
    rf"(?:(?:(?:the )?(?:{_CLOCK}|{_END_OF_DAY}|\d\d?|first thing|early){_ZONE},? )?(?:on )?"
    rf"(?:{_DAY})|(?P<clock>{_CLOCK}))(?![\w'/%-])"
)
_HINT = re.compile(
    r"\d|day|week|month|year|hour|to(?:morrow|night)|this [mae]|noon|lunch|midnight|end of|close of"
    r"|\b(?:mon|tue|wed|thu|fri|sat|sun|tm|eo|cob)"
)
_NEGATION = re.compile(r"(?:\bnot|n't|\bnever|\bno)\b(?! (?:forget|rush|problem))[^,;]*\Z")
_ALTERNATIVE = re.compile(rf" (?:or|to|through|-) (?:on )?(?:{_WEEKDAY}|tomorrow|next|the \d|\d)")
_BEFORE_AN_EVENT = re.compile(r"\b(?:before|ahead of|in time for) (?:the|our|your) (?:\w+ ){1,2}\Z")
_SEGMENT_START = re.compile(r".*(?:[,;:(]| - |\b(?:but|so|and)\b|(?=\b(?:i|we)(?:'ll| will)\b))")
# A day with no "by" belongs to something else if it follows these, or a verb of its own.
_NOT_WHEN_TO_ACT = re.compile(
    r"\b(?:from|of|for|since|last|past|about|dated|to|after|starting|until|till|through|than|every"
    r"|each|or|re|the|our|your|my|in|meeting|call|session|review|demo|event) \Z"
    r"|(?:\b(?:am|is|are|was|were|had|did|if|when|whether|because|which|who|what|why)|'m|'re|it's"
    r"|\b(?:i|we|you|he|she|they) (?:\w+[^e]ed|sent|took|made|got|gave|saw|met|said|spoke|wrote))\b"
    r"(?! (?:going to|gonna|\w+ing)\b)"
)
_VERB_LIKE_NOUN = re.compile(r"(?:\b(?:will|please|to|you|can)|'ll|^) ?(?:call|review|demo) \Z")


def find_deadline(clause: str, written: datetime, *, is_question: bool = False) -> date | None:
    """The day that a request or a promise names for being done, counted from when it was written.

    A question is due only where it says "by" or the like: any other day is just its subject.
    """
    text = " ".join(clause.lower().replace("’", "'").split())
    if not _HINT.search(text):
        return None
    found = [match for match in _EXPRESSION.finditer(text) if _is_deadline(match, is_question)]
    # A day outranks a mere time of day, and a day with "by" outranks one without.
    dated = [match for match in found if not match["clock"]]
    best = [match for match in dated if match["limit"]] or dated or found
    days = {_resolve(match, written) for match in best}
    return days.pop() if len(days) == 1 else None


def _is_deadline(match: re.Match[str], is_question: bool) -> bool:
    before = match.string[: match.start()]
    if _ALTERNATIVE.match(match.string, match.end()) or _NEGATION.search(before):
        return False
    if match["limit"] or (not match["clock"] and _BEFORE_AN_EVENT.search(before)):
        return True
    if (
        match["clock"]
        or match[0].startswith("the ")
        or (match["numeric"] and not match[0].startswith("on "))
    ):
        return False
    if is_question:
        return before.endswith(("know ", "confirm ", "tell me "))
    segment = _SEGMENT_START.sub("", before, count=1)
    return not _NOT_WHEN_TO_ACT.search(_VERB_LIKE_NOUN.sub("", segment))


def _resolve(match: re.Match[str], written: datetime) -> date | None:
    reader = next(read for group, read in _READERS.items() if match[group])
    try:
        return reader(match, written)
    except ValueError, OverflowError:  # such as 31 June
        return None


def _named_date(match: re.Match[str], written: datetime) -> date | None:
    month = _MONTHS.index((match["month"] or match["month_last"])[:3]) + 1
    day = int(match["day"] or match["day_first"])
    if match["year"]:
        return date(int(match["year"]), month, day)
    return _coming(month, day, written.date(), _FURTHEST_DATE)


def _coming(month: int, day: int, today: date, furthest: timedelta) -> date | None:
    coming = date(today.year + ((month, day) < (today.month, today.day)), month, day)
    return coming if coming - today <= furthest else None


def _numeric_date(match: re.Match[str], written: datetime) -> date | None:
    """Day and month come in either order, so only one of the readings may be near."""
    first, second, *year = map(int, re.split(r"[/.]", match["numeric"]))
    readings = {
        _coming(month, day, written.date(), _FURTHEST_NUMERIC_DATE)
        for month, day in ((first, second), (second, first))
        if month <= len(_MONTHS)
    }
    near = [day for day in readings if day and (not year or day.year % 100 == year[0] % 100)]
    return near[0] if len(near) == 1 else None


def _day_of_month(match: re.Match[str], written: datetime) -> date:
    day = int(match["ordinal"])
    today = written.date()
    return (today if day >= today.day else _end_of_month(today) + timedelta(1)).replace(day=day)


def _weekday(match: re.Match[str], written: datetime) -> date | None:
    ahead = _WEEKDAYS.index(match["weekday"][:3]) - written.weekday()
    if match["week_first"] or match["week_last"]:
        return written.date() + timedelta(ahead + 7)
    if match["which"] == "next":
        # Early in the week, "next Friday" is this week's to some people and next week's to others.
        return written.date() + timedelta(ahead + 7) if ahead <= 1 else None
    if ahead == 0 and match["which"] != "this":
        return None
    return written.date() + timedelta(ahead % 7)


def _end_of_period(match: re.Match[str], written: datetime) -> date | None:
    period, today = match["period"] or match["short_period"], written.date()
    following = bool(match["following"])
    if period in ("week", "eow", "this week"):
        friday = today + timedelta(_FRIDAY - today.weekday() + 7 * following)
        return friday if today.weekday() <= _FRIDAY else None
    if period == "year":
        return date(today.year + following, 12, 31)
    if period[:3] in _MONTHS:
        first = _coming(_MONTHS.index(period[:3]) + 1, 1, today.replace(day=1), _FURTHEST_DATE)
        return _end_of_month(first) if first else None
    return _end_of_month(_end_of_month(today) + timedelta(following))


def _end_of_month(day: date) -> date:
    return day.replace(day=calendar.monthrange(day.year, day.month)[1])


def _after_interval(match: re.Match[str], written: datetime) -> date:
    amount, unit = match["count"], match["unit"]
    count = (
        int(amount) if amount.isdigit() else 1 if amount[0] == "a" else _NUMBERS.index(amount) + 1
    )
    if unit in ("day", "week", "hour"):
        return (written + timedelta(**{f"{unit}s": count})).date()
    day = written.date()
    while count:
        day += timedelta(1)
        count -= day.weekday() <= _FRIDAY
    return day


def _later_today(match: re.Match[str], written: datetime) -> date | None:
    """A time of day with no day means today, unless it has already passed."""
    clock = match["clock"]
    if digits := re.match(r"(\d+)\D?(\d\d)?", clock):
        hour, minute = int(digits[1]), int(digits[2] or 0)
        if "m" in clock:
            hour = hour % 12 + 12 * ("p" in clock)
    else:
        hour, minute = 24 if clock == "midnight" else 12, 0
    return written.date() if (hour, minute) > (written.hour, written.minute) else None


_READERS: dict[str, Callable[[re.Match[str], datetime], date | None]] = {
    "iso": lambda match, _: date.fromisoformat(match["iso"]),
    "month": _named_date,
    "month_last": _named_date,
    "numeric": _numeric_date,
    "ordinal": _day_of_month,
    "weekday": _weekday,
    "tomorrow": lambda match, written: written.date() + timedelta(2 if match["after"] else 1),
    "today": lambda _, written: written.date(),
    "period": _end_of_period,
    "short_period": _end_of_period,
    "count": _after_interval,
    "clock": _later_today,
}
