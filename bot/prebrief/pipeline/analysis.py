"""The second stage: items come off a durable queue, newest first, to be tagged and clustered."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import aclosing
from datetime import datetime, timedelta, tzinfo
from typing import NamedTuple

from prebrief.model import Origin, Passage, StoredItem
from prebrief.pipeline.clustering import Clusterer
from prebrief.pipeline.intake import Intake
from prebrief.pipeline.overlap import overlapped
from prebrief.pipeline.tagging import Findings, Job, examine
from prebrief.store import Store, analyses, items, models
from prebrief.store.models import Model
from prebrief.text.terms import WordStatistics

BATCH_ITEMS = 500
RECENT = timedelta(days=32)
"""Younger messages get the full action model at once. Older ones get it if they are ever shown."""
RECENT_BATCH_ITEMS = 100
REST_CHARACTERS = 4000
UNSAVED_STATISTICS = 5000
"""The statistics are megabytes, and a crash that loses this many items' counts does no harm."""


class _Work(NamedTuple):
    items: Sequence[StoredItem]
    jobs: Sequence[Job]
    feedback: bytes | None


class Analyser:
    def __init__(self, intake: Intake, prior: str) -> None:
        self._intake = intake
        self._prior = prior
        self._clusterer = Clusterer(prior)
        self._statistics: WordStatistics | None = None
        self._unsaved = 0

    async def drain(self, on_progress: Callable[[int], object] = int) -> int:
        """Analyse until the queue is empty, and say how many items that was."""
        done = 0
        taken: set[int] = set()
        ahead = self._intake.workers.count + 1
        async with aclosing(overlapped(self._analyse, self._queue(taken), ahead)) as results:
            async for runs in results:
                for work, findings in runs:
                    await self._commit(self._save, work, findings)
                    taken.difference_update(item.id for item in work.items)
                    done += len(work.items)
                    on_progress(len(work.items))
                if taken:
                    await self.refine()  # Meanwhile the workers go on with later batches.
        return done

    async def refine(self) -> bool:
        """Improve the activities by one bounded step, and say whether another is worth it."""
        try:
            return await self._intake.db.run(self._clusterer.refine)
        except Exception:
            self._clusterer = Clusterer(self._prior)
            raise

    async def finish(self, on_progress: Callable[[int], object] = int) -> None:
        """Do all that there is to do."""
        while await self.drain(on_progress):
            pass
        await self.flush()
        while await self.refine():
            pass

    async def flush(self) -> None:
        if self._unsaved:
            await self._commit(self._save_statistics)

    async def _commit(self, work: Callable[..., None], *arguments: object) -> None:
        try:
            await self._intake.db.write(work, *arguments)
        except Exception:
            self._clusterer = Clusterer(self._prior)  # Its memory is ahead of the store.
            raise

    async def _queue(self, taken: set[int]) -> AsyncIterator[_Work]:
        now, zone = self._intake.clock(), self._intake.zone
        while work := await self._intake.db.run(_next_work, list(taken), now, zone):
            if self._statistics is None:
                self._statistics = await self._intake.db.run(_load_statistics)
            taken.update(item.id for item in work.items)
            yield work

    async def _analyse(self, work: _Work) -> list[tuple[_Work, Findings]]:
        assert self._statistics is not None
        salvage = self._intake.workers.salvage
        runs, start = [], 0
        for jobs, findings in await salvage(examine, work.jobs, self._statistics, work.feedback):
            part = _Work(work.items[start : start + len(jobs)], jobs, None)
            start += len(jobs)
            if findings is None:
                # A text that breaks the models stays searchable, and is tagged as if empty.
                blank = [Job(Passage(jobs[0].passage.kind, "", ""), "", None)]
                findings = await asyncio.to_thread(examine, blank, self._statistics, None)
            runs.append((part, findings))
        return runs

    def _save(self, store: Store, work: _Work, findings: Findings) -> None:
        assert self._statistics is not None
        # Another process may have analysed, edited or deleted some of these meanwhile.
        current = analyses.dequeue(store, {item.id: item.own_text for item in work.items})
        kept = [(at, item) for at, item in enumerate(work.items) if item.id in current]
        if not kept:
            return
        analyses.save_terms(store, {item.id: findings.terms[at] for at, item in kept})
        for thorough in (False, True):
            actions = {
                item.id: findings.actions[at]
                for at, item in kept
                if (work.jobs[at].thorough is not False) == thorough
            }
            analyses.save_actions(store, actions, thorough=thorough)
        descriptions = [findings.descriptions[at] for at, _ in kept]
        self._clusterer.assign(store, [item for _, item in kept], descriptions)
        self._statistics.add(findings.counts)
        self._unsaved += len(kept)
        if self._unsaved >= UNSAVED_STATISTICS:
            self._save_statistics(store)

    def _save_statistics(self, store: Store) -> None:
        assert self._statistics is not None
        models.save(store, Model.WORD_STATISTICS, self._statistics.to_bytes())
        self._unsaved = 0


def _load_statistics(store: Store) -> WordStatistics:
    saved = models.load(store, Model.WORD_STATISTICS)
    return WordStatistics.from_bytes(saved) if saved else WordStatistics()


def _next_work(store: Store, taken: list[int], now: datetime, zone: tzinfo) -> _Work | None:
    batch = items.get(store, analyses.waiting(store, BATCH_ITEMS, taken))
    if not batch:
        return None
    depths = [_depth(item, now) for item in batch]
    if len(slow := [at for at, depth in enumerate(depths) if depth]) > RECENT_BATCH_ITEMS:
        batch = batch[: slow[RECENT_BATCH_ITEMS]]
    rests = items.rests_of(store, [item.id for item in batch], REST_CHARACTERS)
    jobs = [
        Job(item.passage(zone), rests[item.id], depth)
        for item, depth in zip(batch, depths, strict=False)
    ]
    return _Work(batch, jobs, models.load(store, Model.TERM_FEEDBACK))


def _depth(item: StoredItem, now: datetime) -> bool | None:
    if item.origin in (Origin.BULK, Origin.AUTOMATIC):
        return None
    return now - item.date < RECENT
