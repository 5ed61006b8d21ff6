"""What the owner sends to the bot: each command once, and invitations to rooms."""

import asyncio
import secrets
from collections.abc import AsyncGenerator
from contextlib import suppress

from prebrief_plugins.chat.xmpp.memory import Memory
from prebrief_plugins.xmpp.archive import Archive
from prebrief_plugins.xmpp.cipher import Cipher
from prebrief_plugins.xmpp.connection import Refused
from prebrief_plugins.xmpp.stanzas import Message, bare


class Inbox:
    """Messages are taken from the archive, which also has those that fell into a dead connection.

    Their live copies serve where the archive has none.
    """

    def __init__(self, archive: Archive, cipher: Cipher, memory: Memory) -> None:
        self.has_news = asyncio.Event()
        self._archive = archive
        self._cipher = cipher
        self._memory = memory
        self._live: dict[str, Message] = {}

    async def open(self) -> None:
        """On a first connection, pass over what an earlier installation was told."""
        state = self._memory.state
        if not state.has_connected:
            page = await self._archive.newest()
            state.position = page.messages[-1].position if page and page.messages else None
            state.has_connected = True
            self._memory.save()
        self.has_news.set()

    def add(self, message: Message) -> None:
        if self._is_from_owner(message):
            key = message.archive_id(self._archive.address) or secrets.token_hex(8)
            self._live[key] = message
            self.has_news.set()

    async def take(self) -> AsyncGenerator[tuple[Message, str | None]]:
        """Yield each new message with its text, which is None if it cannot be decrypted.

        A message is recorded as taken first: `done 1` had better go unanswered than run twice.
        """
        async for key, message in self._unread():
            self._live.pop(key, None)
            if key in self._memory.state.taken or not self._is_from_owner(message):
                continue
            text = await self._cipher.read(
                message, bare(message.sender), self._archive.address, key
            )
            self._memory.state.taken.append(key)
            self._memory.save()
            self._cipher.release(self._archive.address)
            yield message, text

    async def _unread(self) -> AsyncGenerator[tuple[str, Message]]:
        state = self._memory.state
        # Any that come later may be preceded by others that only the archive has.
        live = list(self._live)
        with suppress(Refused):
            while True:
                page = await self._archive.after(state.position)
                for archived in page.messages:
                    yield archived.position.id, archived.message
                    state.position = archived.position
                if page.is_last:
                    break
        for key in live:
            if key in self._live:
                yield key, self._live[key]

    def _is_from_owner(self, message: Message) -> bool:
        """Typing notices and receipts do not count."""
        if not message.is_personal or bare(message.sender) != self._archive.partner:
            return False
        return any((message.body, message.invites_to, message.is_sealed, message.omemo is not None))
