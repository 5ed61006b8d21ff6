"""Asking the full-text index, for the owner's searches."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field

from prebrief.store.connection import Store

_WEIGHTS = "3.0, 1.0, 0.2, 0.7, 0.0"  # subject, own, rest, byline, facets
_LISTED = "(SELECT value FROM json_each(?))"
_ACTIVITY = "coalesce((SELECT activity FROM memberships WHERE item = search.rowid), 0)"


@dataclass(slots=True)
class Bounds:
    """Limits on a search that the index has no words for. An empty list is no limit."""

    first: int = 0
    end: int = 1 << 62
    ids: list[int] = field(default_factory=list)
    not_ids: list[int] = field(default_factory=list)
    activities: list[int] = field(default_factory=list)
    not_activities: list[int] = field(default_factory=list)


def latest(
    store: Store, expression: str, bounds: Bounds, limit: int, *, scored: bool = True
) -> dict[int, float]:
    """The newest matches, each with its BM25 score."""
    conditions = ["search MATCH ?", "rowid >= ?", "rowid < ?"]
    parameters: list[object] = [
        expression,
        max(bounds.first, min(bounds.ids, default=0)),
        bounds.end,
    ]
    for condition, listed in (
        ("+rowid IN", bounds.ids),
        ("+rowid NOT IN", bounds.not_ids),
        (f"{_ACTIVITY} IN", bounds.activities),
        (f"{_ACTIVITY} NOT IN", bounds.not_activities),
    ):
        if listed:
            conditions.append(f"{condition} {_LISTED}")
            parameters.append(json.dumps(listed))
    score = f"-bm25(search, {_WEIGHTS})" if scored else "1.0"
    query = f"SELECT rowid, {score} FROM search WHERE {' AND '.join(conditions)}"
    return dict(store.db.execute(f"{query} ORDER BY rowid DESC LIMIT ?", [*parameters, limit]))


def count(store: Store, expression: str, limit: int) -> int:
    query = "SELECT count(*) FROM (SELECT 1 FROM search WHERE search MATCH ? LIMIT ?)"
    return int(store.value(query, expression, limit))


def threads_and_origins(store: Store, ids: Iterable[int]) -> list[tuple[int, int, str]]:
    query = f"SELECT id, thread, origin FROM items WHERE id IN {_LISTED}"
    return store.db.execute(query, (json.dumps(list(ids)),)).fetchall()
