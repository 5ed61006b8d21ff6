"""One connection of the bot: commands in, replies out."""

import asyncio
import hashlib
import json
from collections.abc import AsyncGenerator, AsyncIterator
from datetime import tzinfo

from pydantic import Field

from prebrief.api import Reply
from prebrief.api.sources import Batch, Feed
from prebrief_plugins.chat.matrix.membership import Membership
from prebrief_plugins.chat.matrix.rendering import render
from prebrief_plugins.chat.matrix.settings import BotSettings
from prebrief_plugins.chat.matrix.trust import OwnerUntrusted, Trust
from prebrief_plugins.matrix.device import Device
from prebrief_plugins.matrix.events import ENCRYPTED, MESSAGE, RoomEvent
from prebrief_plugins.matrix.follower import Follower, Page
from prebrief_plugins.matrix.homeserver import path
from prebrief_plugins.matrix.messages import own_words
from prebrief_plugins.matrix.signing import DeviceKeys
from prebrief_plugins.matrix.state import State
from prebrief_plugins.matrix.values import objects_at, text_at

WAIT_SECONDS = 30
REMEMBERED_COMMANDS = 500
SEARCHED_MESSAGES = 100
"""How far back the bot looks for a message that it may have sent already."""
_SENT_AS = "prebrief.key"


class Obeyed(State):
    """Kept beside the keys that can decrypt them, so that no loss of the store repeats one."""

    file_name = "commands.json"
    positions: list[str] = Field(default_factory=list)


class MatrixConversation:
    encrypted = True

    def __init__(self, device: Device, settings: BotSettings, feed: Feed, zone: tzinfo) -> None:
        self._device = device
        self._server = device.server
        self._owner = settings.owner
        self._feed = feed
        self._zone = zone
        self._trust = Trust(self._server, settings.owner)
        self._membership = Membership(self._server, settings.owner, settings.rooms)
        self._obeyed = Obeyed.load(self._server.folder, settings.user)
        self._sending = asyncio.Lock()

    async def open(self) -> None:
        async with self._sending:
            await self._audience()
            await self._membership.private_room()

    async def send(self, reply: Reply, key: str, *, again: bool = False) -> None:
        async with self._sending:
            await self._post(reply, key, await self._audience(), again=again)

    async def incoming(self) -> AsyncGenerator[str | Batch]:
        membership = self._membership
        follower = Follower(self._device, self._feed, lambda room: membership.follows(room.id))
        await follower.start()
        notices = await membership.join_configured()
        while True:
            for room in membership.configured:
                follower.add_room(room, with_history=True)
            answer = await follower.sync(WAIT_SECONDS)
            follower.add_room(membership.direct, with_history=False)
            if follower.keys_may_differ(answer, self._owner):
                async with self._sending:
                    await self._audience()
            notices += await membership.answer_invitations(answer)
            # One page of history a turn, so that a command never waits long.
            async for page in follower.pages(answer, history=1):
                if page.room.id == membership.direct:
                    async for command in self._commands(page, notices):
                        yield command
                else:
                    await follower.read(page)
                yield follower.batch(page)
            yield follower.progress(notices)
            # Not sooner: until the cursor is stored, a crash would bring them all again.
            del self._obeyed.positions[:-REMEMBERED_COMMANDS]
            notices = []

    async def _commands(self, page: Page, notices: list[str]) -> AsyncIterator[str]:
        for event in page.events:
            if event.sender != self._owner or event.replaces:
                continue
            when = f"{event.date.astimezone(self._zone):%d %b, %H:%M}"
            if event.awaited_session:
                notices.append(
                    f"I have no key to your message of {when}. If no answer follows, "
                    "send /discardsession here and then the message again."
                )
            elif event.type == MESSAGE and event.content.get("msgtype") == "m.text":
                if event.seal and event.seal.position in self._obeyed.positions:
                    continue
                if not await self._is_from_trusted_device(event):
                    notices.append(
                        f"I ignored your message of {when}: it did not come encrypted "
                        "from a verified device. Verify that device and send it again."
                    )
                elif event.seal:
                    # Recorded first: `undo` had better go unanswered than run twice.
                    self._remember(event.seal.position)
                    yield own_words(event)

    async def _is_from_trusted_device(self, event: RoomEvent) -> bool:
        if (seal := event.seal) is None:
            return False
        async with self._sending:
            trusted = await self._audience()
        return any(
            (each.ed25519, each.curve25519) == (seal.ed25519, seal.curve25519) for each in trusted
        )

    def _remember(self, position: str) -> None:
        self._obeyed.positions.append(position)
        self._obeyed.save(self._server.folder)

    async def _audience(self) -> frozenset[DeviceKeys]:
        """The owner's verified devices, asked for anew. If there are none, say why on the rest."""
        await self._trust.sign_self(self._device)
        try:
            return (await self._trust.owner_identity()).signed
        except OwnerUntrusted as problem:
            if devices := frozenset(problem.identity.devices):
                about = f"{problem}{problem.identity.master_key}".encode()
                key = hashlib.sha256(about).hexdigest()[:16]
                await self._post(Reply.saying(str(problem)), key, devices, again=True)
            raise

    async def _post(
        self, reply: Reply, key: str, audience: frozenset[DeviceKeys], *, again: bool
    ) -> None:
        room = await self._membership.private_room()
        sent = await self._recently_sent(room) if again else set()
        for number, content in enumerate(render(reply)):
            transaction = f"{key}.{number}"
            if transaction not in sent:
                encrypted = await self._device.encrypt(room, content, audience)
                where = path("rooms", room, "send", ENCRYPTED, transaction)
                await self._server.call("PUT", where, encrypted | {_SENT_AS: transaction})

    async def _recently_sent(self, room: str) -> set[str]:
        # The server drops a repeated transaction too, but only for a day and only for one device.
        ours = json.dumps({"senders": [self._server.user], "types": [ENCRYPTED]})
        query = {"dir": "b", "limit": SEARCHED_MESSAGES, "filter": ours}
        answer = await self._server.call("GET", path("rooms", room, "messages"), params=query)
        return {text_at(event, "content", _SENT_AS) for event in objects_at(answer, "chunk")}
