"""Running a search, and ranking what it finds."""

import re
from datetime import datetime
from typing import NamedTuple

from prebrief.model import Origin, StoredItem
from prebrief.replies import Span
from prebrief.search.plan import Plan, plan_for
from prebrief.search.query import parse
from prebrief.search.snippets import Marker, excerpt
from prebrief.search.spelling import corrections
from prebrief.store import Store, items, matches
from prebrief.store.times import IDS_PER_SECOND

CANDIDATES = 300
"""Only this many of the newest matches are scored, so a common word is as quick as a rare one."""
CANDIDATES_A_RESULT = 10
RECENCY_SHARE = 0.2
RECENCY_HALF_LIFE = 90 * 86_400 * IDS_PER_SECOND
MASS_MAIL_SHARE = 0.6
WORDS_TO_CORRECT = 4
_OWN_COLUMNS = "subject own byline facets"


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
    clauses, literal = parse(typed), parse(typed, dates=False)
    if not clauses:
        return Results([])
    plan = plan_for(store, clauses, now)
    hits = _hits(store, plan, limit)
    if not hits and literal != clauses:
        hits = _hits(store, plan_for(store, literal, now), limit)
    return Results(hits) if hits else _respelt(store, typed, plan.words, now, limit)


def _respelt(store: Store, typed: str, words: list[str], now: datetime, limit: int) -> Results:
    corrected = typed
    for word in words[:WORDS_TO_CORRECT]:
        # The index knows only stems, so a correction must be seen spelt out in some text.
        spelt = (each for each in corrections(store, word)[:8] if _is_written(store, each))
        if correction := next(spelt, None):
            corrected = re.sub(rf"\b{word}\b", correction, corrected, count=1)
    hits = _hits(store, plan_for(store, parse(corrected), now), limit) if corrected != typed else []
    return Results(hits, corrected if hits else "")


def _is_written(store: Store, word: str) -> bool:
    found = matches.latest(store, f'"{word}"', matches.Bounds(), 20, scored=False)
    written = re.compile(rf"\b{word}\b", re.IGNORECASE)
    return any(
        written.search(f"{item.subject} {item.sender and item.sender.name} {item.own_text}")
        for item in items.get(store, found)
    )


def _hits(store: Store, plan: Plan, limit: int) -> list[Hit]:
    most = max(CANDIDATES, limit * CANDIDATES_A_RESULT)
    best: dict[int, int] = {}
    if not plan.wanted:
        found = matches.latest(store, plan.expression(), plan.bounds, most, scored=False)
        for item_id, thread, _ in sorted(matches.threads_and_origins(store, found), reverse=True):
            best.setdefault(thread, item_id)
    else:
        scores = matches.latest(store, plan.expression(_OWN_COLUMNS), plan.bounds, most)
        if len(scores) == most:
            # There are older matches too. Of those, the ones with it in the subject may still win.
            scores = (
                matches.latest(store, plan.expression("subject"), plan.bounds, most // 3) | scores
            )
        _add_best(store, scores, best)
        if len(best) < limit:
            # Only now what merely quotes the words.
            quoting = matches.latest(store, plan.expression(), plan.bounds, most)
            _add_best(store, {key: quoting[key] for key in quoting.keys() - scores.keys()}, best)
    marker = Marker(plan.words)
    return [_hit(store, item, marker) for item in items.get(store, list(best.values())[:limit])]


def _add_best(store: Store, scores: dict[int, float], best: dict[int, int]) -> None:
    newest = max(scores, default=0)
    ranked = []
    for item_id, thread, origin in matches.threads_and_origins(store, scores):
        recency = 0.5 ** ((newest - item_id) / RECENCY_HALF_LIFE)
        score = scores[item_id] * (1 + RECENCY_SHARE * recency)
        by_person = origin in (Origin.PERSON, Origin.LIST)
        ranked.append((score if by_person else score * MASS_MAIL_SHARE, item_id, thread))
    for _, item_id, thread in sorted(ranked, reverse=True):
        best.setdefault(thread, item_id)


def _hit(store: Store, item: StoredItem, marker: Marker) -> Hit:
    snippet = marker.snippet(item.own_text)
    if snippet is None and not (item.own_text and marker.marks(item.subject)):
        snippet = marker.snippet(" ".join([*item.attachments, items.rest_of(store, item.id)]))
    subject = marker.marked(excerpt(item.subject))
    return Hit(item, subject, snippet or marker.marked(excerpt(item.own_text)))
