"""Which open items belong in a meeting's brief."""

from datetime import timedelta

from prebrief.briefing.meeting import topic_words
from prebrief.briefing.obligations import OpenItem
from prebrief.briefing.ranking import Relevance
from prebrief.model import Kind
from prebrief.store import Store, related

OTHER_MEETINGS_WITHIN = timedelta(days=60)
WORDS_LOOKED_FOR = 12


def concerns(store: Store, relevance: Relevance, open_item: OpenItem) -> bool:
    ranking, meeting = relevance.ranking, relevance.meeting
    ranking.consider(item.id for item in open_item.mentions)
    if not ranking.allows(open_item.item.id):
        return False
    guests = {each.person for each in open_item.others} & meeting.guests.keys()
    if relevance.leans_on_people and guests & relevance.leading_people:
        return True
    if any(relevance.is_surely_on_topic(x, with_a_guest=bool(guests)) for x in open_item.mentions):
        return True
    if guests and _is_among_the_guests(relevance, open_item):
        return not _is_for_another_meeting(store, relevance, open_item, guests)
    # One shares many matters with a colleague, but with an outsider mostly just the one.
    outsiders = guests & meeting.outsiders
    return bool(outsiders) and not _is_for_another_meeting(store, relevance, open_item, outsiders)


def _is_among_the_guests(relevance: Relevance, open_item: OpenItem) -> bool:
    """Whether it was raised in a mail among the very people who will meet."""
    there = {each.person for each in open_item.item.people if not each.is_owner}
    return len(there) > 1 and there == relevance.meeting.guests.keys()


def _is_for_another_meeting(
    store: Store, relevance: Relevance, open_item: OpenItem, guests: set[int]
) -> bool:
    meeting = relevance.meeting
    words = topic_words(f"{open_item.item.subject} {open_item.action.quote}", meeting.names)
    if not words:
        return False
    query = " AND ".join(
        [
            related.of_kind(Kind.EVENT),
            related.involving(address for person in guests for address in meeting.guests[person]),
            related.saying(words[:WORDS_LOOKED_FOR], related.SUBJECT),
        ]
    )
    since, before = meeting.as_of - OTHER_MEETINGS_WITHIN, meeting.as_of + OTHER_MEETINGS_WITHIN
    return bool(related.latest(store, query, since=since, before=before, limit=1))
