"""What goes into a meeting's brief."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta, tzinfo

from prebrief import agenda
from prebrief.briefing.meeting import Meeting
from prebrief.briefing.obligations import OpenItem, Scope, Survey
from prebrief.briefing.quoting import telling_sentence
from prebrief.briefing.ranking import Index, Ranking, Related, explain
from prebrief.briefing.vocabulary import stems
from prebrief.model import Kind, Occurrence, StoredItem
from prebrief.store import Store, items, related
from prebrief.store.related import Outline
from prebrief.store.times import first_id

MOST_RELATED = 10
MOST_ASKING_MESSAGES = 60
MATCHES_SEARCHED_FOR_ASKS = 20
MOST_NOTES = 3
NOTES_SEARCHED = 30
NOTE_LIFE = timedelta(days=100)
# Most series met within the last week, and are not worth reading further back.
_LOOKS_BACK = (timedelta(days=8), timedelta(days=98))


@dataclass(frozen=True, slots=True)
class Background:
    related: Related
    quote: str | None


@dataclass(frozen=True, slots=True)
class Contents:
    meeting: Meeting
    previous: datetime | None
    """When the series last met."""
    open_items: list[OpenItem]
    related: list[Related]
    background: list[Background]
    """The owner's notes, and then one item for each thread that has nothing open."""
    held_back: bool
    """Whether concealed items would have been shown."""


def gather(store: Store, meeting: Meeting, zone: tzinfo) -> Contents:
    previous = _previous_start(store, meeting.occurrence, zone)
    ranking = Ranking(store, meeting, Index(store, meeting.as_of))
    best = ranking.best()
    also = [each.id for each in best[:MATCHES_SEARCHED_FOR_ASKS]]
    scope = Scope(meeting.as_of, MOST_ASKING_MESSAGES, people=meeting.guests, also=also)
    found = Survey(store, scope, zone).open_items(lambda each: concerns(ranking, each))
    open_items = [each for each in found if not (store.conceals and each.item.encrypted)]

    oldest = first_id(previous) if previous else 0
    best = [each for each in best if each.id >= oldest and each.kind != Kind.NOTE]
    notes = _notes(store, ranking, previous)
    # The messages behind open items always have a place, but keep their rank.
    kept = {item.id: item for item in [*(x.item for x in open_items), *notes][:MOST_RELATED]}
    for item in _readable(store, best, meeting, zone):
        if len(kept) < MOST_RELATED:
            kept.setdefault(item.id, item)
        else:
            break
    rank = {each.id: position for position, each in enumerate(best)}
    ordered = sorted(kept.values(), key=lambda item: rank.get(item.id, len(rank)))
    explained = [explain(ranking, item) for item in ordered]
    concealed = store.conceals and any(each.encrypted for each in best[:MOST_RELATED])
    background = _background(ranking, explained, open_items)
    held_back = concealed or len(found) > len(open_items)
    return Contents(meeting, previous, open_items, explained, background, held_back)


def concerns(ranking: Ranking, open_item: OpenItem) -> bool:
    """Whether an open item belongs in this meeting's brief."""
    ranking.consider(item.id for item in open_item.mentions)
    others = {each.person for each in open_item.others}
    if others & ranking.leading_people:
        return True
    return ranking.has_a_topic and any(ranking.relates(item.id) for item in open_item.mentions)


def _previous_start(store: Store, occurrence: Occurrence, zone: tzinfo) -> datetime | None:
    start = occurrence.start
    for back in _LOOKS_BACK if occurrence.recurring else ():
        with store.concealing(False):
            earlier = agenda.occurrences(store, start - back, start, zone, uid=occurrence.uid)
        if earlier:
            return earlier[-1].start
    return None


def _readable(
    store: Store, ranked: list[Outline], meeting: Meeting, zone: tzinfo
) -> Iterator[StoredItem]:
    for item in items.get(store, [each.id for each in ranked[: MOST_RELATED * 2]]):
        if item.kind is not Kind.EVENT or _was_a_meeting(store, item, zone):
            yield item


def _was_a_meeting(store: Store, event: StoredItem, zone: tzinfo) -> bool:
    with store.concealing(False):
        end = event.date + timedelta(seconds=1)
        held = agenda.occurrences(store, event.date, end, zone, uid=event.source_id)
        return any(Meeting.of(store, each, end).is_attended for each in held)


def _notes(store: Store, ranking: Ranking, previous: datetime | None) -> list[StoredItem]:
    """The latest notes on this series, on meetings with these people, or on this topic."""
    meeting = ranking.meeting
    since = previous or meeting.as_of - NOTE_LIFE
    query = related.of_kind(Kind.NOTE)
    ids = related.latest(store, query, since=since, before=meeting.as_of, limit=NOTES_SEARCHED)
    ranking.consider(ids)
    found = []
    for note in filter(lambda note: ranking.allows(note.id), items.get(store, ids)):
        there = {each.person for each in note.to if not each.is_owner}
        same_people = 2 * len(there & meeting.guests.keys()) > len(there | meeting.guests.keys())
        on_topic = not ranking.leans_on_people and ranking.relates(note.id)
        if note.room == meeting.occurrence.uid or same_people or on_topic:
            found.append(note)
    return found[:MOST_NOTES]


def _background(
    ranking: Ranking, explained: list[Related], open_items: list[OpenItem]
) -> list[Background]:
    meeting = ranking.meeting
    wanted = frozenset(
        stems(" ".join([*meeting.title_words, *meeting.description_words, *ranking.borrowed]))
    )
    raised = [item for each in open_items for item in each.mentions]
    told = {item.thread for item in raised if item.kind is Kind.MAIL}
    notes, threads = [], {}
    for each in explained:
        item = each.item
        if item.kind is Kind.NOTE:
            notes.append(Background(each, item.own_text))
        elif item.thread not in told and item not in raised:
            is_message = item.kind in (Kind.MAIL, Kind.CHAT)
            new = Background(each, telling_sentence(item, wanted) if is_message else None)
            old = threads.setdefault(item.thread, new)
            # A thread is best told by its latest news.
            if new.quote and (not old.quote or item.id > old.related.item.id):
                threads[item.thread] = new
    return notes + [each for each in threads.values() if each.quote or each.related.item.subject]
