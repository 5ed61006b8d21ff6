"""Reading a relation's pairs, on a connection that cannot write."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from functools import cache, partial
from pathlib import Path
from typing import Self

from prebrief.store import people, related
from prebrief.store.activities.names import name_of as activity_name
from prebrief.store.analyses import term_word as term_word
from prebrief.store.connection import LOCK_SECONDS, Store, explained
from prebrief.store.index import Facet, facet
from prebrief.store.rows import name_of
from prebrief.store.times import seconds
from prebrief.store.triples.relation import Relation

Key = tuple[int | str, ...]
"""The values of a `Value`'s columns."""


class Reader:
    def __init__(self, store: Store, meetings: tuple[datetime, datetime]) -> None:
        self._db = store.db
        self._range = {"since": seconds(meetings[0]), "until": seconds(meetings[1])}
        self._db.create_function("name_of", 2, name_of, deterministic=True)
        self._db.create_function("term_word", 1, term_word, deterministic=True)
        self._db.create_function("kind_word", 1, partial(facet, Facet.KIND), deterministic=True)
        self._db.create_function("address_words", 2, _address_words, deterministic=True)
        self._db.create_function("person_words", 1, partial(_person_words, store))
        self._db.create_function("activity_name", 1, partial(activity_name, store))

    @classmethod
    @contextmanager
    def open(
        cls, path: Path, meetings: tuple[datetime, datetime], *, conceal: bool, spill: bool
    ) -> Iterator[Self]:
        """The store as it is at this moment. With `spill`, SQLite may use scratch files."""
        address = f"{path.absolute().as_uri()}?mode=ro"
        with (
            explained(path),
            closing(
                sqlite3.connect(address, timeout=LOCK_SECONDS, isolation_level=None, uri=True)
            ) as db,
        ):
            db.execute(f"PRAGMA temp_store = {'FILE' if spill else 'MEMORY'}")
            store = Store(path, db)
            with store.concealing(conceal):
                db.execute("BEGIN")
                store.value("SELECT max(id) FROM items")
                yield cls(store, meetings)

    def pairs(
        self, relation: Relation, subject: Key | None, value: Key | None
    ) -> Iterator[tuple[Key, Key]]:
        """Each subject with each of its values. None stands for any."""
        parameters: dict[str, int | str] = dict(self._range)
        for letter, key in (("v", value), ("s", subject)):
            if key:
                parameters |= {f"{letter}{at}": part for at, part in enumerate(key)}
                parameters["given"] = key[0]
        width = len(relation.rows.subject.columns)
        for row in self._db.execute(_query(relation, bool(subject), bool(value)), parameters):
            yield row[:width], row[width:]


@cache
def _query(relation: Relation, subject_known: bool, value_known: bool) -> str:
    rows, value = relation.rows, relation.value
    conditions = [rows.condition, f"{value.columns[-1]} != ''"]
    if subject_known:
        conditions += [f"{column} = :s{at}" for at, column in enumerate(rows.subject.columns)]
        conditions.append(rows.subject.finder)
    if value_known:
        conditions += [f"{column} = :v{at}" for at, column in enumerate(value.columns)]
        conditions.append("" if subject_known else value.finder)
    return (
        f"SELECT {'DISTINCT' * rows.repeats} {', '.join(rows.subject.columns + value.columns)}"
        f" FROM {rows.tables} WHERE {' AND '.join(filter(None, conditions))}"
    )


def _address_words(roles: str, address: int) -> str:
    words = [f'"{facet(Facet(role), address)}"' for role in roles]
    return f"({' OR '.join(words)})"


def _person_words(store: Store, person: int) -> str:
    addresses = people.addresses_of(store, [person])
    return related.involving(addresses) if addresses else '""'
