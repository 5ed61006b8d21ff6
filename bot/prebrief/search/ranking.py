"""Which matches come first."""

from prebrief.model import Origin
from prebrief.search.plan import Plan
from prebrief.store import Store, matches
from prebrief.store.matches import LAST_ID, Within
from prebrief.store.times import IDS_PER_SECOND

CANDIDATES = 300
"""Matches are scored this many at a time, newest first, so that a common word stays quick."""
CANDIDATES_A_RESULT = 10
MOST_ROUNDS = 10
RECENCY_SHARE = 0.2
RECENCY_HALF_LIFE = 90 * 86_400 * IDS_PER_SECOND
MASS_MAIL_SHARE = 0.6
_OWN_COLUMNS = "subject own byline facets"


def ranked(store: Store, plan: Plan, limit: int) -> list[int]:
    """The ids of the best matches, one a thread."""
    best: dict[int, int] = {}
    # What merely quotes the words comes after all that says them.
    for columns in (_OWN_COLUMNS, "") if plan.wanted else ("",):
        if len(best) < limit:
            _add_matches(store, plan, columns, limit, best)
    return list(best.values())[:limit]


def _add_matches(store: Store, plan: Plan, columns: str, limit: int, best: dict[int, int]) -> None:
    most, end = max(CANDIDATES, limit * CANDIDATES_A_RESULT), LAST_ID
    scored = bool(plan.wanted)
    # It takes more than one round only if a few long threads fill the first.
    for _ in range(MOST_ROUNDS):
        bounds = [*plan.bounds, Within([(0, end)])]
        scores = matches.latest(store, plan.expression(columns), bounds, most, scored=scored)
        more, end = len(scores) == most, min(scores, default=0)
        if more and columns:
            # Of the older matches, those with the words in their subject may still win.
            older = [*plan.bounds, Within([(0, end)])]
            scores |= matches.latest(store, plan.expression("subject"), older, most // 3)
        for item_id, thread in _ordered(store, scores, scored):
            best.setdefault(thread, item_id)
        if len(best) >= limit or not more:
            return


def _ordered(store: Store, scores: dict[int, float], scored: bool) -> list[tuple[int, int]]:
    newest = max(scores, default=0)
    found = []
    for item_id, thread, origin in matches.threads_and_origins(store, scores):
        score = scores[item_id]
        score *= 1 + RECENCY_SHARE * 0.5 ** ((newest - item_id) / RECENCY_HALF_LIFE)
        if origin not in (Origin.PERSON, Origin.LIST):
            score *= MASS_MAIL_SHARE
        found.append((score if scored else 0, item_id, thread))
    return [(item_id, thread) for _, item_id, thread in sorted(found, reverse=True)]
