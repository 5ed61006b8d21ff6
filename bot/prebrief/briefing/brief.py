"""A meeting's brief, and whether it is worth sending."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta, tzinfo
from typing import NamedTuple

from prebrief.briefing.belonging import concerns
from prebrief.briefing.composing import compose
from prebrief.briefing.contents import gather
from prebrief.briefing.meeting import Meeting
from prebrief.briefing.obligations import OpenItem, open_items
from prebrief.briefing.ranking import Index, Ranking, Related, Relevance
from prebrief.briefing.vocabulary import label_of, opening_of, stems
from prebrief.model import Occurrence
from prebrief.replies import Line, Ref, Reply
from prebrief.store import Store, marks, sources
from prebrief.store.marks import MuteKind

LONG_FAILURE = timedelta(hours=1)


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
    meeting = Meeting.of(store, occurrence, as_of or min(now, occurrence.start))
    contents = gather(store, meeting, zone)
    failing = [each for each in sources.health(store) if each.failing_since]
    page = compose(contents, failing, now.astimezone(zone), lead)
    # With a source down for long, having nothing to say may only mean not having heard.
    blind = any(x.failing_since and now - x.failing_since >= LONG_FAILURE for x in failing)
    send = (
        meeting.is_attended
        and occurrence.uid not in marks.muted(store, MuteKind.SERIES, now)
        and (contents.has_news or blind)
    )
    related = tuple(contents.related)
    return Brief(occurrence, send, Reply(page.lines), page.overflow, related, page.open_items)


def open_counts(
    store: Store, occurrences: Sequence[Occurrence], *, now: datetime, zone: tzinfo
) -> dict[str, OpenCount]:
    """How much is open for each occurrence, by its key."""
    # The sittings of a series have the same count, and ranking is the costly part.
    entries = {each.key: (each.uid, each.title, each.attendees) for each in occurrences}
    meetings = {entries[each.key]: each for each in occurrences}
    index = Index(store, now)
    judges = {
        entry: Relevance(Ranking(store, meeting, index))
        for entry, each in meetings.items()
        if (meeting := Meeting.of(store, each, now)).is_attended
    }
    belongs: dict[Ref, set[object]] = {}

    def is_wanted(each: OpenItem) -> bool:
        said = set(stems(" ".join(f"{label_of(x)} {opening_of(x)}" for x in each.mentions)))
        belongs[each.ref] = {
            entry
            for entry, relevance in judges.items()
            if _may_concern(relevance, each, said) and concerns(store, relevance, each)
        }
        return bool(belongs[each.ref])

    found = open_items(store, now=now, zone=zone, wanted=is_wanted) if judges else []
    sides = {
        key: [x.mine for x in found if entry in belongs[x.ref]] for key, entry in entries.items()
    }
    return {key: OpenCount(mine.count(True), mine.count(False)) for key, mine in sides.items()}


def _may_concern(relevance: Relevance, open_item: OpenItem, said: set[str]) -> bool:
    """A quick test that spares most pairs the full one."""
    threads = (anchor.thread for anchor in relevance.ranking.anchors)
    return (
        bool(relevance.meeting.guests_among(open_item.others))
        or not said.isdisjoint(relevance.stems)
        or open_item.item.thread in threads
    )
