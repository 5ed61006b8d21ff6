"""Which occurrences the graph holds: a series may go on for ever."""

from datetime import datetime, timedelta, tzinfo
from pathlib import Path

from prebrief import agenda
from prebrief.store import Store

REACH = timedelta(days=180)


def expanded_range(store_path: Path, now: datetime, zone: tzinfo) -> tuple[datetime, datetime]:
    """The range around `now`, with its occurrences worked out for a reader that cannot write."""
    with Store.open(store_path) as store:
        agenda.occurrences(store, now - REACH, now + REACH, zone)
    return now - REACH, now + REACH
