"""Working out which one thing the owner means, or asking."""

import re
from collections.abc import Sequence
from datetime import datetime, time

from prebrief.api import UsageError
from prebrief.api.commands import Context, day, period
from prebrief.api.records import Activity, Person

OFFERED = 6


def ambiguous(typed: str, choices: Sequence[str]) -> UsageError:
    listed = "".join(f"\n- {choice}" for choice in choices[:OFFERED])
    return UsageError(f'"{typed}" fits more than one. Which do you mean?{listed}')


def person_named(context: Context, typed: str) -> Person:
    found = context.people.called(typed)
    if not found:
        raise UsageError(f'I know nobody called "{typed}".', "Try part of a name or address.")
    if len(found) > 1:
        raise ambiguous(typed, [each.label for each in found])
    return found[0]


def activity_named(context: Context, typed: str) -> Activity:
    """By its number, the number of an item in it, or its name."""
    if typed.isdecimal() or not typed:
        return context.activities.at(context.ref(typed))
    found = context.activities.called(typed)
    if not found:
        raise UsageError(f'No activity is called "{typed}".', "List them with activities.")
    if len(found) > 1 and found[0].name.casefold() != typed.casefold():
        raise ambiguous(typed, [each.name for each in found])
    return found[0]


def future(context: Context, typed: str) -> datetime:
    """The moment that "friday" or "until 14:00" stands for."""
    typed = re.sub(r"(?i)^(?:until|till?|to)\s+", "", typed)
    when = period(typed, context.now, ahead=True).start
    if when <= context.now:
        raise UsageError(f'"{typed}" has already begun.', "Give a later time.")
    return when


def moment_in_words(context: Context, when: datetime) -> str:
    when = when.astimezone(context.zone)
    return day(when.date(), context.now.date()) + (
        f" {when:%H:%M}" if when.time() != time() else ""
    )
