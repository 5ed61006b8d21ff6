import asyncio

import pytest

from prebrief.testing import ChatContract, SourceContract
from tests.servers.prosody import prosody
from tests.servers.xmpp_client import xmpp_client


class World:
    def __init__(self, accounts):
        self.accounts = accounts
        self.server = accounts.server
        self.source = accounts.listener
        self.chat = accounts.chat

    async def go_down(self):
        await asyncio.to_thread(self.server.stop)

    async def come_back(self):
        await asyncio.to_thread(self.server.start)

    async def add(self, words):
        await self._send(self.accounts.colleague, self.accounts.owner, words, message_id=words)

    async def remove(self, words):
        retraction = f"<retract xmlns='urn:xmpp:message-retract:1' id='{words}'/>"
        await self._send(self.accounts.colleague, self.accounts.owner, "…", extra=[retraction])

    async def owner_says(self, text):
        await self._send(self.accounts.owner, self.accounts.bot, text)

    async def stranger_says(self, text):
        await self._send(self.accounts.colleague, self.accounts.bot, text)

    async def owner_has_read(self):
        async with xmpp_client(self.server, self.accounts.owner, online=False) as owner:
            return await owner.archived(self.accounts.bot)

    async def _send(self, sender, recipient, text, **options):
        async with xmpp_client(self.server, sender, online=False) as client:
            await client.send(recipient, text, **options)


@pytest.fixture(scope="module")
def server():
    """One of their own, since these tests stop it."""
    with prosody() as running:
        yield running


@pytest.fixture
def world(accounts):
    return World(accounts)


@pytest.mark.xmpp
class TestListener(SourceContract):
    pass


@pytest.mark.xmpp
class TestChat(ChatContract):
    pass
