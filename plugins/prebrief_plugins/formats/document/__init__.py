"""Documents, in a folder or attached to a mail."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import tzinfo
from pathlib import Path

from prebrief.api import Item, Kind, Unreadable
from prebrief.api.formats import Blob, Format
from prebrief_plugins.formats.encoding import decoded


class Document(Format):
    suffixes = (".txt", ".text", ".md", ".markdown", ".rst", ".org")

    def parse(self, blob: Blob, zone: tzinfo) -> Iterator[Item | Unreadable]:
        item = _named(blob)
        try:
            item = replace(item, text=decoded(blob.data))
        except Unreadable as failure:
            yield failure
        yield item


def _named(blob: Blob) -> Item:
    """The document without its text, which is enough to find it by its name."""
    if mail := blob.within:
        return Item(
            kind=Kind.DOCUMENT,
            identity=f"{mail.identity}/{blob.name}",
            source_id=f"{mail.source_id}/{blob.name}",
            date=mail.date,
            subject=blob.name,
            sender=mail.sender,
            to=mail.to,
            cc=mail.cc,
            parents=(mail.source_id,),
            origin=mail.origin,
            encrypted=mail.encrypted,
            link=mail.link,
        )
    path = Path(blob.name).absolute()
    return Item(
        kind=Kind.DOCUMENT,
        identity=str(path),
        source_id=str(path),
        date=blob.date,
        subject=path.name,
        link=path.as_uri(),
    )
