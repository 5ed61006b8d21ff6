"""Running a search: as it was most likely meant, and failing that in other ways."""

from datetime import datetime
from typing import NamedTuple

from prebrief.errors import UsageError
from prebrief.model import StoredItem
from prebrief.replies import Span
from prebrief.search.plan import Plan, plan_for
from prebrief.search.query import parse, unquestioned
from prebrief.search.ranking import ranked
from prebrief.search.snippets import Marker, opening
from prebrief.search.spelling import respelt
from prebrief.store import Store, items


class Hit(NamedTuple):
    item: StoredItem
    subject: tuple[Span, ...]
    snippet: tuple[Span, ...]


class Results(NamedTuple):
    hits: list[Hit]
    corrected: str = ""
    """If the query found nothing and this spelling of it did: the hits are for this."""


def search(store: Store, typed: str, now: datetime, limit: int) -> Results:
    """The best matches, one a thread. `now` is in the owner's zone."""
    typed = unquestioned(typed)
    hits, words = _attempt(store, typed, now, limit)
    if hits or (corrected := respelt(store, typed, words)) == typed:
        return Results(hits)
    hits, _ = _attempt(store, corrected, now, limit)
    return Results(hits, corrected if hits else "")


def _attempt(store: Store, typed: str, now: datetime, limit: int) -> tuple[list[Hit], list[str]]:
    """The hits, and the words that were looked for."""
    clauses, literal = parse(typed), parse(typed, literally=True)
    if not clauses:
        return [], []

    def literal_hits() -> list[Hit]:
        return _hits(store, plan_for(store, literal, now), limit) if literal != clauses else []

    try:
        plan = plan_for(store, clauses, now)
    except UsageError:
        if hits := literal_hits():
            return hits, []
        raise
    return _hits(store, plan, limit) or literal_hits(), plan.words


def _hits(store: Store, plan: Plan, limit: int) -> list[Hit]:
    marker = Marker(plan.marked)
    return [_hit(store, item, marker) for item in items.get(store, ranked(store, plan, limit))]


def _hit(store: Store, item: StoredItem, marker: Marker) -> Hit:
    subject, snippet = marker.snippet(item.subject), marker.snippet(item.own_text)
    if not (snippet or (subject and item.own_text)):
        snippet = marker.snippet(" ".join([*item.attachments, items.rest_of(store, item.id)]))
    return Hit(item, subject or opening(item.subject), snippet or opening(item.own_text))
