"""A meeting's brief, and whether it is worth sending."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta, tzinfo
from typing import NamedTuple

from prebrief.briefing.belonging import concerns
from prebrief.briefing.composing import compose
from prebrief.briefing.contents import gather
from prebrief.briefing.meeting import Meeting
from prebrief.briefing.obligations import OpenItem, open_items
from prebrief.briefing.ranking import Index, Ranking, Related, Relevance
from prebrief.briefing.vocabulary import opening_of, stems
from prebrief.model import Occurrence
from prebrief.replies import Line, Reply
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
    store: Store, occurrences: Iterable[Occurrence], *, now: datetime, zone: tzinfo
) -> dict[str, OpenCount]:
    """How much is open for each occurrence, by its key."""
    found = open_items(store, now=now, zone=zone)
    index = Index(store, now)
    said = set(stems(" ".join(f"{x.item.subject} {opening_of(x.item)}" for x in found)))
    others = {person for each in found for person in each.others}

    def count(meeting: Meeting) -> OpenCount:
        # Ranking is the costly part, and most of a week's entries have nothing to rank.
        words = stems(" ".join(meeting.title_words + meeting.description_words))
        if not meeting.guests_among(others) and said.isdisjoint(words):
            return OpenCount(0, 0)
        relevance = Relevance(Ranking(store, meeting, index))
        relevance.ranking.consider(item.id for each in found for item in each.mentions)
        mine = [each.mine for each in found if concerns(store, relevance, each)]
        return OpenCount(mine.count(True), mine.count(False))

    by_entry: dict[object, OpenCount] = {}
    counts = {}
    for each in occurrences:
        entry = (each.uid, each.title, each.description, each.attendees)
        if entry not in by_entry:
            by_entry[entry] = count(Meeting.of(store, each, now))
        counts[each.key] = by_entry[entry]
    return counts
