"""How a source tells the core what it has found."""

from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from prebrief.api.formats import Blob, Record
from prebrief.errors import Unreadable


@dataclass(frozen=True, slots=True)
class File:
    """A file on this machine, for the core to read."""

    path: str
    format: str


@dataclass(frozen=True, slots=True)
class Entry:
    """What a source holds at one place. An item is kept for as long as some place holds it."""

    locator: str
    """Names the place within its source: a path, a folder and UID, an event id."""
    content: File | Blob | tuple[Record | Unreadable, ...]
    version: str = ""
    """Comes back from `Feed.known`, so that the source can tell what it has seen."""
    adds: bool = False
    """Keep what the place held before, where otherwise this would replace it."""


@dataclass(frozen=True, slots=True)
class Edit:
    """Corrects the newest chat message at a place, or with no text retracts it."""

    locator: str
    text: str | None
    sender: str | None = None
    """If given, the edit counts only if this address wrote the message."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Batch:
    """Changes that are stored with their cursor in one transaction, in the order of the fields."""

    entries: Sequence[Entry] = ()
    edits: Sequence[Edit] = ()
    removed: Sequence[str] = ()
    """Places that are gone. If that leaves the source with none, the owner is asked first."""
    cursor: str | None = None
    """None leaves the cursor as it is."""
    backlog: int = 0
    """About how many things are still to fetch. Zero: the source is up to date."""
    unreadable: int | None = None
    """How many messages in all could not be decrypted. None leaves the count as it is."""
    notices: Sequence[str] = ()
    """Things to tell the owner. Each distinct text is told once."""


class Feed(Protocol):
    """The core's memory of one source."""

    @property
    def cursor(self) -> str | None:
        """The cursor of the last batch that was stored."""

    async def known(self, prefix: str = "") -> dict[str, str]:
        """The version of each stored place whose locator starts with `prefix`."""

    async def wait(self, seconds: float) -> None:
        """Sleep until the next look. This ends early when a brief is about to be written."""

    def scan(self, path: Path) -> AsyncIterator[Batch]:
        """What has changed in a file or folder, for a source whose places are its files."""
