"""The order in which a query's patterns are matched.

rdflib fixes it before it starts, and so may read a whole table for each row of another.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from rdflib import RDF
from rdflib.plugins.sparql.evaluate import evalBGP
from rdflib.plugins.sparql.parserutils import CompValue
from rdflib.plugins.sparql.sparql import FrozenBindings, QueryContext

from prebrief.graph.names import expanded

# These have a handful of values, so knowing one narrows the search very little.
_BROAD = (RDF.type, expanded("pb:origin"), expanded("pb:actionClass"))


def evaluate(context: QueryContext, part: CompValue) -> Iterator[FrozenBindings]:
    """One of rdflib's `CUSTOM_EVALS`."""
    if part.name != "BGP":
        raise NotImplementedError
    return evalBGP(context, _ordered(context, part.triples))


def _ordered(context: QueryContext, patterns: Sequence[Any]) -> list[Any]:
    known = {term for pattern in patterns for term in pattern if context[term] is not None}

    def cost(pattern: Any) -> int:
        subject, predicate, value = pattern
        if subject in known:
            return 0 if value in known else 1
        if value in known:
            return 3 if predicate in _BROAD else 2
        return 4

    waiting, ordered = list(patterns), []
    while waiting:
        ordered.append(min(waiting, key=cost))
        waiting.remove(ordered[-1])
        known.update(ordered[-1])
    return ordered
