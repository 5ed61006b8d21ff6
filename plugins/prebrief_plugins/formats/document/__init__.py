"""Documents, in a folder or attached to a mail."""

import hashlib
import os
from collections.abc import Iterator
from dataclasses import replace
from datetime import tzinfo
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from prebrief.api import Item, Kind, Unreadable
from prebrief.api.formats import Blob, Format
from prebrief_plugins.formats.document.binary import READERS
from prebrief_plugins.formats.document.limits import MAX_CHARACTERS, MAX_FILE_BYTES, MEGABYTE
from prebrief_plugins.formats.encoding import decoded
from prebrief_plugins.formats.html import html_text

if TYPE_CHECKING:
    from prebrief_plugins.formats.document.child import Child

_TEXT = (".txt", ".text", ".md", ".markdown", ".rst", ".org")
_HTML = (".html", ".htm", ".xhtml")
_BY_NAME_ONLY = (".doc", ".ppt", ".rtf", ".pages", ".numbers")
_OFFICE_LOCK_FILE = "~$"


class Document(Format):
    suffixes = (*_TEXT, *_HTML, *READERS, *_BY_NAME_ONLY)

    def parse(self, blob: Blob, zone: tzinfo) -> Iterator[Item | Unreadable]:
        item = _attached(blob, blob.within) if blob.within else _file(blob)
        if item.subject.startswith(_OFFICE_LOCK_FILE):
            return
        try:
            text = _text(blob)
        except Unreadable as fault:
            yield item
            yield Unreadable(f"{fault.cause} It can be found by its name only.", fault.mend)
            return
        yield replace(item, text=_tidied(text[:MAX_CHARACTERS]))
        if len(text) > MAX_CHARACTERS:
            yield Unreadable(f"Only its first {MAX_CHARACTERS:,} characters are kept.")


def _text(blob: Blob) -> str:
    suffix = os.path.splitext(blob.name)[1].lower()
    if suffix in _BY_NAME_ONLY or not blob.data:
        return ""
    if len(blob.data) > MAX_FILE_BYTES:
        raise Unreadable(f"It is larger than {MAX_FILE_BYTES // MEGABYTE} MB.")
    if suffix in READERS:
        return _child().read(suffix, blob.data)
    text = decoded(blob.data)
    if text[:1000].strip("\0").count("\0") > 1:
        raise Unreadable("It is not text.", "If it should be, save it as UTF-8.")
    return html_text(text) if suffix in _HTML else text


def _tidied(text: str) -> str:
    lines = text.replace("\0", "").replace("\xa0", " ").split("\n")
    return "\n".join(map(str.rstrip, lines)).strip("\n")


@cache
def _child() -> Child:
    from prebrief_plugins.formats.document.child import Child

    return Child()


def _file(blob: Blob) -> Item:
    path = Path(blob.name).absolute()
    # A file's name need not be valid text, but what is stored must be.
    shown = os.fsencode(path).decode(errors="backslashreplace")
    return Item(
        kind=Kind.DOCUMENT,
        identity=shown,
        source_id=shown,
        date=blob.date,
        subject=os.path.basename(shown),
        link=path.as_uri(),
    )


def _attached(blob: Blob, mail: Item) -> Item:
    # One mail can carry different files under the same name.
    digest = hashlib.sha256(blob.data).hexdigest()[:16]
    return Item(
        kind=Kind.DOCUMENT,
        identity=f"{mail.identity}/{blob.name}/{digest}",
        source_id=f"{mail.source_id}/{blob.name}",
        date=mail.date,
        subject=blob.name,
        sender=mail.sender,
        to=mail.to,
        cc=mail.cc,
        parents=(mail.source_id,) if mail.source_id else (),
        origin=mail.origin,
        encrypted=mail.encrypted,
        link=mail.link,
    )
