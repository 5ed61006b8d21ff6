"""What every source and every chat must do. Inherit a contract, and give it a `world` fixture."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import aclosing
from pathlib import Path
from typing import Any, ClassVar, Protocol

import pytest
import pytest_asyncio

from prebrief.api.chats import Chat, Conversation
from prebrief.api.sources import Source
from prebrief.errors import Unavailable
from prebrief.replies import Reply
from prebrief.testing.harness import PATIENCE_SECONDS, Harness, eventually


class _World(Protocol):
    async def go_down(self) -> None:
        """Stop the server, or take the folder away."""

    async def come_back(self) -> None: ...


class SourceWorld(_World, Protocol):
    """The far side of a source."""

    def source(self) -> Source[Any]:
        """A new instance, as after a restart, with the same `harness.environment()`."""

    async def add(self, words: str) -> None:
        """Put something there whose subject or text has these words."""

    async def remove(self, words: str) -> None: ...


class ChatWorld(_World, Protocol):
    """The far side of a chat."""

    def chat(self) -> Chat[Any]:
        """A new instance, as after a restart, with the same `harness.environment()`."""

    async def owner_says(self, text: str) -> None: ...

    async def stranger_says(self, text: str) -> None: ...

    async def owner_has_read(self) -> list[str]:
        """The plain text of each message that the owner has had from the bot so far."""


class _Contract:
    pytestmark: ClassVar = [pytest.mark.asyncio]

    @pytest_asyncio.fixture
    async def harness(self, tmp_path: Path) -> AsyncIterator[Harness]:
        async with Harness.open(tmp_path / "home") as harness:
            yield harness


async def _holds(harness: Harness, source: Source[Any], counts: dict[str, int]) -> None:
    async def matches() -> bool:
        return {words: len(await harness.containing(words)) for words in counts} == counts

    async with harness.following(source):
        await eventually(matches)


class SourceContract(_Contract):
    can_remove: ClassVar[bool] = True

    async def test_resumes_with_nothing_lost_or_doubled(
        self, harness: Harness, world: SourceWorld
    ) -> None:
        await world.add("first heron")
        await _holds(harness, world.source(), {"first heron": 1})
        await world.add("second otter")
        await _holds(harness, world.source(), {"first heron": 1, "second otter": 1})
        before = await harness.items()
        await harness.sync(world.source())
        assert await harness.items() == before

    async def test_sees_what_arrives_while_it_runs(
        self, harness: Harness, world: SourceWorld
    ) -> None:
        await world.add("first heron")
        async with harness.following(world.source()):
            await eventually(lambda: harness.containing("first heron"))
            await world.add("second otter")
            assert len(await eventually(lambda: harness.containing("second otter"))) == 1

    async def test_what_is_deleted_goes(self, harness: Harness, world: SourceWorld) -> None:
        if not self.can_remove:
            pytest.skip("nothing is ever deleted from this source")
        await world.add("first heron")
        await world.add("second otter")
        await _holds(harness, world.source(), {"first heron": 1, "second otter": 1})
        await world.remove("first heron")
        await _holds(harness, world.source(), {"first heron": 0, "second otter": 1})

    async def test_an_outage_is_reported_and_costs_nothing(
        self, harness: Harness, world: SourceWorld
    ) -> None:
        await world.add("first heron")
        await _holds(harness, world.source(), {"first heron": 1})
        await world.go_down()
        try:
            with pytest.raises(Unavailable):
                await harness.sync(world.source())
        finally:
            await world.come_back()
        await world.add("second otter")
        await _holds(harness, world.source(), {"first heron": 1, "second otter": 1})

    async def test_checks_its_account(self, harness: Harness, world: SourceWorld) -> None:
        await world.add("first heron")
        await harness.sync(world.source())
        assert await world.source().check()


class ChatContract(_Contract):
    async def _commands(
        self, conversation: Conversation, harness: Harness, heard: list[str]
    ) -> None:
        feed = await harness.feed()
        async with aclosing(conversation.incoming()) as incoming:
            async for message in incoming:
                if isinstance(message, str):
                    heard.append(message)
                    await conversation.send(Reply.saying(f"Heard {message}"), f"a{len(heard)}")
                else:
                    await feed.take(message)

    async def _read(self, world: ChatWorld, last: str) -> list[str]:
        async def look() -> list[str]:
            read = await world.owner_has_read()
            return read if last in read else []

        return await eventually(look)

    async def test_obeys_the_owner_alone(self, harness: Harness, world: ChatWorld) -> None:
        heard: list[str] = []
        async with world.chat().connect(await harness.feed()) as conversation:
            listening = asyncio.create_task(self._commands(conversation, harness, heard))
            await conversation.send(Reply.saying("Ready"), "ready")
            await self._read(world, "Ready")
            await world.stranger_says("find secrets")
            await world.owner_says("today")
            await self._read(world, "Heard today")
            listening.cancel()
            await asyncio.wait([listening])
        assert heard == ["today"]

    async def test_sending_again_doubles_nothing_and_loses_nothing(
        self, harness: Harness, world: ChatWorld
    ) -> None:
        async with world.chat().connect(await harness.feed()) as conversation:
            await conversation.send(Reply.saying("Got through"), "first")
        async with world.chat().connect(await harness.feed()) as conversation:
            await conversation.send(Reply.saying("Got through"), "first", again=True)
            await conversation.send(Reply.saying("Never sent"), "second", again=True)
        read = await self._read(world, "Never sent")
        assert (read.count("Got through"), read.count("Never sent")) == (1, 1)

    async def test_text_stays_text(self, harness: Harness, world: ChatWorld) -> None:
        text = "<b>a & b</b> *c* [d](e) @room ]]> 予算 🙂"
        async with world.chat().connect(await harness.feed()) as conversation:
            await conversation.send(Reply.saying(f"{text}\x00\x0b\x1b"), "odd")
        assert text in await self._read(world, text)

    async def test_an_outage_is_reported(self, harness: Harness, world: ChatWorld) -> None:
        async def talk_through_outage() -> None:
            async with world.chat().connect(await harness.feed()) as conversation:
                await world.go_down()
                await self._commands(conversation, harness, [])

        try:
            with pytest.raises(Unavailable):
                await asyncio.wait_for(talk_through_outage(), PATIENCE_SECONDS)
        finally:
            await world.come_back()
        async with world.chat().connect(await harness.feed()) as conversation:
            await conversation.send(Reply.saying("Back"), "back")
        assert "Back" in await self._read(world, "Back")
