"""From a source's entries to rows for the store. This runs in the workers."""

import os
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, tzinfo

from prebrief import registry
from prebrief.api.formats import Blob, Record
from prebrief.changes import Entry, File
from prebrief.errors import PrebriefError, Unreadable
from prebrief.model import Contact, Event, Item, Kind
from prebrief.store.events import EventRow, Version
from prebrief.store.places import Place
from prebrief.store.rows import Row, row_for, storable
from prebrief.text.own_text import split_own_text

FILE_BYTES = 200 << 20
NESTED_BLOBS = 8


def read_entries(entries: Sequence[Entry], zone: tzinfo) -> list[Place]:
    return [_read_entry(entry, zone) for entry in entries]


def set_aside(entry: Entry) -> Place:
    """For an entry that crashed or hung its worker."""
    name = _name(entry.content) if isinstance(entry.content, Blob) else entry.locator
    reason = f"{name}: reading it crashed or took too long, so it was set aside."
    return Place(entry.locator, entry.version, entry.adds, [], [], [], [storable(reason)])


def format_for(name: str) -> str:
    """The format that claims the longest suffix of this file name, or nothing."""
    name = name.lower()
    claims = [
        (len(suffix), format_name)
        for format_name, reader in registry.formats().items()
        for suffix in reader.suffixes
        if name.endswith(suffix)
    ]
    return max(claims)[1] if claims else ""


def failure(name: str, error: Exception) -> Unreadable:
    if isinstance(error, PrebriefError):
        return Unreadable(f"{name}: {error.cause}", error.mend)
    if isinstance(error, OSError) and error.strerror:
        return Unreadable(f"{name}: {error.strerror}.", "Check that it is there and readable.")
    # Other errors may quote the text that they choked on.
    cause = f"{name}: it could not be read ({type(error).__name__})."
    return Unreadable(cause, "Check that it is whole.")


def _read_entry(entry: Entry, zone: tzinfo) -> Place:
    place = Place(storable(entry.locator), entry.version, entry.adds, [], [], [], [])
    try:
        records = list(_records(entry, zone))
    except OSError as error:
        # With no version it is tried again. One that has moved will be found by the next scan.
        gone = isinstance(error, FileNotFoundError)
        records = [] if gone else [failure(entry.locator, error)]
        place = place._replace(version="", adds=True)
    for record in records:
        match record:
            case Item():
                place.rows.append(_row(record))
            case Event():
                place.events.append(EventRow(_row(record.item), Version.of(record)))
            case Contact():
                place.contacts.append(record)
            case Unreadable():
                place.problems.append(storable(str(record)))
    return place


def _row(item: Item) -> Row:
    if item.kind is Kind.MAIL:
        return row_for(item, *split_own_text(item.text))
    return row_for(item, item.text)


def _records(entry: Entry, zone: tzinfo) -> Iterator[Record | Unreadable]:
    if isinstance(entry.content, File):
        try:
            blob = _open(entry.content)
        except Unreadable as error:
            yield failure(entry.content.path, error)
        else:
            yield from _parse(blob, zone, _name(blob))
    elif isinstance(entry.content, Blob):
        yield from _parse(entry.content, zone, _name(entry.content))
    else:
        yield from entry.content


def _open(file: File) -> Blob:
    with open(file.path, "rb", buffering=0) as stream:
        status = os.fstat(stream.fileno())
        if status.st_size > FILE_BYTES:
            raise Unreadable(f"it is larger than {FILE_BYTES >> 20} MB.", "Split it.")
        modified = datetime.fromtimestamp(status.st_mtime, UTC)
        return Blob(name=file.path, data=stream.readall(), date=modified, format=file.format)


def _parse(blob: Blob, zone: tzinfo, name: str, depth: int = 0) -> Iterator[Record | Unreadable]:
    format_name = blob.format or format_for(blob.name)
    if not format_name or depth > NESTED_BLOBS:
        return
    try:
        for found in registry.format_named(format_name).parse(blob, zone):
            if isinstance(found, Blob):
                yield from _parse(found, zone, f"{name}, {found.name}", depth + 1)
            elif isinstance(found, Unreadable):
                yield failure(name, found)
            elif not (blob.within and isinstance(found, Contact)):
                # A card that a stranger sends must not say who is who.
                yield found
    except NotImplementedError:
        return  # An archive that came as an attachment.
    except Exception as error:
        yield failure(name, error)


def _name(blob: Blob) -> str:
    return f"{blob.name}:{blob.position}" if blob.position else blob.name
