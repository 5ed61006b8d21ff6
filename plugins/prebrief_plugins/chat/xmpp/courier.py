"""Sending to the owner, so that a message is neither lost nor doubled."""

import asyncio
from itertools import count
from xml.etree.ElementTree import SubElement

from slixmpp import JID

from prebrief.api import Reply, Unavailable
from prebrief_plugins.chat.xmpp.memory import Memory
from prebrief_plugins.xmpp.archive import Archive
from prebrief_plugins.xmpp.cipher import Cipher
from prebrief_plugins.xmpp.connection import Refused
from prebrief_plugins.xmpp.stanzas import Message, bare

MAX_CHARACTERS = 10_000
"""Even if each is escaped, the stanza stays under 64 KiB. A longer one can end the stream."""
PAGES_SEARCHED = 10

_CUT = "\n(cut short: too long for one message)"


def render(reply: Reply) -> str:
    text = reply.plain_text()
    if text.startswith("/me ") or not text:
        # Clients act on the first, and drop the second. A word joiner does not show.
        text = "\N{WORD JOINER}" + text
    return text if len(text) <= MAX_CHARACTERS else text[: MAX_CHARACTERS - len(_CUT)] + _CUT


class Courier:
    def __init__(self, archive: Archive, owner: str, cipher: Cipher, memory: Memory) -> None:
        self._archive = archive
        self._connection = archive.connection
        self._owner = JID(owner)
        self._cipher = cipher
        self._memory = memory
        self._one_at_a_time = asyncio.Lock()

    def note_bounce(self, message: Message) -> None:
        if message.kind == "error" and bare(message.sender) == self._owner.bare:
            self._memory.state.bounced.append(message.id)

    async def send(self, reply: Reply, key: str, *, again: bool) -> None:
        async with self._one_at_a_time:
            if again and await self._got_through(self._attempt_id(key)):
                return
            attempt = self._attempt_id(key)
            stanza = self._connection.client.make_message(self._owner, render(reply), mtype="chat")
            stanza["id"] = attempt
            stanza = await self._cipher.seal(stanza)
            SubElement(stanza.xml, "{urn:xmpp:styling:0}unstyled")
            SubElement(stanza.xml, "{urn:xmpp:sid:0}origin-id", id=attempt)
            stanza.send()
            try:
                await self._hear_from_owners_server()
            finally:
                if bounced := attempt in self._memory.state.bounced:
                    self._memory.save()
            if bounced:
                raise Unavailable(
                    f"A message to {self._owner} came back undelivered.",
                    "Check that address, and that it has not blocked the bot.",
                )

    def _attempt_id(self, key: str) -> str:
        """The same for every try until one bounces, so that clients can spot a repeat too."""
        attempts = (f"{key}-{number}" for number in count())
        return next(each for each in attempts if each not in self._memory.state.bounced)

    async def _hear_from_owners_server(self) -> None:
        """Stanzas keep their order, so a bounce arrives before the answer to a later ping."""
        ping = self._connection.plugin("xep_0199").send_ping(self._owner.domain)
        try:
            await self._connection.ask(ping)
        except Refused as refusal:
            if not refusal.unsupported:
                raise Unavailable(
                    f"The bot's server cannot reach {self._owner.domain} ({refusal.condition}).",
                    "Check the owner's address.",
                ) from None

    async def _got_through(self, attempt: str) -> bool:
        await self._hear_from_owners_server()
        found = await self._newest_with_id(attempt)
        if found:
            self.note_bounce(found)
        return found is not None and attempt not in self._memory.state.bounced

    async def _newest_with_id(self, attempt: str) -> Message | None:
        """With no archive to ask, the message goes out again: better twice than never."""
        page = await self._archive.newest()
        for _ in range(PAGES_SEARCHED):
            if page is None:
                break
            for archived in reversed(page.messages):
                if archived.message.id == attempt:
                    return archived.message
            page = None if page.is_last else await self._archive.before(page.messages[0].position)
        return None
