"""The owner at each chat client."""

import asyncio

from prebrief.testing import eventually


class Owner:
    async def heard(self, *words):
        return [text for text in await self.history() if all(each in text for each in words)]

    async def hears(self, words):
        try:
            return await eventually(lambda: self.heard(words))
        except TimeoutError:
            raise AssertionError(f"no {words!r} in {(await self.history())[-8:]}") from None


class XmppOwner(Owner):
    def __init__(self, client, bot):
        self._client = client
        self._bot = bot

    async def is_ready(self):
        return True

    async def say(self, text):
        await self._client.send(self._bot, text)

    async def history(self):
        await self._client.settle()
        return [each["body"] for each in self._client.received if each["from"].bare == self._bot]


class MatrixOwner(Owner):
    def __init__(self, client, bot):
        self._client = client
        self._bot = bot
        self._room = None

    async def is_ready(self):
        """Accepts the bot's invitation, once it has come."""
        if invitations := await asyncio.to_thread(self._client.rooms, "invite"):
            assert (self._room, len(invitations)) == (None, 1), "the bot has opened a second room"
            self._room = await asyncio.to_thread(self._client.join, invitations[0])
        return self._room is not None

    async def say(self, text):
        await eventually(self.is_ready)
        await asyncio.to_thread(self._client.say, self._room, text)

    async def history(self):
        if not await self.is_ready():
            return []
        messages = await asyncio.to_thread(self._client.messages, self._room, self._bot)
        return [each["content"]["body"] for each in messages if each["content"]]
