"""Times, names and quotations, as short as a reader can still take them in."""

import re
from collections.abc import Sequence
from datetime import date, datetime, timedelta

from prebrief.model import Address, StoredItem
from prebrief.store.rows import bare_subject

WEEK = 7
NAMES_IN_A_LIST = 3
NAME_LENGTH = 30
_NAME_IN_ADDRESS = re.compile(r"([a-z-]{2,})[._]([a-z-]{2,})@")


def day(when: date, today: date) -> str:
    """A weekday's name within a week either way, and otherwise the date."""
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


def starting(start: datetime, now: datetime, lead: timedelta | None) -> str:
    """When a meeting starts, seen from `lead` ahead or else from `now`, in the owner's zone."""
    # Subtracting times in one zone would ignore a change of the clocks between them.
    seconds = start.timestamp() - now.timestamp() if lead is None else lead.total_seconds()
    minutes = round(seconds / 60)
    if minutes == 0:
        return "now"
    if 0 < minutes <= 90:
        return f"in {minutes} min"
    if -90 <= minutes < 0:
        return f"started {-minutes} min ago"
    return f"{day(start.date(), now.date())} {start:%H:%M}"


def full_name(address: Address) -> str:
    if not address.name or "@" in address.name:
        spelt = _NAME_IN_ADDRESS.match(address.address)
        return f"{spelt[1]} {spelt[2]}".title() if spelt else address.address
    family, comma, given = address.name.partition(", ")
    return f"{given} {family}" if comma else address.name


def short_name(address: Address) -> str:
    if address.is_owner:
        return "You"
    name = full_name(address)
    if name == address.address:
        return clipped(re.split("[@:]", name.removeprefix("@"))[0] or name, NAME_LENGTH)
    first, *others = name.split() or [address.address]
    # "Dr." alone names nobody, and nor does the first word of a team or a firm.
    return clipped(name if len(others) > 2 or first.endswith(".") else first, NAME_LENGTH)


def listed(people: Sequence[Address]) -> str:
    names = [clipped(full_name(each), NAME_LENGTH) for each in people[:NAMES_IN_A_LIST]]
    return ", ".join(names) + (f" +{len(people) - len(names)}" if len(people) > len(names) else "")


def subject(item: StoredItem) -> str:
    return clipped(bare_subject(item.subject)[0], 60)


def clipped(text: str, length: int) -> str:
    """`text` on one line, cut at a word if it is too long."""
    text = " ".join(text.split())
    if len(text) <= length:
        return text
    return (text[:length].rpartition(" ")[0] or text[: length - 1]).rstrip(",;:") + "…"
