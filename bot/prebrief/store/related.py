"""Bounded look-ups for ranking. Each reads an index newest first and stops at a limit."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from prebrief.model import Address
from prebrief.store.connection import Store
from prebrief.store.index import Facet, facet, phrase
from prebrief.store.times import first_id

SUBJECT, OWN_WORDS, ANY_WORDS = "subject", "subject own", "subject own rest"


def saying(words: str, columns: str = ANY_WORDS) -> str:
    """A query for the items that hold these words in a row."""
    return f"{{{columns}}}: {phrase(words)}"


def involving(
    addresses: Iterable[Address], roles: Sequence[Facet] = (Facet.FROM, Facet.TO, Facet.CC)
) -> str:
    """A query for the items that have one of these addresses in one of these roles."""
    words = [f'"{facet(role, address.id)}"' for address in addresses for role in roles]
    return f"({' OR '.join(words)})"


def latest(store: Store, query: str, *, before: datetime, limit: int) -> list[int]:
    """The ids of the newest matches, newest first. Concealed items are among them."""
    return store.values(
        "SELECT rowid FROM search WHERE search MATCH ? AND rowid < ? ORDER BY rowid DESC LIMIT ?",
        *(query, first_id(before), limit),
    )
