"""From a query's clauses to what the index is asked."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime

from prebrief import dates
from prebrief.errors import UsageError
from prebrief.model import Address, Kind
from prebrief.search.forms import forms_of
from prebrief.search.query import DATED, Clause
from prebrief.store import Store, directory, people
from prebrief.store.index import Facet, facet, phrase
from prebrief.store.matches import LAST_ID, Bounds, Listed, Trait, Within
from prebrief.store.times import first_id
from prebrief.text.folding import folded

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
_TRAITS = {"from": Trait.SENDER, "to": Trait.RECIPIENT, "with": Trait.PARTY}
_FILLER = re.compile(
    r"a|about|an|and|any|are|at|by|did|do|for|from|in|is|me|my|of|on|or|our|that|the|to|was"
    r"|what|what's|when|where|which|with",
    re.IGNORECASE,
)
INDEXED_ADDRESSES = 400
"""With more, such as a whole company's, it is quicker to check each match than to ask the index."""


@dataclass(slots=True)
class Plan:
    words: list[str] = field(default_factory=list)
    """What the owner is looking for, as typed."""
    marked: list[str] = field(default_factory=list)
    wanted: list[str] = field(default_factory=list)
    required: list[str] = field(default_factory=list)
    excluded: list[str] = field(default_factory=list)
    bounds: Bounds = field(default_factory=list)

    def expression(self, columns: str = "") -> str:
        """The full-text query, with the wanted words confined to `columns` if any are named."""
        parts = list(self.required)
        if self.wanted:
            wanted = " AND ".join(self.wanted)
            if len(self.words) == len(self.wanted) > 1:
                # This matches nothing more, but scores the words higher when they are in a row.
                wanted += f" OR {phrase(' '.join(self.words))}"
            parts.append(f"{{{columns}}}: ({wanted})" if columns else f"({wanted})")
        found = " AND ".join(parts) or _any(facet(Facet.KIND, kind) for kind in Kind)
        return f"({found}) NOT {_any(self.excluded)}" if self.excluded else found

    def filter_by(self, clause: Clause, terms: Iterable[str]) -> None:
        (self.excluded if clause.negated else self.required).append(_any(terms))


def plan_for(store: Store, clauses: list[Clause], now: datetime) -> Plan:
    plan = Plan()
    telling = [each for each in clauses if not _is_filler(each)]
    waiting = list(telling if any(not each.negated for each in telling) else clauses)
    while waiting:
        clause = waiting.pop(0)
        if not clause.field:
            _add_words(store, plan, clause)
        elif clause.field in _ROLES:
            _add_people(plan, clause, _named(store, clause, waiting))
        elif clause.field in DATED:
            ranges = [_range(clause.field, value, now) for value in clause.values]
            plan.bounds.append(Within(ranges, clause.negated))
        elif clause.field == "subject":
            forms = _forms(clause)
            plan.filter_by(clause, [f"subject: {_term(form)}" for form in forms])
            plan.marked += [] if clause.negated else forms
        elif clause.field == "activity":
            plan.bounds.append(Listed(Trait.ACTIVITY, _activities(store, clause), clause.negated))
        elif (clause.field, *map(str.lower, clause.values)) == ("is", "open"):
            plan.bounds.append(Listed(Trait.ID, _open_items(store, now), clause.negated))
        else:
            found = [_facets(store, clause.field, value) for value in clause.values]
            plan.filter_by(clause, map(_any, found))
    return plan


def _is_plain(clause: Clause) -> bool:
    return not (clause.field or clause.quoted or clause.negated)


def _is_filler(clause: Clause) -> bool:
    return _is_plain(clause) and all(_FILLER.fullmatch(value) for value in clause.values)


def _any(terms: Iterable[str]) -> str:
    return f"({' OR '.join(terms)})"


def _forms(clause: Clause) -> list[str]:
    if clause.quoted:
        return [value.rstrip("*") for value in clause.values]
    return [form for value in clause.values for form in forms_of(value)]


def _term(form: str) -> str:
    return phrase(form) + "*" * form.endswith("*")


def _add_words(store: Store, plan: Plan, clause: Clause) -> None:
    forms = _forms(clause)
    terms = list(map(_term, forms))
    if addresses := [value.strip("<>.").lower() for value in clause.values if "@" in value]:
        known = people.by_address(store, addresses).values()
        terms += [facet(role, each.id) for each in known for role in _ROLES["with"]]
    if clause.negated:
        plan.excluded.append(_any(terms))
    else:
        plan.wanted.append(_any(terms))
        plan.words += clause.values
        plan.marked += forms


def _named(store: Store, clause: Clause, following: list[Clause]) -> list[Address]:
    """The addresses of those named. Words of `following` that finish the name are taken off it."""
    found = [each for value in clause.values for each in directory.people_called(store, value)]
    if not found and not clause.negated:
        raise UsageError(
            f'I know nobody called "{clause.values[0]}".', "Try part of a name or address."
        )
    may_go_on = len(clause.values) == 1 and "@" not in clause.values[0] and not clause.quoted
    while may_go_on and following and _is_plain(following[0]):
        word = folded(" OR ".join(following[0].values))
        fitting = {each.person for each in found if word in re.split(r"[\s,]", folded(each.name))}
        if not fitting:
            break
        found = [each for each in found if each.person in fitting]
        del following[0]
    return found


def _add_people(plan: Plan, clause: Clause, addresses: list[Address]) -> None:
    ids = [each.id for each in addresses]
    if 0 < len(ids) <= INDEXED_ADDRESSES:
        plan.filter_by(clause, [facet(role, each) for each in ids for role in _ROLES[clause.field]])
    else:
        plan.bounds.append(Listed(_TRAITS[clause.field], ids, clause.negated))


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
        return [facet(Facet.ROOM, room) for room in rooms]
    others = "part of a room's name" if name == "in" else "open"
    raise UsageError(
        f'I do not know "{name}:{value}".', f"Try mail, chat, documents, events, notes or {others}."
    )


def _range(side: str, typed: str, now: datetime) -> tuple[int, int]:
    start, end = map(first_id, dates.period(typed, now, ahead=False))
    return {"after": (start, LAST_ID), "before": (0, start), "on": (start, end)}[side]


def _activities(store: Store, clause: Clause) -> list[int]:
    from prebrief.store import activities  # here, so that a plain search does not wait for it

    found = [each.id for value in clause.values for each in activities.named(store, value)]
    if not found:
        raise UsageError(f'No activity is called "{clause.values[0]}".', "Say activities.")
    return found


def _open_items(store: Store, now: datetime) -> list[int]:
    from prebrief.briefing import open_items  # likewise

    assert now.tzinfo is not None
    return [each.item.id for each in open_items(store, now=now, zone=now.tzinfo)]
