"""An rdflib store that reads the tables as it is asked, and keeps no copy."""

from collections.abc import Iterator
from datetime import tzinfo
from typing import Any

from rdflib import Graph
from rdflib.store import Store
from rdflib.term import Node

from prebrief.graph.names import expanded, key_for, term_for
from prebrief.store.triples import RELATIONS, Reader, Relation

Triple = tuple[Node, Node, Node]
Pattern = tuple[Node | None, Node | None, Node | None]


class View(Store):
    def __init__(self, reader: Reader, zone: tzinfo) -> None:
        super().__init__()
        self._reader = reader
        self._zone = zone
        self._relations: dict[Node | None, list[Relation]] = {None: list(RELATIONS)}
        for relation in RELATIONS:
            self._relations.setdefault(expanded(relation.predicate), []).append(relation)

    def graph(self) -> Graph:
        return Graph(self, bind_namespaces="none")

    def matching(self, pattern: Pattern) -> Iterator[Triple]:
        subject, predicate, value = pattern
        for relation in self._relations.get(predicate, ()):
            left, right = relation.rows.subject, relation.value
            subject_key = None if subject is None else key_for(subject, left)
            if subject is not None and subject_key is None:
                continue
            value_key = None if value is None else key_for(value, right)
            if value is not None and value_key is None:
                continue
            for first, second in self._reader.pairs(relation, subject_key, value_key):
                yield (
                    term_for(left.sort, first, self._zone) if subject is None else subject,
                    expanded(relation.predicate),
                    term_for(right.sort, second, self._zone) if value is None else value,
                )

    def triples(self, triple_pattern: Any, context: Any = None) -> Iterator[Any]:
        return ((triple, iter(())) for triple in self.matching(triple_pattern))

    def __len__(self, context: Any = None) -> int:
        return sum(1 for _ in self.matching((None, None, None)))

    def add(self, triple: Any, context: Any = None, quoted: bool = False) -> None:
        raise TypeError("The graph is read-only.")

    def remove(self, triple: Any, context: Any = None) -> None:
        raise TypeError("The graph is read-only.")
