"""The whole graph as lines of text. rdflib's Turtle writer would first read it all into memory."""

import re
from collections.abc import Iterator
from datetime import datetime, tzinfo
from pathlib import Path

from rdflib import Literal
from rdflib.term import Node

from prebrief.graph.meetings import expanded_range
from prebrief.graph.names import PREFIXES, prefixed
from prebrief.graph.view import View
from prebrief.replies import printable
from prebrief.store.triples import Reader

_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t"}
_NOT_PLAIN = re.compile(r'["\\]|[^ -~]')


def lines(store_path: Path, now: datetime, zone: tzinfo, *, turtle: bool) -> Iterator[str]:
    """One triple a line, in Turtle or else N-Triples."""
    if turtle:
        yield from (f"@prefix {prefix}: <{iri}> .\n" for prefix, iri in PREFIXES.items())
    meetings = expanded_range(store_path, now, zone)
    with Reader.open(store_path, meetings, conceal=False, spill=True) as reader:
        for triple in View(reader, zone).matching((None, None, None)):
            yield " ".join([_written(term, turtle) for term in triple]) + " .\n"


def _written(term: Node, turtle: bool) -> str:
    if isinstance(term, Literal):
        text = f'"{_NOT_PLAIN.sub(_escaped, term)}"'
        return f"{text}^^{_written(term.datatype, turtle)}" if term.datatype else text
    return (turtle and prefixed(str(term))) or f"<{term}>"


def _escaped(found: re.Match[str]) -> str:
    return _ESCAPES.get(found[0]) or printable(found[0]) or f"\\u{ord(found[0]):04X}"
