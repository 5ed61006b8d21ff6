"""From the text of a query to its rows."""

import re
from collections.abc import Iterator
from typing import Any

# CONSTRUCT would load this only when it is needed, and by then no file can be opened.
import rdflib.plugins.stores.memory  # noqa: F401
from pyparsing import ParseBaseException
from rdflib import Graph, Variable
from rdflib.plugins.sparql import CUSTOM_EVALS
from rdflib.plugins.sparql.algebra import translateQuery, traverse
from rdflib.plugins.sparql.evaluate import evalQuery
from rdflib.plugins.sparql.parser import parseQuery
from rdflib.plugins.sparql.parserutils import CompValue
from rdflib.plugins.sparql.sparql import Query

from prebrief.errors import UsageError
from prebrief.graph import joining, limits
from prebrief.graph.names import PREFIXES

_ELSEWHERE = {
    "ServiceGraphPattern": "SERVICE",
    "DatasetClause": "FROM",
    "GraphGraphPattern": "GRAPH",
}
_UPDATE = re.compile(
    r"(?:INSERT|DELETE|LOAD|CLEAR|DROP|CREATE|ADD|MOVE|COPY|WITH)\b", re.IGNORECASE
)

CUSTOM_EVALS["prebrief"] = joining.evaluate


def prepared(text: str) -> Query:
    try:
        tree = parseQuery(text)
    except ParseBaseException as error:
        rest = error.pstr[error.loc :].strip()
        if _UPDATE.match(rest):
            mend = "Use SELECT, ASK, CONSTRUCT or DESCRIBE."
            raise UsageError("The graph is read-only.", mend) from None
        place = f'from "{" ".join(rest[:30].split())}" on' if rest else "to its end"
        raise UsageError(
            f"I cannot read the query {place} (line {error.lineno}, column {error.col}).",
            "Check its braces, dots and straight quotes, or say help sparql.",
        ) from None
    known = {*PREFIXES, *(declaration.prefix for declaration in tree[0])}
    traverse(tree[1], visitPre=lambda node: _check(node, known))
    query = translateQuery(tree, initNs=PREFIXES)
    traverse(query.algebra, visitPre=_keep_group_keys)
    if query.algebra.name == "SelectQuery" and not tree[1].projection:
        # For `SELECT *`, rdflib's order differs from run to run.
        query.algebra.PV.sort(key=lambda name: (text.find(f"?{name}"), name))
    return query


def _keep_group_keys(node: object) -> None:
    # rdflib drops those that are not selected, and ORDER BY then silently ignores them.
    if isinstance(node, CompValue) and node.name == "AggregateJoin":
        keys = [key for key in node.p.expr or () if isinstance(key, Variable)]
        node.A.extend(CompValue("Aggregate_Sample", vars=key, res=key) for key in keys)


def _check(node: object, prefixes: set[str]) -> None:
    if not isinstance(node, CompValue):
        return
    if keyword := _ELSEWHERE.get(node.name):
        raise UsageError("A query can read only prebrief's own graph.", f"Take {keyword} out.")
    if node.name == "pname" and node.prefix not in prefixes:
        raise UsageError(
            f'I do not know the prefix "{node.prefix or ""}:".',
            f"Declare it with PREFIX, or use one of {', '.join(PREFIXES)}.",
        )


def answer(graph: Graph, query: Query) -> list[dict[str, str]]:
    """All the rows, or an error: a part must never pass for the whole."""
    rows, characters = [], 0
    for row in _rows(evalQuery(graph, query)):
        rows.append(row)
        characters += sum(map(len, row.values()))
        if len(rows) > limits.ROWS or characters > limits.CHARACTERS:
            raise UsageError(
                f"The answer has over {limits.ROWS:,} rows or {limits.CHARACTERS:,} characters.",
                "Add a LIMIT, or get everything with: prebrief export --format turtle",
            )
    return rows


def _rows(result: Any) -> Iterator[dict[str, str]]:
    if result["type_"] == "ASK":
        yield {"answer": "true" if result["askAnswer"] else "false"}
    elif result["type_"] == "SELECT":
        for found in result["bindings"]:
            values = {str(name): found.get(name) for name in result["vars_"]}
            if row := {name: str(value) for name, value in values.items() if value is not None}:
                yield row
    else:
        for triple in sorted(tuple(map(str, triple)) for triple in result["graph"]):
            yield dict(zip(("subject", "predicate", "object"), triple, strict=True))
