"""One connection of the bot's account."""

import asyncio
import secrets
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing, asynccontextmanager
from xml.etree.ElementTree import Element

from prebrief.api import Reply
from prebrief.api.accounts import Environment
from prebrief.api.sources import Batch, Feed
from prebrief_plugins.chat.xmpp.courier import Courier
from prebrief_plugins.chat.xmpp.inbox import Inbox
from prebrief_plugins.chat.xmpp.memory import Memory
from prebrief_plugins.xmpp.archive import Archive, archiving_policy
from prebrief_plugins.xmpp.cipher import Cipher, open_cipher
from prebrief_plugins.xmpp.connection import Connection, connect
from prebrief_plugins.xmpp.reader import Reader, Scope
from prebrief_plugins.xmpp.settings import XmppSettings
from prebrief_plugins.xmpp.stanzas import Message, bare

_DOUBTFUL_INVITATION = (
    "I was invited to a room that is anonymous or on another server, so I cannot tell whether it "
    "was you who asked. To have a room read, add its address to rooms in config.toml."
)


class XmppConversation:
    def __init__(
        self,
        connection: Connection,
        cipher: Cipher,
        settings: XmppSettings,
        environment: Environment,
        feed: Feed,
    ) -> None:
        self._connection = connection
        self._owner = str(connection.partner)
        self._settings = settings
        self._name = environment.name
        self._memory = Memory(environment.folder / connection.jid)
        archive = Archive(connection, connection.jid, self._owner)
        self._inbox = Inbox(archive, cipher, self._memory)
        self._courier = Courier(archive, self._owner, cipher, self._memory)
        self._rooms = Reader(connection, cipher, feed)
        self._relayed_invitations: set[str] = set()
        self._notices: set[str] = set()
        if cipher.fingerprint:
            self._notices.add(f"My OMEMO fingerprint is {cipher.fingerprint}.")

    @property
    def encrypted(self) -> bool:
        return self._settings.omemo

    async def go_online(self) -> None:
        self._connection.on_message = self._on_message
        await self._connection.ask(self._connection.client.get_roster())
        # Before any archive query, after which Prosody holds back the messages left for us.
        self._connection.client.send_presence()
        await self._connection.ping()
        await self._inbox.open()

    async def send(self, reply: Reply, key: str, *, again: bool = False) -> None:
        await self._courier.send(reply, key, again=again)

    async def incoming(self) -> AsyncGenerator[str | Batch]:
        async with aclosing(self._rooms.follow(self._scope)) as batches:
            # A task, so that commands are answered while a room's server takes its time.
            next_batch = asyncio.ensure_future(anext(batches))
            try:
                while True:
                    if self._inbox.has_news.is_set():
                        async for command in self._commands():
                            yield command
                    while self._notices:
                        yield Batch(notices=[self._notices.pop()], backlog=1)
                    if next_batch.done():
                        yield next_batch.result()
                        next_batch = asyncio.ensure_future(anext(batches))
                    await self._connection.wait(
                        asyncio.wait([next_batch]), self._inbox.has_news.wait()
                    )
            finally:
                next_batch.cancel()
                await asyncio.gather(next_batch, return_exceptions=True)

    async def _commands(self) -> AsyncGenerator[str]:
        self._inbox.has_news.clear()
        while self._relayed_invitations:
            self._accept_invitation(self._relayed_invitations.pop())
        async for message, text in self._inbox.take():
            if message.invites_to:
                self._accept_invitation(message.invites_to)
            elif message.corrects or message.retracts or message.is_reaction:
                continue
            elif text is None:
                await self.send(Reply.saying(self._cannot_decrypt()), secrets.token_hex(8))
            elif command := message.without_quote(text).strip():
                yield command

    def _cannot_decrypt(self) -> str:
        if self.encrypted:
            return "I could not decrypt that. Check that your client trusts my key, and resend it."
        return (
            "That message is encrypted, and I cannot read it. Install prebrief with its extra, "
            f"prebrief[omemo], and set omemo = true under [chats.{self._name}] in config.toml. "
            "Or switch encryption off in this chat."
        )

    async def _scope(self) -> Scope:
        return Scope(rooms={*self._settings.rooms, *self._memory.state.invited_to})

    def _on_message(self, xml: Element) -> None:
        message = Message(xml)
        self._courier.note_bounce(message)
        self._inbox.add(message)
        # A person's messages always carry a resource, so this one is from a room.
        if message.claimed_inviter and "/" not in message.sender:
            self._on_relayed_invitation(bare(message.sender), message.claimed_inviter)

    def _on_relayed_invitation(self, room: str, inviter: str) -> None:
        if inviter == self._owner and self._is_on_our_servers(room):
            self._relayed_invitations.add(room)
        elif inviter in (self._owner, room):
            self._notices.add(_DOUBTFUL_INVITATION)
        self._inbox.has_news.set()

    def _accept_invitation(self, room: str) -> None:
        self._memory.state.invited_to.add(room)
        self._memory.save()
        self._rooms.nudge.set()

    def _is_on_our_servers(self, room: str) -> bool:
        """Anyone can run a room service elsewhere, and have it name any inviter."""
        parent_domain = room.partition("@")[2].partition(".")[2]
        return parent_domain in (self._connection.domain, self._owner.partition("@")[2])


@asynccontextmanager
async def converse(
    settings: XmppSettings, owner: str, environment: Environment, feed: Feed
) -> AsyncIterator[XmppConversation]:
    async with (
        connect(settings, owner) as connection,
        open_cipher(connection, environment.folder, omemo=settings.omemo) as cipher,
    ):
        conversation = XmppConversation(connection, cipher, settings, environment, feed)
        await conversation.go_online()
        yield conversation


async def describe(settings: XmppSettings, owner: str) -> str:
    async with connect(settings) as connection:
        policy = await archiving_policy(connection)
    how = "encrypted with OMEMO" if settings.omemo else "not end-to-end encrypted"
    summary = f"Logged in as {connection.jid}. The chat with {owner} is {how}."
    if policy == "never":
        summary += " The server keeps no archive for the bot, so a crash may repeat a brief."
    return summary
