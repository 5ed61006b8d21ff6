"""Fresh accounts on a test server, and the plugins that use them."""

import asyncio
import logging
import secrets
from contextlib import aclosing, asynccontextmanager
from datetime import UTC

from prebrief.api.accounts import Environment
from prebrief_plugins.chat.xmpp import XmppChat
from prebrief_plugins.sources.xmpp import XmppListener
from tests.servers.loopback import PASSWORD
from tests.servers.xmpp_client import WAIT_SECONDS


class Accounts:
    def __init__(self, server, folder):
        self.server = server
        self.folder = folder
        suffix = secrets.token_hex(4)
        self.owner = server.register(f"owner{suffix}")
        self.bot = server.register(f"bot{suffix}")
        self.colleague = server.register(f"priya{suffix}")
        self.password_file = folder / "password"
        self.password_file.write_text(PASSWORD)

    def settings(self, jid):
        return {
            "jid": jid,
            "password": {"file": self.password_file},
            "host": self.server.host,
            "port": self.server.port,
            "ca_file": self.server.ca_file,
        }

    def chat(self, **settings):
        return self._make(XmppChat, {**self.settings(self.bot), "owner": self.owner, **settings})

    def listener(self, **settings):
        return self._make(XmppListener, {**self.settings(self.owner), **settings})

    def _make(self, plugin, settings):
        environment = Environment(
            "xmpp",
            self.folder / plugin.__name__,
            UTC,
            logging.getLogger("xmpp"),
            frozenset({self.bot}),
        )
        return plugin(plugin.settings_type(**settings), environment)


class RecordingFeed:
    """Keeps batches as they come, for tests of what is in them."""

    def __init__(self):
        self.cursor = None
        self.batches = []

    async def wait(self, seconds):
        await asyncio.sleep(seconds)

    def store(self, batch):
        self.batches.append(batch)
        self.cursor = batch.cursor or self.cursor

    @property
    def items(self):
        entries = [entry for batch in self.batches for entry in batch.entries]
        return list({entry.content[0].identity: entry.content[0] for entry in entries}.values())

    @property
    def notices(self):
        return sorted({notice for batch in self.batches for notice in batch.notices})

    async def catch_up(self, batches):
        async with asyncio.timeout(WAIT_SECONDS):
            while True:
                self.store(batch := await anext(batches))
                if not batch.backlog:
                    return self

    async def read(self, listener):
        async with aclosing(listener.changes(self)) as batches:
            return await self.catch_up(batches)


class Talk:
    """A connected chat, driven as the core drives it."""

    def __init__(self, conversation, incoming, feed):
        self.send = conversation.send
        self.encrypted = conversation.encrypted
        self.feed = feed
        self._incoming = incoming

    async def command(self):
        while (command := await self._next()) is None:
            pass
        return command

    async def until(self, condition):
        while not condition():
            assert await self._next() is None

    async def _next(self):
        async with asyncio.timeout(WAIT_SECONDS):
            arrival = await anext(self._incoming)
        return arrival if isinstance(arrival, str) else self.feed.store(arrival)


@asynccontextmanager
async def talking(chat, feed=None):
    feed = feed or RecordingFeed()
    async with chat.connect(feed) as conversation, aclosing(conversation.incoming()) as incoming:
        yield Talk(conversation, incoming, feed)
