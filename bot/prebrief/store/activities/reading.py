"""Reading activities. Wherever an id is asked for, that of a merged-away activity will do."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import islice

from prebrief.model import Address
from prebrief.store import people as address_book
from prebrief.store.activities.names import name_of
from prebrief.store.connection import Store
from prebrief.store.times import date_of, first_id

PEOPLE_SAMPLE = 200
RECENT_SAMPLE = 2000
UNNAMED_SAMPLE = 500
"""Only among so many of the latest are names worked out in order to search them."""

# Joined with `items`, so that a concealing store leaves out what is encrypted.
_MEMBERS = "memberships CROSS JOIN items ON id = item WHERE activity = ?"


@dataclass(frozen=True, slots=True)
class Activity:
    id: int
    name: str
    size: int
    last: datetime
    """The date of its newest item."""


def resolve(store: Store, activity: int) -> int:
    """The id under which an activity lives on, after any merges."""
    query = "SELECT successor FROM activity_successors WHERE activity = ?"
    while successor := store.value(query, activity):
        activity = successor
    return activity


def activity_of(store: Store, item_ids: Iterable[int]) -> dict[int, int]:
    """The activity of each of these items that has been analysed."""
    query = "SELECT item, activity FROM memberships WHERE item IN (SELECT value FROM json_each(?))"
    return dict(store.db.execute(query, (json.dumps(list(item_ids)),)))


def members(store: Store, activity: int, *, before: datetime, limit: int) -> list[int]:
    """The ids of an activity's latest items, newest first."""
    query = f"SELECT item FROM {_MEMBERS} AND item < ? ORDER BY item DESC LIMIT ?"
    return store.values(query, resolve(store, activity), first_id(before), limit)


def get(store: Store, ids: Iterable[int]) -> list[Activity]:
    """These activities, each once, in the order given. Any that are gone are left out."""
    living = dict.fromkeys(resolve(store, activity) for activity in ids)
    return [found for activity in living if (found := _read(store, activity))]


def _read(store: Store, activity: int) -> Activity | None:
    query = (
        f"SELECT count(*), max(item) FROM {_MEMBERS}"
        if store.conceals
        else "SELECT size, latest FROM activities WHERE id = ?"
    )
    size, latest = store.db.execute(query, (activity,)).fetchone() or (0, 0)
    return Activity(activity, name_of(store, activity), size, date_of(latest)) if size else None


def recent(store: Store, now: datetime, limit: int) -> list[Activity]:
    """What the owner is working on: the busiest activities of the weeks up to `now`.

    Each item's weight halves with every fortnight of its age. Mass mail has none.
    """
    weights: dict[int, float] = {}
    for activity, item_id in store.db.execute(
        "SELECT activity, item FROM memberships CROSS JOIN items ON id = item"
        " WHERE item <= ? AND origin IN ('person', 'list') ORDER BY item DESC LIMIT ?",
        (first_id(now + timedelta(seconds=1)) - 1, RECENT_SAMPLE),
    ):
        fortnights = (now - date_of(item_id)) / timedelta(days=14)
        weights[activity] = weights.get(activity, 0) + 0.5**fortnights
    return get(store, sorted(weights, key=lambda activity: -weights[activity])[:limit])


def named(store: Store, words: str, limit: int = 10) -> list[Activity]:
    """The activities whose names hold all of `words`: exact names first, then the latest."""
    wanted = words.casefold().split()
    rows = store.db.execute(
        "SELECT id, coalesce(title, name) AS kept FROM activities"
        " LEFT JOIN activity_titles ON activity_titles.activity = id"
        " LEFT JOIN activity_names ON activity_names.activity = id WHERE kept NOT NULL"
        " OR id IN (SELECT id FROM activities ORDER BY latest DESC LIMIT ?) ORDER BY latest DESC",
        (UNNAMED_SAMPLE,),
    ).fetchall()
    names = [(each, (name or name_of(store, each)).casefold()) for each, name in rows]
    fitting = [pair for pair in names if wanted and all(word in pair[1] for word in wanted)]
    fitting.sort(key=lambda pair: pair[1].split() != wanted)
    return list(islice(filter(None, (_read(store, each) for each, _ in fitting)), limit))


def people(store: Store, activity: int, limit: int) -> list[Address]:
    """Who takes most part in an activity's latest items, the owner aside."""
    shares: Counter[int] = Counter()
    for sender, to, cc in store.db.execute(
        f"SELECT sender, to_addresses, cc_addresses FROM {_MEMBERS} ORDER BY item DESC LIMIT ?",
        (resolve(store, activity), PEOPLE_SAMPLE),
    ):
        # Writing counts for more than being written to.
        shares.update([sender, sender, *json.loads(to), *json.loads(cc)])
    known = address_book.by_id(store, shares)
    by_person: Counter[int] = Counter()
    usual: dict[int, Address] = {}
    for address_id, share in shares.most_common():
        if (address := known.get(address_id)) and not address.is_owner:
            by_person[address.person] += share
            usual.setdefault(address.person, address)
    return [usual[person] for person, _ in by_person.most_common(limit)]


def weekly_counts(store: Store, activity: int, now: datetime, weeks: int) -> list[int]:
    """How many items it gained in each of the weeks before `now`, oldest first."""
    activity = resolve(store, activity)
    edges = [first_id(now - timedelta(weeks=ago)) for ago in range(weeks, -1, -1)]
    query = f"SELECT count(*) FROM {_MEMBERS} AND item >= ? AND item < ?"
    return [store.value(query, activity, *edges[week : week + 2]) for week in range(weeks)]
