"""How a predicate is mapped onto the tables."""

from enum import StrEnum
from typing import NamedTuple


class Sort(StrEnum):
    """What a subject or object is."""

    ITEM = "item"
    ATTACHMENT = "attachment"
    THREAD = "thread"
    TIME = "time"
    ATTENDEE = "attendee"
    ORGANIZER = "organizer"
    MEETING = "meeting"
    ADDRESS = "address"
    PERSON = "person"
    TERM = "term"
    ACTION = "action"
    ACTIVITY = "activity"
    CLASS = "class"  # a prefixed name
    TEXT = "text"
    DATE = "date"
    MOMENT = "moment"  # in seconds


class Value(NamedTuple):
    sort: Sort
    columns: tuple[str, ...]
    """SQL expressions that together name it."""
    finder: str = ""
    """A condition that finds its rows through an index, given its first column as `:given`."""


class Rows(NamedTuple):
    """Rows that describe one sort of subject."""

    subject: Value
    tables: str
    condition: str = "1"
    repeats: bool = False
    """Several rows may give the same pair."""

    def where(self, condition: str) -> Rows:
        return self._replace(condition=f"{self.condition} AND {condition}")

    def joined(self, tables: str, *, repeats: bool = False) -> Rows:
        # A cross join fixes the order, so that a known subject is always looked up first.
        return self._replace(tables=f"{self.tables} CROSS JOIN {tables}", repeats=repeats)

    def has(self, predicate: str, value: Value) -> Relation:
        return Relation(self, predicate, value)

    def text(self, predicate: str, column: str, finder: str = "") -> Relation:
        return self.has(predicate, Value(Sort.TEXT, (column,), finder))

    def is_a(self, name: str) -> Relation:
        return self.has("rdf:type", Value(Sort.CLASS, (f"'{name}'",)))


class Relation(NamedTuple):
    rows: Rows
    predicate: str
    value: Value
