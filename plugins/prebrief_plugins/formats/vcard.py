"""Address books, vCard 2.1 to 4.0. Only names and addresses are read."""

import io
import re
from collections.abc import Iterator
from datetime import tzinfo
from urllib.parse import unquote

from prebrief.api import Contact, Unreadable
from prebrief.api.formats import Blob, Format
from prebrief_plugins.formats.encoding import decoded

_ADDRESSES = ("EMAIL", "IMPP", "X-JABBER", "X-XMPP", "X-MATRIX", "X-GOOGLE-TALK", "X-GTALK")
_WANTED = re.compile(
    rf"(?:[\w-]+\.)?(?:FN|N|KIND|X-ADDRESSBOOKSERVER-KIND|{'|'.join(_ADDRESSES)})[;:]",
    re.IGNORECASE,
)
_BEGIN = re.compile(r"^[ \t\ufeff]*BEGIN: ?VCARD", re.IGNORECASE | re.MULTILINE)
_SCHEME = re.compile(r"^(?:mailto|xmpp|jabber|x-apple|matrix):(?://)?")
_MATRIX_USER = re.compile(r"^(?:u/|https://matrix\.to/#/@)")
_ADDRESS = re.compile(r"@[^\s:]+:[^\s/]+|[^\s@:/]+@[^\s@:/]+")


class VCard(Format):
    suffixes = (".vcf", ".vcard")

    def recognises(self, head: bytes) -> bool:
        return b"BEGIN:VCARD" in head[:32].upper()

    def parse(self, blob: Blob, zone: tzinfo) -> Iterator[Contact | Unreadable]:
        from vobject.base import ParseError

        cards = _BEGIN.split(decoded(blob.data))[1:]
        if not cards:
            raise Unreadable("It holds no vCard.", "Export the contacts again as vCard (.vcf).")
        for number, card in enumerate(cards, 1):
            try:
                contact = _contact(_properties(card))
            except ParseError, ValueError, LookupError:
                yield Unreadable(f"Card {number} is broken.", "Export that contact again.")
                continue
            if contact:
                yield contact


def _properties(card: str) -> list[tuple[str, str]]:
    """Line by line, as vobject would give up a whole card over its photo or its birthday."""
    from vobject.base import getLogicalLines, textLineToContentLine

    lines = (line for line, _ in getLogicalLines(io.StringIO(card)) if _WANTED.match(line))
    return [(each.name, each.value.strip()) for each in map(textLineToContentLine, lines)]


def _contact(properties: list[tuple[str, str]]) -> Contact | None:
    if any(name.endswith("KIND") and value.lower() == "group" for name, value in properties):
        return None
    found = (_address(value) for name, value in properties if name in _ADDRESSES)
    addresses = tuple(dict.fromkeys(filter(None, found)))
    return Contact(_name(dict(reversed(properties))), addresses) if addresses else None


def _name(properties: dict[str, str]) -> str:
    family, given, *_ = (*re.split(r"(?<!\\);", properties.get("N", "")), "")
    name = properties.get("FN") or f"{given} {family}"
    return " ".join(re.sub(r"\\(.)", r"\1", name.replace("\\n", " ")).split())


def _address(value: str) -> str:
    """From a mail address, a JID or a Matrix id, bare or as a URI. Empty for other networks."""
    bare = _SCHEME.sub("", value.replace("\\", "").rpartition("<")[2].rstrip(">").lower())
    bare = _MATRIX_USER.sub("@", unquote(bare.partition("?")[0]))
    match = _ADDRESS.match(bare)
    return match[0] if match else ""
