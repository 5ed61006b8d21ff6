"""What activities are called: by their main subject, or by the terms that their threads share."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from prebrief.store.connection import Store
from prebrief.store.rows import bare_subject

SAMPLE = 30
MAX_LENGTH = 48
MAX_TERMS = 3
SMALLEST_KEPT = 3
"""A smaller activity is named whenever it is shown, which saves naming thousands that never are."""
MATURE = 12
"""A name given to a smaller activity is given again when that has tripled. Others stay."""


class _Member(NamedTuple):
    item: int
    thread: int
    subject: str
    terms: list[tuple[str, float]]


def name_of(store: Store, activity: int) -> str:
    kept = store.value(
        "SELECT coalesce((SELECT title FROM activity_titles WHERE activity = ?1),"
        " (SELECT name FROM activity_names WHERE activity = ?1))",
        activity,
    )
    return kept or _choose(store, activity)[0] or f"Activity {activity}"


def keep_names(store: Store, activities: Iterable[int]) -> None:
    """Fix the names of those that have none yet, or have outgrown an early one."""
    for activity, size in store.db.execute(
        "SELECT id, activities.size FROM activities"
        " LEFT JOIN activity_names AS old ON activity = id"
        " WHERE id IN (SELECT value FROM json_each(?)) AND activities.size >= ?"
        " AND (name IS NULL OR (old.size < ? AND activities.size >= 3 * old.size))",
        (json.dumps(list(activities)), SMALLEST_KEPT, MATURE),
    ).fetchall():
        name, sources = _choose(store, activity)
        if name:
            store.db.execute("DELETE FROM activity_names WHERE activity = ?", (activity,))
            store.db.execute("INSERT INTO activity_names VALUES (?, ?, ?)", (activity, name, size))
            rows = [(item_id, activity) for item_id in sources]
            store.db.executemany("INSERT INTO name_sources VALUES (?, ?)", rows)


def _sample(store: Store, activity: int) -> list[_Member]:
    """The latest members, newest first. A name is shown anywhere, so none is encrypted."""
    rows = store.db.execute(
        "SELECT id, thread, subject, terms FROM memberships"
        " CROSS JOIN items ON id = memberships.item"
        " CROSS JOIN texts ON texts.item = id CROSS JOIN analyses ON analyses.item = id"
        " WHERE activity = ? AND NOT encrypted ORDER BY memberships.item DESC LIMIT ?",
        (activity, SAMPLE),
    )
    return [
        _Member(item_id, thread, bare_subject(subject)[0], json.loads(terms))
        for item_id, thread, subject, terms in rows
    ]


def _choose(store: Store, activity: int) -> tuple[str, set[int]]:
    """A name, which may be empty, and the items that it was taken from."""
    members = _sample(store, activity)
    subjects = Counter(member.subject.casefold() for member in members if member.subject)
    usual, uses = subjects.most_common(1)[0] if subjects else ("", 0)
    if 2 * uses < len(members) and (phrases := _shared_phrases(members)):
        name = _shortened(", ".join(_as_written(store, *each) for each in phrases.items()))
        return name[0].upper() + name[1:], set(phrases.values())
    for member in members:
        if usual and member.subject.casefold() == usual:
            return _shortened(member.subject), {member.item}
    return "", set()


def _shared_phrases(members: Sequence[_Member]) -> dict[str, int]:
    """The best terms that repeat no word, each with the newest item that has it."""
    by_thread: dict[str, dict[int, float]] = {}
    sources: dict[str, int] = {}
    for member in members:
        subject = member.subject.lower()
        for term, weight in member.terms:
            weights = by_thread.setdefault(term, {})
            weight *= (2 if term.lower() in subject else 1) * (1.5 if " " in term else 1)
            weights[member.thread] = max(weight, weights.get(member.thread, 0))
            sources.setdefault(term, member.item)
    scores = {term: sum(found.values()) * len(found) ** 0.5 for term, found in by_thread.items()}
    ranked = sorted(scores, key=lambda term: -scores[term])
    chosen = ranked[:1]
    for term in ranked[1:]:
        if len(chosen) == MAX_TERMS or scores[term] < scores[ranked[0]] / 2:
            break
        is_shared = len(by_thread[term]) >= min(2, len(by_thread[ranked[0]]))
        fits = len(", ".join([*chosen, term])) <= MAX_LENGTH
        if is_shared and fits and _stems(term).isdisjoint(_stems(" ".join(chosen))):
            chosen.append(term)
    return {term: sources[term] for term in chosen}


def _stems(text: str) -> set[str]:
    return {word.removesuffix("s")[:5] for word in text.lower().split()}


def _as_written(store: Store, term: str, item_id: int) -> str:
    """The term with the capitals that its writer gave it, in running text if it is there."""
    text = store.value("SELECT own || ' ' || subject FROM texts WHERE item = ?", item_id) or ""
    start = text.lower().find(term.lower())
    written = text[start : start + len(term)]
    return written if written.lower() == term.lower() else term


def _shortened(name: str) -> str:
    if len(name) <= MAX_LENGTH:
        return name
    return name[:MAX_LENGTH].rsplit(" ", 1)[0][: MAX_LENGTH - 1].rstrip(",:;- ") + "…"
