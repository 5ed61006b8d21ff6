"""The bot's background work: analysis, refining the activities, and letting old items go."""

import asyncio
from contextlib import suppress
from datetime import datetime, timedelta

from prebrief.briefing import look_ahead
from prebrief.errors import StoreError
from prebrief.logs import describe
from prebrief.pipeline.analysis import Analyser
from prebrief.pipeline.intake import Intake
from prebrief.store import Store, analyses, filing, forgetting, items, outbox
from prebrief.text.actions.encoder import load_encoder
from prebrief.tuning import release_memory

IDLE_SECONDS = 20
"""How soon work that another process left, such as `import --no-analyse`, is noticed."""
BULK_ITEMS = 200
CHORES_EVERY = timedelta(hours=1)
CLOCK_JUMP = timedelta(days=1)
"""After a longer leap nothing is deleted for an hour, in case the clock is put right."""
EXPIRED_A_STEP = 200
NEWS = timedelta(days=2)


class Upkeep:
    def __init__(self, intake: Intake, prior: str) -> None:
        self._intake = intake
        self._analyser = Analyser(intake, prior)
        self._woken = asyncio.Event()
        self._last_chores: datetime | None = None
        self._since_rest = 0

    def wake(self) -> None:
        self._woken.set()

    async def run(self) -> None:
        while True:
            self._woken.clear()
            self._since_rest += await self._analyser.drain()
            if await self._analyser.refine() or await self._do_chores():
                await asyncio.sleep(0.01)
                continue
            with suppress(TimeoutError):
                await asyncio.wait_for(self._woken.wait(), IDLE_SECONDS)
            if not self._woken.is_set():
                await self._rest()

    async def _rest(self) -> None:
        if self._since_rest > BULK_ITEMS:
            self._intake.workers.rest()
            await self._intake.consolidate(self._since_rest)
        if self._since_rest:
            now, zone = self._intake.clock(), self._intake.zone
            await self._intake.db.run(look_ahead, now, zone, self._since_rest)
        self._since_rest = 0
        await self._intake.db.run(Store.drop_cache)
        load_encoder.cache_clear()
        release_memory()

    async def fail(self, error: Exception) -> None:
        if not isinstance(error, StoreError):
            notice = f"I cannot analyse new messages, so briefs may miss them. {describe(error)}"
            await self._intake.db.write(outbox.post, notice, self._intake.clock())

    async def until_news_is_analysed(self) -> None:
        since = self._intake.clock() - NEWS
        while await self._intake.db.run(analyses.any_waiting, since):  # noqa: ASYNC110
            await asyncio.sleep(0.05)

    async def flush(self) -> None:
        await self._analyser.flush()

    async def _do_chores(self) -> bool:
        """Say whether there are more to do."""
        now = self._intake.clock()
        passed = abs(now - self._last_chores) if self._last_chores else CHORES_EVERY
        if passed < CHORES_EVERY:
            return False
        if passed > CLOCK_JUMP:
            self._last_chores = now
            return False
        keep_days = self._intake.keep_days
        if keep_days and await self._intake.db.write(_expire, now - timedelta(days=keep_days)):
            return True
        await self._intake.db.write(outbox.prune, now)
        await self._intake.db.run(forgetting.scrub)
        await self.flush()
        self._last_chores = now
        return False


def _expire(store: Store, before: datetime) -> bool:
    expired = items.expired(store, before, EXPIRED_A_STEP)
    filing.delete(store, expired)
    return bool(expired)
