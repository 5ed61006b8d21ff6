"""One conversation that uses every command, on each channel."""

import asyncio
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from prebrief import registry
from prebrief.sample import OWNER, write_sample_week
from prebrief.testing import eventually
from tests.program import prebrief, running, table
from tests.servers.loopback import PASSWORD
from tests.servers.matrix_client import matrix_client
from tests.servers.prosody import prosody
from tests.servers.synapse import synapse
from tests.servers.xmpp_client import xmpp_client

SCRIPT = [
    ("prep", "you owe 2, waiting on 1"),
    ("show 1", "revised pricing"),
    ("why 4", "Its terms"),
    ("done 1", "Done: "),
    ("snooze 2 friday", "Snoozed until"),
    ("wrong 4", "Not related"),
    ("undo", "Undid wrong"),
    ("todo", "draft the agenda"),
    ("waiting", "seat count"),
    ("today", "Harbor renewal"),
    ("tomorrow", "Offsite planning"),
    ("week", "Dentist"),
    ("/find in:mail", "more"),
    ("more", ", mail, "),
    ("note Ask about the Rotterdam depot", "Noted on"),
    ("who priya", "priya.nair@harbor.example"),
    ("activities", "█"),
    ("rename 3 Big deal", 'is now "Big deal"'),
    ("activity big deal", "item"),
    ("move 1 to new", "Moved to a new activity"),
    ("merge 1 into 3", 'is now part of "Big deal"'),
    ("mute sender luis", "Muted sender Luis"),
    ("unmute luis", "Unmuted"),
    ("pause", "Paused"),
    ("resume", "on again"),
    ("forget person dana", "Say yes"),
    ("yes", "Forgot Dana"),
    ("unlearn", "Say yes"),
    ("no", "Left as it was"),
    ("sparql ASK { ?mail a nmo:Email }", "true"),
    ("emptied mail", "No source has come back empty"),
    ("status", OWNER),
    ("help", "Anything else is a search"),
]


@pytest.fixture
def home(tmp_path):
    # A zone in which it is about noon, so that "today" is the same day throughout.
    zone = ZoneInfo(f"Etc/GMT{datetime.now(UTC).hour - 12:+d}")
    write_sample_week(tmp_path / "week", datetime.now(zone))
    (tmp_path / "password").write_text(PASSWORD)
    (tmp_path / "config.toml").write_text(f'timezone = "{zone}"\n[briefs]\nlead_minutes = 1\n')
    prebrief(tmp_path, "import", "--me", OWNER, tmp_path / "week")
    return tmp_path


def add_chat(home, **keys):
    with (home / "config.toml").open("a") as config:
        config.write(table("chats.tested", password={"file": "password"}, **keys))


def test_the_script_has_every_command():
    used = {text.split()[0].lstrip("/") for text, _ in SCRIPT}
    assert used >= set(registry.names(registry.Group.COMMANDS))


def test_in_the_terminal(home):
    said = prebrief(home, "chat", stdin="".join(f"{text}\n" for text, _ in SCRIPT)).stdout
    for (text, shows), reply in zip(SCRIPT, f"\n{said}".split("\n> ")[1:], strict=True):
        assert shows in reply.removeprefix(text)


@pytest.mark.xmpp
async def test_over_xmpp(home):
    with prosody("owner", "bot") as server:
        where = {"host": server.host, "port": server.port, "ca_file": server.ca_file}
        add_chat(home, type="xmpp", jid="bot@localhost", owner="owner@localhost", **where)
        async with xmpp_client(server, "owner@localhost") as owner:
            with running(home):
                assert "Hello" in await owner.receive()
                for text, shows in SCRIPT:
                    await owner.send("bot@localhost", text)
                    assert shows in await owner.receive()


@pytest.mark.matrix
async def test_over_matrix(home):
    with synapse() as server, matrix_client(server.register("owner")) as owner:
        bot = server.register("bot").id
        where = {"homeserver": server.url, "ca_file": server.ca_file}
        add_chat(home, type="matrix", user=bot, owner=owner.user.id, **where)
        with running(home):
            room = owner.accept_invitation()
            owner.wait_for(room, "Hello")
            for answered, (text, shows) in enumerate(SCRIPT, 1):
                owner.say(room, text)

                async def reply(answered=answered):
                    messages = await asyncio.to_thread(owner.messages, room, bot)
                    return [each for each in messages[answered:] if each["content"]]

                (message,) = await eventually(reply)
                assert message["encrypted"]
                assert shows in message["content"]["body"]
