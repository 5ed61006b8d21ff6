"""The RDF term for each of the store's values, and the way back."""

import re
from datetime import UTC, datetime, tzinfo
from functools import cache
from urllib.parse import quote, unquote

from rdflib import XSD, Literal, URIRef
from rdflib.term import Node

from prebrief.model import OWNER
from prebrief.store.times import moment, seconds
from prebrief.store.triples import Key, Sort, Value

_NEPOMUK = "http://www.semanticdesktop.org/ontologies/"
_OURS = "urn:prebrief:"
PREFIXES = {
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "xsd": str(XSD),
    "nie": f"{_NEPOMUK}2007/01/19/nie#",
    "nmo": f"{_NEPOMUK}2007/03/22/nmo#",
    "nco": f"{_NEPOMUK}2007/03/22/nco#",
    "nfo": f"{_NEPOMUK}2007/03/22/nfo#",
    "ncal": f"{_NEPOMUK}2007/04/02/ncal#",
    "nao": f"{_NEPOMUK}2007/08/15/nao#",
    "pimo": f"{_NEPOMUK}2007/11/01/pimo#",
    "tmo": f"{_NEPOMUK}2008/05/20/tmo#",
    "pb": _OURS,
}
_OWNER = URIRef(f"{_OURS}owner")
_PREFIX_OF = {namespace: prefix for prefix, namespace in PREFIXES.items()}
_NAME = re.compile(rf"(.*#|{_OURS})([A-Za-z]+)")
_LITERALS = (Sort.TEXT, Sort.DATE, Sort.MOMENT)
_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,18}")


@cache
def expanded(name: str) -> URIRef:
    prefix, _, local = name.partition(":")
    return URIRef(PREFIXES[prefix] + local)


def prefixed(iri: str) -> str | None:
    found = _NAME.fullmatch(iri)
    return f"{_PREFIX_OF[found[1]]}:{found[2]}" if found and found[1] in _PREFIX_OF else None


def term_for(sort: Sort, key: Key, zone: tzinfo) -> Node:
    if sort is Sort.TEXT:
        return Literal(key[0])
    if sort is Sort.CLASS:
        return expanded(str(key[0]))
    if sort is Sort.DATE:
        return Literal(key[0], datatype=XSD.date)
    if sort is Sort.MOMENT:
        return Literal(_writable(moment(int(key[0])), zone))
    if sort is Sort.PERSON and key == (OWNER,):
        return _OWNER
    return URIRef(f"{_OURS}{sort}:" + ":".join([quote(str(part), safe="") for part in key]))


def _writable(when: datetime, zone: tzinfo) -> datetime:
    # Before standard time, offsets had seconds, which XML Schema does not allow.
    local = when.astimezone(zone if 1 < when.year < 9999 else UTC)
    offset = local.utcoffset()
    return when if offset and offset.seconds % 60 else local


def key_for(term: Node, value: Value) -> Key | None:
    """What the columns of `value` hold where it is `term`. None: it never is."""
    if isinstance(term, Literal):
        return _literal_key(term, value.sort)
    if not isinstance(term, URIRef):
        return None
    if value.sort is Sort.CLASS:
        return (name,) if (name := prefixed(term)) else None
    if term == _OWNER:
        return (OWNER,) if value.sort is Sort.PERSON else None
    if value.sort in _LITERALS or not term.startswith(start := f"{_OURS}{value.sort}:"):
        return None
    rest = term.removeprefix(start)
    key = (unquote(rest),) if value.sort is Sort.TERM else tuple(map(_part, rest.split(":")))
    fits = len(key) == len(value.columns) and term_for(value.sort, key, UTC) == term
    return key if fits else None


def _part(text: str) -> int | str:
    if _NUMBER.fullmatch(text) and abs(int(text)) < 1 << 63:
        return int(text)
    # SQLite would take "01" or "1e0" for the number 1.
    return text if text.isidentifier() else ""


def _literal_key(term: Literal, sort: Sort) -> Key | None:
    if sort is Sort.TEXT and term.datatype in (None, XSD.string) and not term.language:
        return (str(term),)
    if sort is Sort.DATE and term.datatype == XSD.date:
        return (str(term),)
    if sort is Sort.MOMENT and isinstance(when := term.value, datetime):
        return (seconds(when),) if when.tzinfo and not when.microsecond else None
    return None
