"""From a query's clauses to what the index is asked."""

import re
from dataclasses import dataclass, field
from datetime import datetime

from prebrief import dates
from prebrief.errors import UsageError
from prebrief.model import Kind
from prebrief.search.query import Clause
from prebrief.store import Store, directory, people
from prebrief.store.index import Facet, facet, phrase
from prebrief.store.matches import Bounds
from prebrief.store.times import first_id

_KINDS = {kind.value: kind for kind in Kind} | {
    "email": Kind.MAIL,
    "doc": Kind.DOCUMENT,
    "file": Kind.DOCUMENT,
    "calendar": Kind.EVENT,
    "meeting": Kind.EVENT,
}
_ROLES = {
    "from": (Facet.FROM,),
    "to": (Facet.TO, Facet.CC),
    "with": (Facet.FROM, Facet.TO, Facet.CC),
}
_FILLER = re.compile(
    r"a|about|an|and|any|are|at|by|did|do|for|from|in|is|me|my|of|on|or|our|that|the|to|was"
    r"|what|what's|when|where|which|with",
    re.IGNORECASE,
)
MOST_ADDRESSES = 200


@dataclass(slots=True)
class Plan:
    words: list[str] = field(default_factory=list)
    """What the owner is looking for, as typed: this is marked in the results."""
    wanted: list[str] = field(default_factory=list)
    required: list[str] = field(default_factory=list)
    excluded: list[str] = field(default_factory=list)
    bounds: Bounds = field(default_factory=Bounds)

    def expression(self, columns: str = "") -> str:
        """The full-text query, with the wanted words confined to `columns` if any are named."""
        parts = list(self.required)
        if self.wanted:
            wanted = " AND ".join(self.wanted)
            if len(self.words) == len(self.wanted) > 1:
                # This matches nothing more, but scores the words higher when they are in a row.
                wanted += f" OR {phrase(' '.join(self.words))}"
            parts.append(f"{{{columns}}}: ({wanted})" if columns else f"({wanted})")
        parts = parts or [_any([facet(Facet.KIND, kind) for kind in Kind])]
        return " NOT ".join([f"({' AND '.join(parts)})", *self.excluded])


def plan_for(store: Store, clauses: list[Clause], now: datetime) -> Plan:
    plan = Plan()
    telling = [each for each in clauses if not _is_filler(each)]
    for clause in telling if any(not each.negated for each in telling) else clauses:
        if clause.field in ("after", "before", "on"):
            _limit_dates(plan.bounds, clause, now)
        elif clause.field == "activity" or (clause.field, *clause.values) == ("is", "open"):
            _limit_items(store, plan.bounds, clause, now)
        else:
            found = [term for value in clause.values for term in _terms(store, clause, value)]
            if clause.negated:
                plan.excluded.append(_any(found))
            elif clause.field:
                plan.required.append(_any(found))
            else:
                plan.wanted.append(_any(found))
                plan.words += clause.values if clause.quoted else map(_unowned, clause.values)
    return plan


def _is_filler(clause: Clause) -> bool:
    plain = not (clause.field or clause.quoted or clause.negated)
    return plain and all(_FILLER.fullmatch(value) for value in clause.values)


def _unowned(word: str) -> str:
    return re.sub(r"(?<=\w)'s\W*$", "", word)


def _any(terms: list[str]) -> str:
    return f"({' OR '.join(terms)})"


def _terms(store: Store, clause: Clause, value: str) -> list[str]:
    if clause.field in _ROLES:
        found = directory.people_called(store, value)[:MOST_ADDRESSES]
        if not found:
            raise UsageError(f'I know nobody called "{value}".', "Try part of a name or address.")
        return [facet(role, each.id) for each in found for role in _ROLES[clause.field]]
    if clause.field == "subject":
        return [f"subject: {phrase(value)}"]
    if clause.field:
        return _facets(store, clause.field, value)
    return [phrase(value)] if clause.quoted else _spellings(store, _unowned(value))


def _spellings(store: Store, word: str) -> list[str]:
    found = [phrase(word) + "*" * word.endswith("*")]
    if re.fullmatch(r"[^\W\d]+-\w+", word):
        found.append(phrase(word.replace("-", "")))
    if "@" in word:
        known = people.by_address(store, [word.lower()]).values()
        found += [facet(role, each.id) for each in known for role in _ROLES["with"]]
    return found


def _facets(store: Store, name: str, value: str) -> list[str]:
    singular = value.lower().removesuffix("s")
    if name == "has":
        if singular in ("attachment", "file"):
            return [facet(Facet.HAS, "attachment")]
        if singular in ("link", "url"):
            return ["own: http", "own: https"]
        raise UsageError(f'I do not know "has:{value}".', "Try has:attachment or has:link.")
    if singular in _KINDS:
        return [facet(Facet.KIND, _KINDS[singular])]
    if name == "in" and (rooms := directory.rooms_called(store, value)):
        return [facet(Facet.ROOM, room) for room in rooms[:MOST_ADDRESSES]]
    others = "part of a room's name" if name == "in" else "open"
    raise UsageError(
        f'I do not know "{name}:{value}".', f"Try mail, chat, documents, events, notes or {others}."
    )


def _limit_dates(bounds: Bounds, clause: Clause, now: datetime) -> None:
    period = dates.period(clause.values[0], now, ahead=False)
    side = clause.field
    if clause.negated:
        side = "after" if side == "before" else "before"
    if side != "before":
        bounds.first = max(bounds.first, first_id(period.start))
    if side != "after":
        bounds.end = min(bounds.end, first_id(period.end if side == "on" else period.start))


def _limit_items(store: Store, bounds: Bounds, clause: Clause, now: datetime) -> None:
    # Both are imported here, so that a plain search does not wait for them.
    if clause.field == "activity":
        from prebrief.store import activities

        found = [each for value in clause.values for each in activities.named(store, value)]
        if not found:
            raise UsageError(f'No activity is called "{clause.values[0]}".', "Say activities.")
        (bounds.not_activities if clause.negated else bounds.activities).extend(x.id for x in found)
    else:
        from prebrief.briefing import open_items

        assert now.tzinfo is not None
        ids = [each.item.id for each in open_items(store, now=now, zone=now.tzinfo)]
        (bounds.not_ids if clause.negated else bounds.ids).extend(ids or [0])
