"""The core's side of one account: its cursor, its batches and its health."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import aclosing, suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any, Self

from prebrief.api.sources import Source
from prebrief.changes import Batch, Entry
from prebrief.errors import ConfigError, LoginRefused, Unavailable
from prebrief.logs import describe
from prebrief.pipeline.intake import Intake, batches_of
from prebrief.runtime.accounts import channel_of
from prebrief.store import Store, outbox, places, sources

LONGEST_WAIT_SECONDS = 30 * 60
STALLED_SECONDS = LONGEST_WAIT_SECONDS + 15 * 60
GRACE = timedelta(minutes=10)
"""A failure that may pass by itself is told to the owner only once it has lasted this long."""


class StoredFeed:
    def __init__(
        self, intake: Intake, source: int, cursor: str | None, on_change: Callable[[], object]
    ) -> None:
        self.cursor = cursor
        self.backlog = 0
        self._intake = intake
        self._source = source
        self._on_change = on_change
        self._polls = False
        self._failing = False
        self._wanted = asyncio.Event()
        self._settled = asyncio.Event()

    @classmethod
    async def open(
        cls, intake: Intake, name: str, on_change: Callable[[], object] = object
    ) -> Self:
        source = await intake.db.write(sources.id_of, name)
        return cls(intake, source, await intake.db.run(sources.cursor, source), on_change)

    async def known(self, prefix: str = "") -> dict[str, str]:
        return await self._intake.db.run(places.known, self._source, prefix)

    async def wait(self, seconds: float) -> None:
        self._polls = True
        with suppress(TimeoutError):
            await asyncio.wait_for(self._wanted.wait(), min(seconds, LONGEST_WAIT_SECONDS))
        self._wanted.clear()

    async def scan(self, path: Path) -> AsyncIterator[Batch]:
        scan = await self._intake.scan(self._source, str(path))
        # The last entries go with the removals, so that an emptied folder is seen as one change.
        previous: list[Entry] = []
        async for entries in batches_of(scan):
            if previous:
                yield Batch(entries=previous, backlog=len(entries))
            previous = entries
        yield Batch(entries=previous, removed=scan.vanished)

    async def refresh(self) -> None:
        """Have the source look now, and wait until it has caught up or failed."""
        if self._polls and not self._failing:
            self._settled.clear()
            self._wanted.set()
        await self._settled.wait()

    async def follow(self, source: Source[Any]) -> None:
        """Store the source's batches until it fails."""
        async with aclosing(source.changes(self)) as changes:
            while True:
                async with asyncio.timeout(STALLED_SECONDS):
                    batch = await anext(changes, None)
                if batch is None:
                    raise Unavailable("It stopped looking for changes.")
                await self.take(batch)

    async def take(self, batch: Batch) -> None:
        cursor = await self._intake.take(self._source, batch)
        self.cursor, self.backlog, self._failing = cursor, batch.backlog, False
        if batch.entries or batch.edits or batch.removed or batch.notices:
            self._on_change()
        # A look that began before the wish for one may have missed something.
        if not batch.backlog and not self._wanted.is_set():
            self._settled.set()

    async def fail(self, error: Exception) -> None:
        self._failing = True
        self._settled.set()
        await self._intake.db.write(_record_failure, self._source, error, self._intake.clock())


def _record_failure(store: Store, source: int, error: Exception, now: datetime) -> None:
    reason = describe(error)
    since = sources.failed(store, source, now, reason)
    lasts = now - since >= GRACE and not _is_offline(store)
    if isinstance(error, LoginRefused | ConfigError) or lasts:
        name = sources.name_of(store, source)
        notice = (
            f'"{name}" is failing: {reason}\nI will keep trying. Say status to see how it goes.'
        )
        outbox.post(store, notice, now, occasion=sources.failure_occasion(source, since))


def _is_offline(store: Store) -> bool:
    """A notice would then arrive only once the network is back, when it is no longer true."""
    chats = [each for each in sources.health(store) if each.name.endswith(channel_of(""))]
    return bool(chats) and all(each.failure for each in chats)
