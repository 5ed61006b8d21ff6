"""The event sensor: what is due at a given moment.

It keeps no timers, so a restart, a laptop's sleep or a change of the clock needs no special case.
"""

from datetime import datetime, timedelta, tzinfo

from prebrief import agenda
from prebrief.config import Briefs
from prebrief.model import Occurrence
from prebrief.store import Store, marks
from prebrief.store.marks import MuteKind

SHORTEST_MEETING = timedelta(minutes=1)
LATEST_BRIEF = timedelta(hours=2)
"""How far into a long meeting a missed brief is still of use."""
LATEST_OVERVIEW = timedelta(hours=4)


def is_quiet(store: Store, now: datetime, zone: tzinfo, briefs: Briefs) -> bool:
    if marks.muted(store, MuteKind.EVERYTHING, now):
        return True
    if briefs.quiet_hours is None:
        return False
    (start, end), time = briefs.quiet_hours, now.astimezone(zone).time()
    return start <= time < end if start <= end else time >= start or time < end


def due_meetings(store: Store, now: datetime, zone: tzinfo, briefs: Briefs) -> list[Occurrence]:
    """Those that start within the lead time, or have started and are not over."""
    horizon = now + briefs.lead + timedelta(seconds=1)
    return [
        each
        for each in agenda.starting(store, now - LATEST_BRIEF, horizon, zone)
        if not each.all_day
        and each.start <= now + briefs.lead
        and now < max(each.end, each.start + SHORTEST_MEETING)
    ]


def overview_is_due(store: Store, now: datetime, zone: tzinfo, briefs: Briefs) -> bool:
    if briefs.overview is None:
        return False
    today = now.astimezone(zone).date()
    time = datetime.combine(today, briefs.overview, zone)
    if not time <= now < time + LATEST_OVERVIEW:
        return False
    midnight = datetime.combine(today + timedelta(days=1), datetime.min.time(), zone)
    return any(not each.all_day for each in agenda.occurrences(store, now, midnight, zone))
