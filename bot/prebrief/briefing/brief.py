"""A meeting's brief, and whether it is worth sending."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta, tzinfo
from typing import NamedTuple

from prebrief.briefing import wording
from prebrief.briefing.composing import background_line, open_line
from prebrief.briefing.obligations import OpenItem, open_items
from prebrief.briefing.overlap import overlap_ranking
from prebrief.briefing.ranking import Related
from prebrief.model import Occurrence
from prebrief.replies import Line, Reply, heading
from prebrief.store import Store, people


@dataclass(frozen=True, slots=True)
class Brief:
    occurrence: Occurrence
    send: bool
    """Whether the bot would post it unasked."""
    reply: Reply
    overflow: tuple[Line, ...]
    """The lines that did not fit."""
    related: tuple[Related, ...]
    open_items: tuple[OpenItem, ...]
    """Those that `reply` shows."""

    def as_row(self, text: str) -> dict[str, object]:
        """The line of `prep --json`, where `text` is the body as it would be posted."""
        start = self.occurrence.start
        return {
            "uid": self.occurrence.uid,
            "start": (start.date() if self.occurrence.all_day else start).isoformat(),
            "title": self.occurrence.title,
            "send": self.send,
            "text": text,
            "related": [
                {
                    "source_id": each.item.source_id,
                    "terms": list(each.terms),
                    "people": [person.address for person in each.people],
                }
                for each in self.related
            ],
            "actions": [
                {
                    "source_id": each.item.source_id,
                    "quote": each.action.quote,
                    "class": each.action.kind.value,
                    "owner": "me" if each.mine else each.debtor.address,
                }
                for each in self.open_items
            ],
        }


class OpenCount(NamedTuple):
    owed: int
    awaited: int


def _with_guests(store: Store, occurrence: Occurrence, found: list[OpenItem]) -> list[OpenItem]:
    known = people.by_address(store, [each.party.address for each in occurrence.attendees])
    guests = {each.person for each in known.values() if not each.is_owner}
    return [
        each
        for each in found
        if each.debtor.person in guests or (each.creditor and each.creditor.person in guests)
    ]


def brief_for(
    store: Store,
    occurrence: Occurrence,
    *,
    now: datetime,
    zone: tzinfo,
    as_of: datetime | None = None,
    lead: timedelta | None = None,
) -> Brief:
    """The brief from what is dated before `as_of`: by default now, or the start if earlier.

    With `lead`, the headline reads as it would that long before the start.
    """
    as_of = as_of or min(now, occurrence.start)
    shown = _with_guests(store, occurrence, open_items(store, now=as_of, zone=zone))[:4]
    related = [
        Related(item, (), (), (f"It shares {count} terms and people with the event.",))
        for item, count in overlap_ranking(store, occurrence)
        if item.date < as_of
    ]
    start = occurrence.start.astimezone(zone)
    when = wording.starting(start, start - lead if lead is not None else now.astimezone(zone))
    lines = [open_line(each, now, zone) for each in shown]
    lines += [background_line(each, now, zone) for each in related]
    lines = [replace(x, ref=x.ref and replace(x.ref, meeting=occurrence.key)) for x in lines]
    send = bool(lines and occurrence.attendees and not occurrence.all_day)
    reply = Reply((heading(f"{occurrence.title} {when}"), *lines[:7]))
    return Brief(occurrence, send, reply, tuple(lines[7:]), tuple(related), tuple(shown))


def open_counts(
    store: Store, occurrences: Iterable[Occurrence], *, now: datetime, zone: tzinfo
) -> dict[str, OpenCount]:
    """How much is open for each occurrence, by its key."""
    found = open_items(store, now=now, zone=zone)
    counts = {}
    for occurrence in occurrences:
        mine = [each.mine for each in _with_guests(store, occurrence, found)]
        counts[occurrence.key] = OpenCount(mine.count(True), mine.count(False))
    return counts
