"""Keeping the store in step with an account, over one connection."""

import asyncio
import json
import time
from array import array
from collections.abc import AsyncGenerator, Sequence

from prebrief.api.sources import Batch, Entry, Feed
from prebrief_plugins.sources.imap.connection import Connection
from prebrief_plugins.sources.imap.download import BATCH_MESSAGES, Downloader
from prebrief_plugins.sources.imap.folder import Folder
from prebrief_plugins.sources.imap.folders import GMAIL
from prebrief_plugins.sources.imap.pacing import GMAIL_ALLOWANCE
from prebrief_plugins.sources.imap.survey import Survey

POLL_SECONDS = 60
RETRY_SECONDS = 3600
"""For mail that the server would not give."""
SHORTEST_REST_SECONDS = 0.5
"""So that a server that keeps waking us is not hammered."""
LONGEST_STINT_SECONDS = 20
"""For how long old mail is fetched between two looks for new mail."""


class Mirror:
    def __init__(
        self, connection: Connection, feed: Feed, chosen: tuple[str, ...], downloader: Downloader
    ) -> None:
        cursor = json.loads(feed.cursor or "{}")
        self._connection = connection
        self._feed = feed
        self._downloader = downloader
        self._survey = Survey(connection, feed, chosen, cursor.get("prefixes", ()))
        self._allowance = GMAIL_ALLOWANCE if GMAIL in connection.capabilities else None
        self._repaid_at: float = cursor.get("repaid_at", 0)
        self._retried_at = time.monotonic()
        self._rested_at = 0.0

    async def batches(self) -> AsyncGenerator[Batch]:
        while True:
            began = time.monotonic()
            changed = await self._survey.look()
            # Looking gets about a tenth of the time while there is mail to fetch.
            now = time.monotonic()
            next_look = now + min(10 * (now - began), LONGEST_STINT_SECONDS)
            if not changed and (removed := await self._survey.take_removed()):
                yield self._batch(removed=removed)
            while queued := self._next_queue():
                changed = True
                yield await self._fetch(*queued)
                if time.monotonic() > next_look:
                    break
            if not changed:
                yield self._batch(notices=self._survey.notices + self._withheld_notices())
                await self._rest()
                self._retry_withheld()

    def _next_queue(self) -> tuple[Folder, array[int]] | None:
        """New mail first, and then the folder in which the backlog is newest."""
        folders = self._survey.folders.values()
        paused = self._allowance and self._allowance.delay(self._repaid_at, time.time())
        arrivals = [folder for folder in folders if folder.arrived]
        if folder := min(arrivals, key=lambda each: len(each.arrived), default=None):
            is_trickle = len(folder.arrived) <= BATCH_MESSAGES
            return (folder, folder.arrived) if is_trickle or not paused else None
        waiting = [folder for folder in folders if folder.backlog]
        folder = max(waiting, key=lambda each: each.reached, default=None)
        return (folder, folder.backlog) if folder and not paused else None

    async def _fetch(self, folder: Folder, queue: array[int]) -> Batch:
        newest_first = list(reversed(queue[-BATCH_MESSAGES:]))
        fetched = await self._downloader.download(self._connection, folder, newest_first)
        del queue[len(queue) - fetched.count :]
        folder.withheld.update(fetched.withheld)
        if queue is folder.backlog and fetched.oldest is not None:
            folder.reached = fetched.oldest
        if self._allowance:
            self._repaid_at = self._allowance.spend(self._repaid_at, fetched.size, time.time())
        return self._batch(entries=fetched.entries)

    def _batch(
        self,
        *,
        entries: Sequence[Entry] = (),
        removed: Sequence[str] = (),
        notices: Sequence[str] = (),
    ) -> Batch:
        cursor = {"prefixes": sorted(self._survey.prefixes), "repaid_at": self._repaid_at}
        return Batch(
            entries=entries,
            removed=removed,
            cursor=json.dumps(cursor),
            backlog=self._survey.backlog,
            notices=notices,
        )

    def _withheld_notices(self) -> list[str]:
        return [
            f"The server would not give some mail in {folder.name}. I will ask again every hour."
            for folder in self._survey.folders.values()
            if folder.withheld
        ]

    def _retry_withheld(self) -> None:
        if time.monotonic() - self._retried_at >= RETRY_SECONDS:
            self._retried_at = time.monotonic()
            for folder in self._survey.folders.values():
                folder.arrived.extend(sorted(folder.withheld))
                folder.withheld.clear()

    async def _rest(self) -> None:
        await asyncio.sleep(self._rested_at + SHORTEST_REST_SECONDS - time.monotonic())
        self._rested_at = time.monotonic()
        inbox = self._survey.inbox
        if inbox is None or b"IDLE" not in self._connection.capabilities:
            await self._feed.wait(POLL_SECONDS)
            # What a server says of the open folder is as old as the last command on it.
            await self._connection.call("noop")
        elif await inbox.open_if_unchanged(self._connection):
            await self._connection.idle(self._feed.wait(POLL_SECONDS))
