"""The four ways to give a command. Each is a function from its text to (seconds, reply)."""

import asyncio
import json
import subprocess
import time
from contextlib import ExitStack, contextmanager
from urllib.parse import urlencode

from benchmarks.speed.figures import Failed, timed, wait_for
from benchmarks.speed.mailbox import configure
from benchmarks.speed.processes import bot, output_of, prebrief
from prebrief.home import Home
from tests.program import table
from tests.servers.loopback import PASSWORD
from tests.servers.matrix_client import matrix_client
from tests.servers.prosody import prosody
from tests.servers.synapse import synapse
from tests.servers.xmpp_client import xmpp_client

TYPING_SECONDS = 0.11
"""Keeps a chat under the bot's limit of commands a minute. It is not timed."""


@contextmanager
def shell(home):
    """A whole process for each command."""
    yield lambda text: timed(output_of, prebrief(home, *text.split()))


@contextmanager
def terminal(home):
    """`prebrief chat` through pipes, once it has started."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen(prebrief(home, "chat"), **pipes) as chat:

        def exchange(text):
            chat.stdin.write(f"{text}\n".encode())
            said, echo = b"", f"> {text}\n".encode()
            while not (said.startswith(echo) and said.endswith(b"\n\n")):
                if not (more := chat.stdout.read(1 << 16)):
                    raise Failed("The terminal chat ended.")
                said += more
            return said.removeprefix(echo).decode()

        exchange("help")
        yield lambda text: timed(exchange, text)


class XmppOwner:
    """The owner's client, for code that is not async."""

    def __init__(self, server, runner, client):
        self._run, self._client = runner.run, client
        where = {"host": server.host, "port": server.port, "ca_file": server.ca_file}
        self.table = _chat(server, type="xmpp", jid="bot@localhost", owner=client.jid, **where)

    def send(self, text):
        self._client.stream.send_message("bot@localhost", text, mtype="chat")

    def receive(self):
        return self._run(self._client.receive())

    def ask(self, text):
        time.sleep(TYPING_SECONDS)
        began = time.perf_counter()
        self.send(text)
        reply = self.receive()
        return time.perf_counter() - began, reply


@contextmanager
def xmpp_owner():
    with prosody("owner", "bot") as server, asyncio.Runner() as runner, ExitStack() as stack:
        session = xmpp_client(server, "owner@localhost")
        client = runner.run(session.__aenter__())
        stack.callback(lambda: runner.run(session.__aexit__(None, None, None)))
        yield XmppOwner(server, runner, client)


@contextmanager
def chatting_bot(home, *tables, quiet=True):
    """A running bot that has connected to its chat."""
    configure(home, *tables, quiet=quiet)
    heartbeat = Home.at(home).heartbeat
    with bot(home) as process:
        wait_for(lambda: heartbeat.exists() or process.poll(), "the bot to connect")
        yield process


@contextmanager
def xmpp(home):
    """From the owner's client through Prosody to the bot and back, without OMEMO."""
    with xmpp_owner() as owner, chatting_bot(home, owner.table):
        yield owner.ask


@contextmanager
def matrix(home):
    """In an encrypted room: from when Synapse takes the command until a sync brings the reply."""
    with synapse() as server, matrix_client(server.register("owner")) as client:
        bot_id = server.register("bot").id
        where = {"homeserver": server.url, "ca_file": server.ca_file}
        configure(home, _chat(server, type="matrix", user=bot_id, owner=client.user.id, **where))
        with bot(home):
            room = _MatrixRoom(client, client.accept_invitation(), bot_id)
            wait_for(Home.at(home).heartbeat.exists, "the bot to connect")
            room.ask("help")
            yield room.ask


class _MatrixRoom:
    def __init__(self, client, room, bot_id):
        self._client, self._room, self._bot_id = client, room, bot_id
        self._filter = json.dumps({"room": {"timeline": {"types": ["m.room.encrypted"]}}})
        self._since = client.user.call("GET", "/sync")["next_batch"]

    def ask(self, text):
        time.sleep(TYPING_SECONDS)
        command = self._client.say(self._room, text)
        sent = None
        for event in self._events():
            if event["event_id"] == command:
                sent = event["origin_server_ts"] / 1000
            elif sent and event["sender"] == self._bot_id:
                return time.time() - sent, self._decrypted(event["event_id"])
        raise Failed(f"No answer came to {text!r}.")

    def _events(self):
        deadline = time.monotonic() + 60
        while time.monotonic() < deadline:
            query = urlencode({"since": self._since, "timeout": 5000, "filter": self._filter})
            news = self._client.user.call("GET", f"/sync?{query}")
            self._since = news["next_batch"]
            for room in news.get("rooms", {}).get("join", {}).values():
                yield from room["timeline"]["events"]

    def _decrypted(self, event_id):
        def look():
            messages = self._client.messages(self._room)
            return next((each["content"] for each in messages if each["id"] == event_id), None)

        return wait_for(look, "the reply to be decrypted")["body"]


def _chat(server, **keys):
    password = server.folder / "password"
    password.write_text(PASSWORD)
    return table("chats.timed", password={"file": password}, **keys)
