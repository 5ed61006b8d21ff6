"""When the owner's meetings are. Series are expanded by the format that read them, on demand."""

import logging
from datetime import datetime, timedelta, tzinfo

from prebrief import registry
from prebrief.logs import describe
from prebrief.model import Occurrence
from prebrief.store import Store, events

# Expanding is slow, so it is done for longer than was asked, and seldom needed again.
EXPAND_BACK = timedelta(days=100)
EXPAND_AHEAD = timedelta(days=45)

log = logging.getLogger(__name__)


def occurrences(
    store: Store, start: datetime, end: datetime, zone: tzinfo, *, uid: str | None = None
) -> list[Occurrence]:
    """Each occurrence that overlaps the range and is not cancelled, by start."""
    pending = events.unexpanded(store, start, end, zone)
    if not pending:
        return events.occurrences(store, start, end, zone, uid)
    span = (start - EXPAND_BACK, end + EXPAND_AHEAD)
    expanded = [(series, _expand(series, *span, zone)) for series in pending]
    with store.transaction():
        for series, found in expanded:
            events.save_expansion(store, series, span, zone, found)
        return events.occurrences(store, start, end, zone, uid)


def _expand(
    series: events.Series, start: datetime, end: datetime, zone: tzinfo
) -> list[Occurrence]:
    try:
        reader = registry.format_named(series.format)
        return list(reader.occurrences(series.definition, start, end, zone))
    except Exception as error:
        log.warning("An event was left out of the agenda: %s", describe(error))
        return []


def starting(store: Store, start: datetime, end: datetime, zone: tzinfo) -> list[Occurrence]:
    """Those occurrences that start within the range."""
    return [each for each in occurrences(store, start, end, zone) if each.start >= start]


def with_key(store: Store, key: str, zone: tzinfo) -> Occurrence | None:
    second, _, uid = key.partition("/")
    start = datetime.fromtimestamp(int(second), zone)
    found = occurrences(store, start, start + timedelta(seconds=1), zone, uid=uid)
    return next((each for each in found if each.key == key), None)
