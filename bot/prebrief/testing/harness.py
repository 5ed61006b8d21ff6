"""A real store and pipeline for a plugin to work against."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import aclosing, asynccontextmanager
from datetime import tzinfo
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from prebrief.api.accounts import Environment
from prebrief.api.sources import Source
from prebrief.clock import system_clock
from prebrief.model import StoredItem
from prebrief.pipeline.intake import Intake
from prebrief.pipeline.workers import Workers
from prebrief.runtime.feed import StoredFeed
from prebrief.settings import Secret
from prebrief.store import items, outbox, sources
from prebrief.store.background import BackgroundStore

PATIENCE_SECONDS = 90
ACCOUNT = "tested"


async def eventually[T](look: Callable[[], Awaitable[T]]) -> T:
    """Look again and again, until the answer is true."""
    async with asyncio.timeout(PATIENCE_SECONDS):
        while not (found := await look()):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    return found


class Harness:
    """Use as `async with Harness.open(tmp_path) as harness`."""

    def __init__(self, folder: Path, intake: Intake) -> None:
        self.folder = folder
        self.db = intake.db
        self._intake = intake

    @classmethod
    @asynccontextmanager
    async def open(cls, folder: Path, zone: tzinfo | None = None) -> AsyncIterator[Harness]:
        async with BackgroundStore(folder / "store.db", bulk=True) as db:
            with Workers() as workers:
                yield cls(folder, Intake(db, workers, zone or ZoneInfo("UTC"), system_clock))

    def environment(self, name: str = ACCOUNT, bots: Iterable[str] = ()) -> Environment:
        folder = self.folder / "accounts" / name
        folder.mkdir(parents=True, exist_ok=True)
        log = logging.getLogger(f"prebrief.{name}")
        return Environment(name, folder, self._intake.zone, log, frozenset(bots))

    def secret(self, value: str, name: str = "password") -> Secret:
        (self.folder / name).write_text(value, "utf-8")
        return Secret(file=self.folder / name)

    async def feed(self, name: str = ACCOUNT) -> StoredFeed:
        """A feed as it is after a restart. Its `take(batch)` stores a batch."""
        return await StoredFeed.open(self._intake, name)

    async def sync(self, source: Source[Any]) -> None:
        """Start the source, store its batches until it is up to date, and stop it."""
        feed = await self.feed(source.environment.name)
        async with asyncio.timeout(PATIENCE_SECONDS), aclosing(source.changes(feed)) as changes:
            async for batch in changes:
                await feed.take(batch)
                if not batch.backlog:
                    return

    @asynccontextmanager
    async def following(self, source: Source[Any]) -> AsyncIterator[None]:
        """Keep the source running and looking often. If it fails, so does the block."""
        feed = await self.feed(source.environment.name)

        async def prod() -> None:
            while True:
                await feed.refresh()
                await asyncio.sleep(0.2)

        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(feed.follow(source)), group.create_task(prod())]
            yield
            for task in tasks:
                task.cancel()

    async def items(self) -> list[StoredItem]:
        """All that is stored, oldest first."""
        return await self.db.run(lambda store: [x for page in items.pages(store) for x in page])

    async def containing(self, words: str) -> list[StoredItem]:
        return [each for each in await self.items() if words in f"{each.subject}\n{each.own_text}"]

    async def notices(self) -> list[str]:
        return [text for _, text in await self.db.run(outbox.untold, "", system_clock())]

    async def health(self, name: str = ACCOUNT) -> sources.Health:
        return next(each for each in await self.db.run(sources.health) if each.name == name)


class ScriptedOwner:
    """A `Prompter` that gives these answers in turn. An empty one takes the default."""

    def __init__(self, folder: Path, *answers: str) -> None:
        self.transcript: list[str] = []
        self._folder = folder
        self._answers = list(answers)

    def say(self, text: str) -> None:
        self.transcript.append(text)

    def ask(self, question: str, *, default: str | None = None) -> str:
        self.transcript.append(question)
        assert self._answers, f"no answer is left for {question!r}"
        return self._answers.pop(0) or default or ""

    def choose(self, question: str, options: Sequence[str]) -> str:
        choice = self.ask(question, default=options[0])
        assert choice in options, f"{choice!r} is not one of {options}"
        return choice

    def confirm(self, question: str, *, default: bool) -> bool:
        return self.ask(question, default="yes" if default else "no").startswith("y")

    def ask_hidden(self, question: str) -> str:
        return self.ask(question)

    def ask_secret(self, question: str) -> Secret:
        file = self._folder / f"secret-{len(self.transcript)}"
        file.write_text(self.ask(question), "utf-8")
        return Secret(file=file)
