"""What the full-text index holds for an item.

The index keeps no text, so an item is removed by giving it the same words again. That makes
everything in this module part of the store's format.
"""

import json
import re
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from prebrief.fingerprints import fingerprint
from prebrief.store.connection import Store

MERGED_PAGES = 1000
# A private-use character: the tokenizer takes it for a letter, and `searchable` removes it.
_FACET = "\ue000"
_UNSPACED = re.compile(r"[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff]")
_SUFFIXED = re.compile(r"(?:\+\+(?<=[A-Za-z]\+\+)|#(?<=\b[A-Za-z]#))(?![\w+#])")


class Facet(StrEnum):
    FROM = "f"
    TO = "t"
    CC = "c"
    KIND = "k"
    ROOM = "r"
    HAS = "h"


def facet(kind: Facet, value: int | str) -> str:
    """The word that finds items by an address id, a kind, a room, or `Facet.HAS, "attachment"`."""
    if isinstance(value, str):
        value = fingerprint(value) % 10**12
    return f"{_FACET}{kind}{value}"


def searchable(text: str) -> str:
    """`text` as the tokenizer should see it, whether it is being indexed or looked for."""
    if "++" in text or "#" in text:
        text = _SUFFIXED.sub(lambda found: "sharp" if found[0] == "#" else "plusplus", text)
    if text.isascii():
        return text
    # Scripts that put no spaces between words are indexed by character, and found by phrase.
    return _UNSPACED.sub(r" \g<0> ", text.replace(_FACET, " ").replace("ß", "ss"))


def phrase(text: str) -> str:
    """A full-text query for these words in a row. Nothing in `text` is read as syntax."""
    return '"' + searchable(text).replace('"', " ").replace("\0", " ") + '"'


class Indexed(NamedTuple):
    id: int
    kind: str
    room: str
    sender: int | None
    to: list[int]
    cc: list[int]
    subject: str
    byline: str
    attachments: list[str]
    own: str
    rest: str


def add(store: Store, entries: Iterable[Indexed]) -> None:
    # FTS5 writes out a segment whenever an id is lower than the one before.
    store.db.executemany(
        "INSERT INTO search (rowid, subject, own, rest, byline, facets) VALUES (?, ?, ?, ?, ?, ?)",
        map(_columns, sorted(entries, key=lambda entry: entry.id)),
    )


def remove(store: Store, ids: Iterable[int]) -> None:
    store.db.executemany(
        "INSERT INTO search (search, rowid, subject, own, rest, byline, facets)"
        " VALUES ('delete', ?, ?, ?, ?, ?, ?)",
        (_columns(stored(store, item_id)) for item_id in sorted(ids)),
    )


def matching(store: Store, expression: str) -> list[int]:
    return store.values("SELECT rowid FROM search WHERE search MATCH ?", expression)


def consolidate(store: Store, *, afresh: bool) -> bool:
    """Take one short step towards an index of one segment, and say whether more are needed."""
    before = store.db.total_changes
    # A negative count starts a merge of everything, and a positive one carries it on.
    pages = -MERGED_PAGES if afresh else MERGED_PAGES
    store.db.execute("INSERT INTO search (search, rank) VALUES ('merge', ?)", (pages,))
    return store.db.total_changes - before > 1


def stored(store: Store, item_id: int) -> Indexed:
    kind, room, sender, to, cc, subject, byline, attachments, own, rest = store.db.execute(
        "SELECT kind, room, sender, to_addresses, cc_addresses, subject, byline, attachments, own,"
        " rest FROM items JOIN texts ON item = id WHERE id = ?",
        (item_id,),
    ).fetchone()
    to, cc, attachments = json.loads(to), json.loads(cc), json.loads(attachments)
    return Indexed(item_id, kind, room, sender, to, cc, subject, byline, attachments, own, rest)


def _columns(entry: Indexed) -> tuple[int, str, str, str, str, str]:
    facets = [facet(Facet.KIND, entry.kind)]
    if entry.sender is not None:
        facets.append(facet(Facet.FROM, entry.sender))
    facets += [facet(Facet.TO, address) for address in entry.to]
    facets += [facet(Facet.CC, address) for address in entry.cc]
    if entry.room:
        facets.append(facet(Facet.ROOM, entry.room))
    if entry.attachments:
        facets.append(facet(Facet.HAS, "attachment"))
    return (
        entry.id,
        searchable(entry.subject),
        searchable(entry.own),
        searchable(entry.rest),
        searchable(" ".join([entry.byline, *entry.attachments])),
        " ".join(facets),
    )
