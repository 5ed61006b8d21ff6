"""The first stage: a batch is read, and is searchable once it is stored."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta, tzinfo

from prebrief.changes import Batch, Entry
from prebrief.clock import Clock
from prebrief.pipeline.files import Scan
from prebrief.pipeline.reading import read_entries, set_aside
from prebrief.pipeline.workers import Workers
from prebrief.store import Store, index, items, outbox, places, sources
from prebrief.store.background import BackgroundStore
from prebrief.store.connection import LOCK_POLL_SECONDS
from prebrief.store.places import Place
from prebrief.store.rows import storable
from prebrief.store.times import seconds

ENTRIES_A_JOB = 500
FEW_ITEMS = 1000
LARGE_SHARE = 0.2


@dataclass(frozen=True, slots=True)
class Intake:
    db: BackgroundStore
    workers: Workers
    zone: tzinfo
    clock: Clock
    keep_days: int | None = None

    async def scan(self, source: int, root: str) -> Scan:
        """A pass over a file or folder, against what `source` is known to hold there."""
        return Scan(root, await self.db.run(places.known_at, source, storable(root)))

    async def read(self, entries: Sequence[Entry]) -> list[Place]:
        jobs = [
            self.workers.salvage(read_entries, entries[start : start + ENTRIES_A_JOB], self.zone)
            for start in range(0, len(entries), ENTRIES_A_JOB)
        ]
        found = [
            place
            for runs in await asyncio.gather(*jobs)
            for run, result in runs
            for place in (map(set_aside, run) if result is None else result)
        ]
        if self.keep_days is not None:
            oldest = seconds(self.clock() - timedelta(days=self.keep_days))
            for place in found:
                place.rows[:] = [row for row in place.rows if row.date >= oldest or row.is_file]
        return found

    async def consolidate(self, added: int) -> None:
        """After a large addition, merge the index: that takes a third off every later look-up."""
        if added < max(FEW_ITEMS, await self.db.run(items.count) * LARGE_SHARE):
            return
        afresh = True
        while await self.db.write(index.consolidate, afresh=afresh):
            afresh = False
            await asyncio.sleep(LOCK_POLL_SECONDS)

    async def take(self, source: int, batch: Batch) -> str | None:
        """Store all of a batch or none of it, and give the cursor as it then stands."""
        found = await self.read(batch.entries)
        await self.db.write(_store_batch, source, batch, found, self.clock())
        return await self.db.run(sources.cursor, source)


def _store_batch(
    store: Store, source: int, batch: Batch, found: list[Place], now: datetime
) -> None:
    for notice in batch.notices:
        outbox.post(store, notice, now)
    if all(place.is_empty for place in found):
        blank = [place.locator for place in found if not (place.adds or place.problems)]
        if (gone := [*batch.removed, *blank]) and places.would_be_empty(store, source, gone):
            _hold_back(store, source, now)
            return
    places.fill(store, source, found)
    for edit in batch.edits:
        places.edit(store, source, edit.locator, edit.text, edit.sender)
    places.remove(store, source, batch.removed)
    sources.advance(store, source, batch.cursor, batch.backlog, batch.unreadable)
    sources.succeeded(store, source, now)


def _hold_back(store: Store, source: int, now: datetime) -> None:
    name, held = sources.name_of(store, source), places.held_by(store, source)
    reason = f"It came back empty, but it held {held:,} item{'s' * (held != 1)}."
    since = sources.failed(store, source, now, reason, emptied=True)
    notice = (
        f'Source "{name}": {reason} I kept them, so briefs may be out of date.\n'
        f"Check its settings. If you did empty it, say: emptied {name}"
    )
    outbox.post(store, notice, now, occasion=f"{name} emptied {since}")


async def batches_of(scan: Scan) -> AsyncIterator[list[Entry]]:
    batches = scan.batches()
    while entries := await asyncio.to_thread(next, batches, None):
        yield entries
