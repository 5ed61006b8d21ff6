"""The ranking of Scerri et al.: a plain count of the terms and people shared with the event."""

from collections import Counter

from prebrief.model import OWNER, Kind, Occurrence, StoredItem
from prebrief.store import Store, analyses, items, people, related
from prebrief.store.rows import key_of
from prebrief.store.times import first_id

_NO_LIMIT = -1


def overlap_ranking(
    store: Store, occurrence: Occurrence, *, limit: int = 10
) -> list[tuple[StoredItem, int]]:
    """The earlier items that share most with the event, each with its count. Ties: newest first.

    Terms are those that the event was tagged with. People are its organizer and attendees, less
    the owner, and one person counts once whatever their addresses.
    """
    event = items.by_key(store, key_of(Kind.EVENT, occurrence.uid))
    if event is None:
        return []
    shared: Counter[int] = Counter()
    for term in analyses.terms_of(store, [event.id]).get(event.id, []):
        shared.update(analyses.tagged_with(store, term.text))
    for person in {address.person for address in event.people} - {OWNER}:
        query = related.involving(people.addresses_of(store, [person]))
        shared.update(related.latest(store, query, before=occurrence.start, limit=_NO_LIMIT))
    earlier = [each for each in shared if each < first_id(occurrence.start) and each != event.id]
    best = sorted(earlier, key=lambda item_id: (shared[item_id], item_id), reverse=True)
    return [(item, shared[item.id]) for item in items.get(store, best[:limit])]
