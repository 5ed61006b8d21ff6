"""The bot, wired together."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any

from prebrief.api.chats import Chat, Conversation
from prebrief.changes import Batch
from prebrief.clock import Clock
from prebrief.config import Config
from prebrief.errors import StoreError, Unavailable
from prebrief.home import Home
from prebrief.pipeline.intake import Intake
from prebrief.pipeline.workers import Workers
from prebrief.replies import Reply
from prebrief.runtime.accounts import Accounts, channel_of
from prebrief.runtime.feed import StoredFeed
from prebrief.runtime.listener import Listener
from prebrief.runtime.replay import Replay
from prebrief.runtime.speaker import Speaker
from prebrief.runtime.supervision import first_cause, supervise
from prebrief.runtime.upkeep import Upkeep
from prebrief.store import outbox, people, sources
from prebrief.store.background import BackgroundStore

TICK_SECONDS = 2
SPEAKING_SECONDS = 300
CATCH_UP_SECONDS = 10
START_UP_SECONDS = 45
"""Just after a start, a brief waits this long for sources that have more to catch up on."""
HELLO = (
    "Hello. I will post a short brief here before each meeting that needs one.\n"
    "I read your newest messages first. Say status to see how far I am, or help for the rest."
)

log = logging.getLogger(__name__)


class Bot:
    def __init__(self, home: Home, config: Config, intake: Intake, db: BackgroundStore) -> None:
        self._home = home
        self._config = config
        self._intake = intake
        self._db = db
        self._upkeep = Upkeep(intake, config.activity_prior)
        self._feeds: list[StoredFeed] = []
        self._alarms: set[tuple[str, str]] = set()
        self._started = time.monotonic()

    @classmethod
    @asynccontextmanager
    async def open(cls, home: Home, config: Config, clock: Clock) -> AsyncIterator[Bot]:
        # Briefs have a connection of their own, so that they never queue behind a bulk import.
        async with (
            BackgroundStore(home.store, bulk=True) as writer,
            BackgroundStore(home.store) as db,
        ):
            await db.write(people.remember_owner, config.me)
            with Workers() as workers:
                intake = Intake(writer, workers, home.zone(), clock, config.keep_days)
                bot = cls(home, config, intake, db)
                upkeep = asyncio.create_task(
                    supervise("analysis", bot._upkeep.run, bot._upkeep.fail)
                )
                try:
                    yield bot
                finally:
                    upkeep.cancel()
                    await asyncio.wait([upkeep])
                    with suppress(StoreError):  # Only word counts are lost.
                        await bot._upkeep.flush()

    async def serve(self, accounts: Accounts) -> None:
        """Follow every source and talk on every chat, until cancelled."""
        chats = {channel_of(name): chat for name, chat in accounts.chats.items()}
        await self._db.write(people.remember_owner, accounts.owner_addresses)
        await self._db.write(sources.retire_others, [*accounts.sources, *chats])
        await self._db.write(outbox.post, HELLO, self._intake.clock(), occasion="hello")
        self._feeds = [await self._feed(name) for name in accounts.sources]
        async with asyncio.TaskGroup() as tasks:
            for (name, source), feed in zip(accounts.sources.items(), self._feeds, strict=True):
                tasks.create_task(supervise(name, partial(feed.follow, source), feed.fail))
            for name, chat in chats.items():
                feed = await self._feed(name)
                zone, clock = self._intake.zone, self._intake.clock
                replay = Replay(chat.environment.folder)
                listener = Listener(name, self._home.store, zone, clock, replay=replay)
                attend = partial(self._attend, listener, chat, feed)
                tasks.create_task(supervise(name, attend, feed.fail))

    async def converse(
        self,
        listener: Listener,
        conversation: Conversation,
        feed: StoredFeed | None = None,
    ) -> None:
        """Answer commands and post briefs, until the owner's messages end."""
        try:
            async with asyncio.TaskGroup() as tasks:
                speaking = tasks.create_task(self._keep_speaking(listener, conversation))
                await listener.listen(conversation, feed)
                speaking.cancel()
        except ExceptionGroup as errors:
            # The chat that this is within explains its own errors, but would not know a group.
            raise first_cause(errors) from None

    async def _feed(self, name: str) -> StoredFeed:
        return await StoredFeed.open(self._intake, name, self._upkeep.wake)

    async def _attend(self, listener: Listener, chat: Chat[Any], feed: StoredFeed) -> None:
        async with chat.connect(feed) as conversation:
            log.info("Connected %s.", listener.channel)
            try:
                await feed.take(Batch())
                await self.converse(listener, conversation, feed)
            except StoreError as error:
                await self._raise_alarm(listener.channel, conversation, str(error))
                raise
        raise Unavailable("The connection ended.")

    async def _raise_alarm(self, channel: str, conversation: Conversation, reason: str) -> None:
        """Notices go through the store, so its own failure is told directly, once a day."""
        key = outbox.message_key("alarm", reason, str(self._intake.clock().date()))
        if (channel, key) not in self._alarms:
            text = f"{reason}\nUntil then I can send no briefs. I will keep trying."
            await conversation.send(Reply.saying(text), key, again=True)
            self._alarms.add((channel, key))

    async def _keep_speaking(self, listener: Listener, conversation: Conversation) -> None:
        zone, clock = self._intake.zone, self._intake.clock
        speaker = Speaker(
            listener.channel,
            self._db,
            zone,
            clock,
            self._config.briefs,
            self._catch_up,
            listener.local,
        )
        while True:
            async with asyncio.timeout(SPEAKING_SECONDS):
                await speaker.speak(conversation)
            if not listener.local:
                self._home.heartbeat.touch()
            await asyncio.sleep(TICK_SECONDS)

    async def _catch_up(self) -> None:
        """Get the latest from every source, but never make a brief wait for a long backlog."""
        starting = self._started + START_UP_SECONDS - time.monotonic()
        feeds = [feed for feed in self._feeds if starting > 0 or not feed.backlog]
        with suppress(TimeoutError):
            async with asyncio.timeout(max(starting, CATCH_UP_SECONDS)):
                await asyncio.gather(*(feed.refresh() for feed in feeds))
        with suppress(TimeoutError):
            async with asyncio.timeout(CATCH_UP_SECONDS):
                await self._upkeep.until_news_is_analysed()
