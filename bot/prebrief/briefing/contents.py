"""What goes into a meeting's brief."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta, tzinfo

from prebrief import agenda, wording
from prebrief.briefing.belonging import concerns
from prebrief.briefing.meeting import Meeting
from prebrief.briefing.obligations import OpenItem, Scope, Survey
from prebrief.briefing.quoting import telling_sentence
from prebrief.briefing.ranking import Index, Ranking, Related, Relevance
from prebrief.model import Kind, Occurrence, StoredItem
from prebrief.store import Store, analyses, items, related

MOST_ITEMS = 7
MOST_RELATED = 10
MOST_ASKING_MESSAGES = 50
CANDIDATES_READ = 24
DOCUMENTS_READ = 2
AT_FIRST_FROM_A_THREAD = 3
MOST_NOTES = 3
NOTES_SEARCHED = 30
NOTE_LIFE = timedelta(days=100)
# Most series met within the last week, and are not worth reading further back.
_LOOKS_BACK = (timedelta(days=8), timedelta(days=98))


@dataclass(frozen=True, slots=True)
class Background:
    related: Related
    quote: str | None

    @property
    def tells(self) -> bool:
        return bool(self.quote) or self.related.item.kind is Kind.DOCUMENT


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
    has_news: bool
    """Whether there is anything to say that the owner has not been told at the last sitting."""


def gather(store: Store, meeting: Meeting, zone: tzinfo) -> Contents:
    previous = _previous_start(store, meeting.occurrence, zone)
    relevance = Relevance(Ranking(store, meeting, Index(store, meeting.as_of)))
    also = [each.id for each in relevance.ranking.best()[:CANDIDATES_READ]]
    scope = Scope(meeting.as_of, MOST_ASKING_MESSAGES, people=meeting.guests, also=also)
    found = Survey(store, scope, zone).open_items(lambda each: concerns(store, relevance, each))
    open_items = [each for each in found if not (store.conceals and each.item.encrypted)]

    candidates = [each for each in relevance.ranking.best(previous) if each.kind != Kind.NOTE]
    ranked = [each.id for each in candidates]
    # A document has no guests on it, so even the right one can rank low.
    documents = [each.id for each in candidates if each.kind == Kind.DOCUMENT]
    read = list(dict.fromkeys(ranked[:CANDIDATES_READ] + documents[:DOCUMENTS_READ]))
    with store.concealing(False):
        best = [*_notes(store, relevance, previous), *_belonging(store, relevance, read, zone)]
    readable = [item for item in best if not (store.conceals and item.encrypted)]
    # The messages behind open items are sure of a place if they belong, and keep their rank.
    raised = [each.item for each in open_items[:MOST_ITEMS]]
    sure = [item for item in raised if item in readable]
    kept = list(dict.fromkeys(sure + _varied(meeting, readable, raised) + raised))[:MOST_RELATED]
    rank = {item_id: position for position, item_id in enumerate(ranked)}
    kept.sort(key=lambda item: rank.get(item.id, len(rank)))
    background = _background(store, relevance, [x for x in readable if x in kept], open_items)
    concealed = store.conceals and any(item.encrypted for item in best[:MOST_RELATED])
    return Contents(
        meeting=meeting,
        previous=previous,
        open_items=open_items,
        related=[relevance.explain(item) for item in kept],
        background=background,
        held_back=concealed or len(open_items) < len(found),
        has_news=concealed
        or any(_is_news(each, relevance, previous) for each in background)
        or any(_has_moved(each, meeting, previous, zone) for each in found),
    )


def _is_news(background: Background, relevance: Relevance, previous: datetime | None) -> bool:
    item = background.related.item
    if previous is None or item.kind is Kind.NOTE:
        return item.kind is not Kind.EVENT  # An earlier meeting's title is no reason to speak.
    # A team's members write every day, and most of that is not for the team's meeting.
    guests = relevance.meeting.guests
    is_theirs = item.sender is not None and (item.sender.is_owner or item.sender.person in guests)
    with_most = is_theirs and 2 * len(background.related.people) > len(guests)
    return background.tells and (with_most or relevance.is_on_topic(item))


def _has_moved(
    open_item: OpenItem, meeting: Meeting, previous: datetime | None, zone: tzinfo
) -> bool:
    if previous is None or open_item.mentions[-1].date >= previous:
        return True
    then, today = (each.astimezone(zone).date() for each in (previous, meeting.occurrence.start))
    return open_item.due is not None and then < open_item.due <= today


def _previous_start(store: Store, occurrence: Occurrence, zone: tzinfo) -> datetime | None:
    start = occurrence.start
    for back in _LOOKS_BACK if occurrence.recurring else ():
        with store.concealing(False):
            earlier = agenda.occurrences(store, start - back, start, zone, uid=occurrence.uid)
        if earlier:
            return earlier[-1].start
    return None


def _belonging(
    store: Store, relevance: Relevance, ids: list[int], zone: tzinfo
) -> Iterator[StoredItem]:
    for item in filter(relevance.holds_for, items.get(store, ids)):
        if item.kind is not Kind.EVENT or _was_a_meeting(store, item, zone):
            yield item


def _varied(
    meeting: Meeting, ranked: list[StoredItem], raised: list[StoredItem]
) -> list[StoredItem]:
    """In order, but the best of each kind comes first, and a long thread gives way to the rest."""
    threads = Counter(item.thread for item in raised)
    kinds = set()
    turns = {}
    for item in ranked:
        # What no guest has seen is a kind of its own: it is the likeliest to be news to the room.
        kind = item.kind, bool(meeting.guests_among(item.people))
        leads = kind not in kinds and item.kind is not Kind.EVENT
        turns[item] = (
            -1
            if leads or item.kind is Kind.NOTE
            else threads[item.thread] // AT_FIRST_FROM_A_THREAD
        )
        threads[item.thread] += 1
        kinds.add(kind)
    return sorted(ranked, key=turns.__getitem__)


def _was_a_meeting(store: Store, event: StoredItem, zone: tzinfo) -> bool:
    end = event.date + timedelta(seconds=1)
    held = agenda.occurrences(store, event.date, end, zone, uid=event.source_id)
    return any(Meeting.of(store, each, end).is_attended for each in held)


def _notes(store: Store, relevance: Relevance, previous: datetime | None) -> list[StoredItem]:
    """The latest notes on this series, on meetings with these people, or on this topic."""
    meeting = relevance.meeting
    since = previous or meeting.as_of - NOTE_LIFE
    query = related.of_kind(Kind.NOTE)
    ids = related.latest(store, query, since=since, before=meeting.as_of, limit=NOTES_SEARCHED)
    relevance.ranking.consider(ids)
    found = []
    for note in items.get(store, filter(relevance.ranking.allows, ids)):
        there = {each.person for each in note.to if not each.is_owner}
        same_people = 2 * len(there & meeting.guests.keys()) > len(there | meeting.guests.keys())
        if note.room == meeting.occurrence.uid or same_people or relevance.is_on_topic(note):
            found.append(note)
    return found[:MOST_NOTES]


def _background(
    store: Store, relevance: Relevance, best: list[StoredItem], open_items: list[OpenItem]
) -> list[Background]:
    raised = [item for each in open_items for item in each.mentions]
    actions = analyses.actions_of(store, best)
    told = {item.thread for item in raised if item.kind is Kind.MAIL}
    threads: dict[int, tuple[StoredItem, str | None]] = {}
    for item in best:
        if item.kind in (Kind.MAIL, Kind.CHAT):
            if item.thread in told or item in raised:
                continue
            quote = telling_sentence(item, actions[item.id], relevance.stems)
        else:
            quote = item.own_text if item.kind is Kind.NOTE else None
        # Each note is its own, though they all answer the same meeting.
        thread = item.id if item.kind is Kind.NOTE else item.thread
        shown, old_quote = threads.setdefault(thread, (item, quote))
        if quote and (not old_quote or item.id > shown.id):
            threads[thread] = item, quote  # A thread is best told by its latest news.
    found = [Background(relevance.explain(item), quote) for item, quote in threads.values()]
    # A message with nothing to quote is known only by its subject, which tells least.
    return [each for each in found if each.tells] + [
        each for each in found if not each.tells and wording.subject(each.related.item)
    ]
