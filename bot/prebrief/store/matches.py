"""Asking the full-text index, for the owner's searches."""

import json
from collections.abc import Iterable, Sequence
from enum import Enum
from typing import NamedTuple

from prebrief.store.connection import Store

LAST_ID = 1 << 62
_WEIGHTS = "3.0, 1.0, 0.2, 0.7, 0.0"  # subject, own, rest, byline, facets
_LISTED = "(SELECT value FROM json_each(?))"
_PARTIES = (
    "EXISTS (SELECT 1 FROM items CROSS JOIN json_tree(printf('[{}]', {})) AS party"
    f" WHERE items.id = search.rowid AND party.atom IN {_LISTED})"
)


class Trait(Enum):
    """What a `Listed` lists."""

    ID = f"+rowid IN {_LISTED}"
    ACTIVITY = (
        f"EXISTS (SELECT 1 FROM memberships WHERE item = search.rowid AND +activity IN {_LISTED})"
    )
    SENDER = _PARTIES.format("%d", "sender")
    RECIPIENT = _PARTIES.format("%s,%s", "to_addresses, cc_addresses")
    PARTY = _PARTIES.format("%d,%s,%s", "sender, to_addresses, cc_addresses")


class Listed(NamedTuple):
    trait: Trait
    values: Sequence[int]
    negated: bool = False


class Within(NamedTuple):
    ranges: Sequence[tuple[int, int]]
    """Of ids, each without its end. Any one will do."""
    negated: bool = False


Bounds = list[Listed | Within]
"""Conditions that the index has no words for. All must hold."""


def latest(
    store: Store, expression: str, bounds: Bounds, limit: int, *, scored: bool = True
) -> dict[int, float]:
    """The newest matches, each with its BM25 score."""
    first, end = 0, LAST_ID
    conditions: list[str] = []
    parameters: list[object] = []
    for bound in bounds:
        if isinstance(bound, Listed):
            condition = bound.trait.value
            parameters.append(json.dumps(bound.values))
        else:
            condition = " OR ".join(["+rowid >= ? AND +rowid < ?"] * len(bound.ranges))
            edges = [edge for pair in bound.ranges for edge in pair]
            parameters += edges
            if not bound.negated:
                first, end = max(first, min(edges)), min(end, max(edges))
        conditions.append(f" AND {'NOT' * bound.negated} ({condition})")
    rows = store.db.execute(
        f"SELECT rowid, {f'-bm25(search, {_WEIGHTS})' if scored else '1.0'} FROM search"
        f" WHERE search MATCH ? AND rowid >= ? AND rowid < ?{''.join(conditions)}"
        " ORDER BY rowid DESC LIMIT ?",
        [expression, first, end, *parameters, limit],
    )
    return dict(rows)


def count(store: Store, expression: str, limit: int) -> int:
    query = "SELECT count(*) FROM (SELECT 1 FROM search WHERE search MATCH ? LIMIT ?)"
    return int(store.value(query, expression, limit))


def threads_and_origins(store: Store, ids: Iterable[int]) -> list[tuple[int, int, str]]:
    query = f"SELECT id, thread, origin FROM items WHERE id IN {_LISTED}"
    return store.db.execute(query, (json.dumps(list(ids)),)).fetchall()
