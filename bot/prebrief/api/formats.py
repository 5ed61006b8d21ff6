"""Formats turn bytes into records. Register one in the entry-point group `prebrief.formats`."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, tzinfo
from typing import ClassVar

from prebrief.errors import Unreadable
from prebrief.model import Contact, Event, Item, Occurrence

Record = Item | Event | Contact


@dataclass(frozen=True, slots=True, kw_only=True)
class Blob:
    """Bytes that a format can read."""

    name: str
    """An absolute path, an attachment's file name, or words that locate it for the owner."""
    data: bytes
    date: datetime
    """When it was modified or received, for content that gives no date of its own."""
    format: str = ""
    """Empty: the format that claims the name's suffix. If none does, it is passed over."""
    position: int = 0
    """Where in an archive it starts, as a message or line number counted from 1."""
    within: Item | None = None
    """The mail that it is attached to."""


class Format:
    """A reader for one kind of file.

    Every format is loaded for every import, so import heavy libraries where they are used.
    """

    suffixes: ClassVar[tuple[str, ...]] = ()
    """Endings of the file names that it claims, in lower case and with the dot."""

    def recognises(self, head: bytes) -> bool:
        """Whether it can read a file that no suffix claims, going by its first kilobyte."""
        return False

    def files_in(self, folder: str) -> Iterator[str] | None:
        """For a folder that is wholly this format's, such as a Maildir: the paths to read.

        A file there is read only once, so it must never change under its name.
        """
        return None

    def parse(self, blob: Blob, zone: tzinfo) -> Iterator[Record | Blob | Unreadable]:
        """Yield what `blob` holds. This runs in a worker process; `zone` is the owner's.

        Yield a `Blob` to have another format read it. Yield `Unreadable` for a broken part and
        go on, or raise it to give up. The blob's name is put before the cause for you.
        """
        raise NotImplementedError

    def occurrences(
        self, definition: str, start: datetime, end: datetime, zone: tzinfo
    ) -> Iterator[Occurrence]:
        """For a format that yields events: those that overlap the range and are not cancelled."""
        raise NotImplementedError


class Archive(Format):
    """A format whose files may be too large to read at once, such as mbox."""

    def split(self, path: str) -> Iterator[Blob]:
        """Cut the file into pieces, each naming the format that parses it."""
        raise NotImplementedError
