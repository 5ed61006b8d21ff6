"""What a round of refinement reads, and how its result is saved."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from prebrief.model import OWNER
from prebrief.store.activities import placing
from prebrief.store.activities.reading import resolve
from prebrief.store.connection import Store
from prebrief.store.marks import MuteKind

_WANTED = "IN (SELECT value FROM json_each(?))"


class Member(NamedTuple):
    item: int
    thread: int
    activity: int
    pinned: bool
    fresh: bool
    loose: bool
    description: bytes


class Move(NamedTuple):
    item: int
    origin: int
    target: int
    """An activity, or -1, -2 and so on for new ones."""


def unrefined(store: Store, limit: int) -> list[int]:
    """The newest items that refinement has yet to see."""
    return store.values("SELECT item FROM unrefined ORDER BY item DESC LIMIT ?", limit)


def count_members(store: Store, at_most: int) -> int:
    return int(store.value("SELECT count(*) FROM (SELECT 1 FROM memberships LIMIT ?)", at_most))


def are_near(store: Store, first: int, second: int, items: int) -> bool:
    """Whether no more than so many analysed items lie between these two."""
    query = "SELECT 1 FROM memberships WHERE item BETWEEN ? AND ? LIMIT 1 OFFSET ?"
    return not store.value(query, *sorted((first, second)), items)


def refined_near(store: Store, item_id: int, *, chatter: bool, limit: int) -> list[int]:
    """Refined items around this one: as many before as after it, where there are enough."""
    # The inner limit bounds the scan while most of a large import is still unrefined.
    query = (
        "SELECT item FROM (SELECT item FROM descriptions WHERE chatter = ? AND item {} LIMIT ?)"
        " WHERE item NOT IN (SELECT item FROM unrefined)"
    )
    earlier, later = (
        store.values(query.format(side), chatter, item_id, limit)
        for side in ("<= ? ORDER BY item DESC", "> ? ORDER BY item")
    )
    earlier = earlier[: max(limit // 2, limit - len(later))]
    return earlier + later[: limit - len(earlier)]


def members(store: Store, item_ids: Sequence[int]) -> list[Member]:
    """These items, oldest first."""
    rows = store.db.execute(
        "SELECT item, thread, memberships.activity, item_key NOT NULL, loose NOT NULL,"
        " coalesce(loose, 0), data FROM memberships CROSS JOIN descriptions USING (item)"
        " CROSS JOIN items ON id = item LEFT JOIN activity_pins ON item_key = key"
        f" LEFT JOIN unrefined USING (item) WHERE item {_WANTED} ORDER BY item",
        (json.dumps(item_ids),),
    )
    return list(map(Member._make, rows))


def persons(store: Store) -> dict[int, int | None]:
    """The person of each address that is joined to others, with None for the owner."""
    query = "SELECT id, nullif(person, ?) FROM addresses WHERE person IS NOT NULL"
    return dict(store.db.execute(query, (OWNER,)))


def held(store: Store, activities: Iterable[int]) -> list[int]:
    """Those of these that the owner has corrected or muted."""
    return store.values(
        "SELECT value FROM json_each(?) WHERE value IN (SELECT activity FROM activity_titles)"
        " OR EXISTS (SELECT 1 FROM activity_pins WHERE activity = value)"
        " OR EXISTS (SELECT 1 FROM mutes WHERE kind = ? AND target = CAST(value AS TEXT))",
        json.dumps(list(activities)),
        MuteKind.ACTIVITY.value,
    )


def save(store: Store, seen: Sequence[int], moves: Sequence[Move]) -> set[int]:
    """Make the moves, and give the activities that were concerned.

    An item that was deleted, moved or pinned while the moves were worked out is left as it is.
    """
    free = set(
        store.db.execute(
            "SELECT item, activity FROM memberships CROSS JOIN items ON id = item"
            f" WHERE item {_WANTED} AND key NOT IN (SELECT item_key FROM activity_pins)",
            (json.dumps([move.item for move in moves]),),
        )
    )
    moves = [move for move in moves if (move.item, move.origin) in free]
    targets = {move.target for move in moves}
    founded = [target for target in targets if target < 0]
    living = {target: resolve(store, target) for target in targets if target > 0}
    living.update(zip(founded, placing.new_ids(store, len(founded)), strict=True))
    placing.place(store, {move.item: living[move.target] for move in moves})
    # An activity that is now empty lives on where most of its items went.
    flows = Counter((move.origin, living[move.target]) for move in moves)
    store.db.executemany(
        "INSERT OR IGNORE INTO activity_successors SELECT ?1, ?2"
        " WHERE NOT EXISTS (SELECT 1 FROM activities WHERE id = ?1)",
        [flow for flow, _ in flows.most_common()],
    )
    store.db.execute(f"DELETE FROM unrefined WHERE item {_WANTED}", (json.dumps(seen),))
    return {activity for flow in flows for activity in flow}
