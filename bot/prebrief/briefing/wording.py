"""Times, names and quotations, as short as a reader can still take them in."""

from datetime import date, datetime, timedelta

from prebrief.model import Address

WEEK = 7


def day(when: date, today: date) -> str:
    """ "today", "Tue" within a week either way, and otherwise the date."""
    apart = (when - today).days
    if abs(apart) <= 1:
        return ("yesterday", "today", "tomorrow")[apart + 1]
    if abs(apart) < WEEK:
        return f"{when:%a}"
    return f"{when.day} {when:%b}" + (f" {when.year}" if abs(apart) > 300 else "")


def days_ago(when: date, today: date) -> str:
    days = (today - when).days
    return f"{days} days ago" if 1 < days <= 60 else day(when, today)


def deadline(due: date, today: date) -> str:
    return f"{'was due' if due < today else 'due'} {day(due, today)}"


def starting(start: datetime, now: datetime) -> str:
    """When a meeting starts, seen from `now`. Both are in the owner's zone."""
    minutes = round(timedelta(seconds=start.timestamp() - now.timestamp()) / timedelta(minutes=1))
    if minutes == 0:
        return "now"
    if 0 < minutes <= 90:
        return f"in {minutes} min"
    if -90 <= minutes < 0:
        return f"started {-minutes} min ago"
    return f"{day(start.date(), now.date())} {start:%H:%M}"


def full_name(address: Address) -> str:
    family, comma, given = address.name.partition(", ")
    return (f"{given} {family}" if comma else address.name) or address.address


def short_name(address: Address) -> str:
    if address.is_owner:
        return "You"
    return clipped(full_name(address).split()[0], 30)


def clipped(text: str, length: int) -> str:
    """`text` on one line, cut at a word if it is too long."""
    text = " ".join(text.split())
    if len(text) <= length:
        return text
    return (text[:length].rpartition(" ")[0] or text[: length - 1]).rstrip(",;:") + "…"
