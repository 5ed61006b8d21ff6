"""One folder: which messages it holds, and which of them are yet to be fetched."""

import math
from array import array
from bisect import bisect_left
from collections.abc import Iterable
from urllib.parse import quote

from prebrief.api.sources import Feed
from prebrief_plugins.sources.imap.connection import Connection, Declined
from prebrief_plugins.sources.imap.folders import GMAIL

# Gmail keeps drafts among all mail, and does not flag them.
GMAIL_DRAFTS = ["X-GM-RAW", "in:drafts"]
FIRST_WINDOW = 100
LARGEST_WINDOW = 50_000
"""imaplib refuses an answer of more than a million bytes."""


def stem_of(name: str) -> str:
    return f"{quote(name, safe='')}/"


def prefix_of(name: str, validity: int) -> str:
    """How the locators of a folder's messages start. A new UIDVALIDITY makes a new folder."""
    return f"{stem_of(name)}{validity}/"


def locator_of(prefix: str, uid: int) -> str:
    return f"{prefix}{uid};"


async def stored_uids(feed: Feed, prefix: str) -> set[int]:
    uids: set[int] = set()
    for digit in "123456789":  # in pieces, to keep memory low
        uids.update(int(locator[len(prefix) : -1]) for locator in await feed.known(prefix + digit))
    return uids


class Folder:
    def __init__(self, name: str, validity: int, stored: Iterable[int]) -> None:
        self.name = name
        self.validity = validity
        self.prefix = prefix_of(name, validity)
        self.status: object = None
        """What the server said of it just before the last listing."""
        self.backlog = array("L")
        """Found when it was first listed, and still to fetch. Like `arrived`, newest last."""
        self.arrived = array("L")
        self.withheld: set[int] = set()
        self.reached = math.inf
        """The time of the oldest message that was last fetched from the backlog."""
        self._uids = array("L", sorted(stored))
        self._hidden: set[int] = set()
        self._size: tuple[int, int] | None = None

    def unqueue(self, uids: set[int]) -> None:
        if uids:
            self.withheld -= uids
            for queue in (self.backlog, self.arrived):
                queue[:] = array("L", (uid for uid in queue if uid not in uids))

    async def open(self, connection: Connection) -> tuple[int, int]:
        """Open it read-only. Gives its number of messages and its next UID."""
        answer = await connection.call("select_folder", self.name, readonly=True)
        if answer.get(b"UIDVALIDITY") != self.validity:
            raise Declined(f"The folder {self.name} was replaced while it was read.")
        return answer.get(b"EXISTS", 0), answer.get(b"UIDNEXT", 0)

    async def open_if_unchanged(self, connection: Connection) -> bool:
        if await self.open(connection) != self._size:
            self.status = None
        return self.status is not None

    async def changes(self, connection: Connection) -> tuple[set[int], set[int]]:
        """The UIDs that have appeared and vanished since the last call, or else since storing."""
        size = await self.open(connection)
        kept, listed = await self._list(connection, size[0])
        hidden = await self._list_hidden(connection, size[0])
        earlier = set(self._uids[kept:])
        self._uids[kept:] = array("L", sorted(listed))
        unhidden = {uid for uid in self._hidden - hidden if self._holds(uid)}
        appeared = (listed - earlier - hidden) | unhidden
        vanished = ((earlier - listed) | (hidden - (listed - earlier))) - self._hidden
        self._hidden, self._size = hidden, size
        return appeared, vanished

    async def _list(self, connection: Connection, count: int) -> tuple[int, set[int]]:
        """List from the newest back, only until the rest must be as it was.

        Gives how many of the earlier UIDs that rest is, and the UIDs above it. UIDs only grow, so
        if as many messages lie below a known one as before, they are the same ones.
        """
        listed: set[int] = set()
        window = FIRST_WINDOW
        while count:
            first = max(1, count - window + 1)
            uids = await connection.call("search", f"{first}:{count}")
            listed.update(uids)
            count, window = first - 1, min(window * 8, LARGEST_WINDOW)
            if self._size and uids and self._uids[count : count + 1] == array("L", [min(uids)]):
                return count, listed
        return 0, listed

    async def _list_hidden(self, connection: Connection, count: int) -> set[int]:
        """Messages that are marked as deleted and not yet expunged, and Gmail's drafts."""
        if GMAIL in connection.capabilities:
            return set(await connection.call("search", ["OR", "DELETED", *GMAIL_DRAFTS]))
        hidden: set[int] = set()
        for last in range(count, 0, -LARGEST_WINDOW):
            window = f"{max(1, last - LARGEST_WINDOW + 1)}:{last}"
            hidden.update(await connection.call("search", f"{window} DELETED"))
        return hidden

    def _holds(self, uid: int) -> bool:
        position = bisect_left(self._uids, uid)
        return position < len(self._uids) and self._uids[position] == uid
