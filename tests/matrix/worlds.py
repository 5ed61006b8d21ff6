"""The far sides of the bot and of the listener."""

import asyncio
from contextlib import aclosing, asynccontextmanager
from secrets import token_hex

from prebrief.api import Reply
from prebrief.testing import ScriptedOwner, eventually
from prebrief_plugins.chat.matrix import MatrixChat
from prebrief_plugins.sources.matrix import MatrixListener
from tests.servers.loopback import PASSWORD


class World:
    def __init__(self, server, harness):
        self.server = server
        self.harness = harness
        self.settings = {"password": harness.secret(PASSWORD), "ca_file": server.ca_file}

    async def go_down(self):
        await asyncio.to_thread(self.server.stop)

    async def come_back(self):
        await asyncio.to_thread(self.server.start)

    async def log_in(self, account, *answers):
        owner = ScriptedOwner(self.harness.folder, *answers)
        await account.log_in(owner)
        return "\n".join(owner.transcript)

    async def texts(self):
        return sorted(item.own_text for item in await self.harness.items())

    async def holds(self, *texts):
        async def matches():
            return await self.texts() == sorted(texts)

        await eventually(matches)

    async def notice(self, words):
        async def look():
            return [text for text in await self.harness.notices() if words in text]

        return await eventually(look)


def password_proof(user):
    identifier = {"type": "m.id.user", "user": user.id}
    return {"type": "m.login.password", "identifier": identifier, "password": PASSWORD}


def prebrief_device(user):
    devices = [each["device_id"] for each in user.call("GET", "/devices")["devices"]]
    (ours,) = [device for device in devices if device.startswith("PREBRIEF")]
    return ours


def delete_device(user):
    """Remove prebrief's device, as the account's holder can in their client."""
    auth = password_proof(user)
    user.call("POST", "/delete_devices", {"devices": [prebrief_device(user)], "auth": auth})


def edit_of(event, text):
    new = {"msgtype": "m.text", "body": text}
    return {"m.new_content": new, "m.relates_to": {"rel_type": "m.replace", "event_id": event}}


class ListenerWorld(World):
    """The owner and a colleague, in a room with no encryption."""

    def __init__(self, server, harness):
        super().__init__(server, harness)
        self.owner, self.colleague = server.register("ada"), server.register("tom")
        self.room = self.owner.create_room(invite=[self.colleague.id])
        self.colleague.join(self.room)
        self.bots = []
        self._events = {}

    def source(self):
        settings = MatrixListener.settings_type(user=self.owner.id, **self.settings)
        return MatrixListener(settings, self.harness.environment(bots=self.bots))

    async def sync(self):
        await self.harness.sync(self.source())

    async def add(self, words):
        self._events[words] = self.colleague.say(self.room, words)

    async def remove(self, words):
        self.colleague.redact(self.room, self._events[words])


class BotWorld(World):
    """`owner` is matrix-js-sdk."""

    def __init__(self, server, harness, owner):
        super().__init__(server, harness)
        self.owner = owner
        self.user = server.register("bot")
        self.heard = []
        self._room = None

    def chat(self):
        settings = {"user": self.user.id, "owner": self.owner.user.id, **self.settings}
        return MatrixChat(MatrixChat.settings_type(**settings), self.harness.environment("bot"))

    async def room(self):
        self._room = self._room or await asyncio.to_thread(self.owner.accept_invitation)
        return self._room

    async def owner_says(self, text):
        await asyncio.to_thread(self.owner.say, await self.room(), text)

    async def stranger_says(self, text):
        stranger = self.server.register("eve")
        stranger.say(stranger.create_room(invite=[self.user.id], is_direct=True), text)

    async def owner_has_read(self):
        messages = await asyncio.to_thread(self.owner.messages, await self.room(), self.user.id)
        return [message["content"]["body"] for message in messages if message["content"]]

    async def owner_reads(self, words):
        return await asyncio.to_thread(self.owner.wait_for, await self.room(), words, self.user.id)

    async def command(self, text):
        await self.owner_says(text)
        await self.owner_reads(f"Heard {text}")

    async def send(self, text, key=None, **options):
        """Connect, say one thing and go."""
        async with self.chat().connect(await self.harness.feed("bot")) as conversation:
            await conversation.send(Reply.saying(text), key or token_hex(8), **options)

    @asynccontextmanager
    async def running(self):
        """The bot is connected, and answers each command with "Heard" and its text."""
        feed = await self.harness.feed("bot")
        async with self.chat().connect(feed) as conversation, asyncio.TaskGroup() as group:
            answering = group.create_task(self._answer(conversation, feed))
            yield conversation
            answering.cancel()

    async def _answer(self, conversation, feed):
        async with aclosing(conversation.incoming()) as incoming:
            async for message in incoming:
                if isinstance(message, str):
                    await conversation.send(Reply.saying(f"Heard {message}"), token_hex(8))
                    self.heard.append(message)
                else:
                    await feed.take(message)

    async def has_heard(self, *commands):
        async def enough():
            return len(self.heard) >= len(commands)

        await eventually(enough)
        assert self.heard == list(commands)
