"""Past a stated limit, one item is refused and the rest go on, under a cap on memory and time."""

import asyncio
import json
from datetime import UTC, datetime, timedelta
from email.message import EmailMessage

import pytest

from prebrief.runtime.listener import COMMANDS_A_MINUTE
from prebrief.store import items
from prebrief.testing import eventually
from prebrief_plugins.formats.mail import MAX_MESSAGE_BYTES
from tests.faults import hurried
from tests.faults.world import request
from tests.files.office import docx
from tests.program import PROGRAM, calendar, prebrief, running, table
from tests.servers.dovecot import mail
from tests.servers.xmpp_client import xmpp_client

CAPPED = ("prlimit", f"--data={1 << 30}", "--cpu=30", PROGRAM)
"""Each process gets 1 GB of memory and 30 seconds of a processor."""
HEAD = b"From: a@x.org\nSubject: Harbor\n"
FLOOD = 5000


def nested(depth):
    opening = "Content-Type: multipart/mixed; boundary=b{0}x\n\n--b{0}x\n"
    return HEAD + "".join(map(opening.format, range(depth))).encode() + b"\nHarbor"


def with_bomb():
    message = EmailMessage()
    message["From"] = "a@x.org"
    message.set_content("The Harbor file.")
    bomb = docx(" " * (201 << 20))
    message.add_attachment(bomb, "application", "octet-stream", filename="bomb.docx")
    return message.as_bytes()


def test_each_input_past_a_limit_is_refused_alone(tmp_path):
    now, folder = datetime.now(UTC), tmp_path / "folder"
    parts = b"Content-Type: multipart/mixed; boundary=b\n\n" + b"--b\n\nx\n" * 200_000
    html = b"Content-Type: text/html\n\n" + b"<div>" * 200_000
    meetings = [("ever", now, [], "RRULE:FREQ=SECONDLY"), ("Harbor", now + timedelta(hours=1), [])]
    line = {"id": "1", "room": "r", "date": now.isoformat(), "from": "a@x.org"}
    inputs = {
        "large.eml": (HEAD + b"\n" + b"x" * MAX_MESSAGE_BYTES, "64 MB"),
        "nested.eml": (nested(20_000), "nested more than 50 deep"),
        "parts.eml": (HEAD + parts, "more than 2,000 parts"),
        "html.eml": (HEAD + html, "nested more than 2,000 deep"),
        "bomb.eml": (with_bomb(), "unpacks to more than 200 MB"),
        "diary.ics": (calendar(*meetings).encode(), "more than 96 times a day"),
        "log.jsonl": (json.dumps(line | {"text": "x" * 5_000_000}).encode(), "1,000,000"),
    }
    folder.mkdir()
    for name, (data, _) in inputs.items():
        (folder / name).write_bytes(data)
    (folder / "good.eml").write_bytes(mail("Harbor", request(1)))
    with running(tmp_path, "import", folder, program=CAPPED) as process:
        assert process.wait() == 1
    refusals = (tmp_path / "run.log").read_text().splitlines()
    for name, (_, reason) in inputs.items():
        assert [line for line in refusals if name in line and reason in line], refusals
    assert "lot 1" in prebrief(tmp_path, "find", "pricing").stdout
    assert "Harbor" in prebrief(tmp_path, "agenda").stdout


@pytest.mark.xmpp
async def test_commands_too_long_or_too_many(desk):
    desk.configure()
    with running(desk.home, program=CAPPED):
        await desk.owner.hears("Hello.")
        await desk.owner.say("find " + "Harbor " * 10_000)
        await desk.owner.hears("over 20,000 characters")
        await desk.owner.say("find " + " OR ".join(f"w{number}" for number in range(2000)))
        await asyncio.gather(*(desk.owner.say("no") for _ in range(COMMANDS_A_MINUTE + 20)))
        assert len(await desk.owner.hears("commands in a minute")) == 1
        assert await desk.owner.heard("That did not work") == []


@pytest.mark.xmpp
@pytest.mark.imap
async def test_a_flood_starves_neither_commands_nor_briefs(desk, xmpp, imap):
    """Mail is fetched slowly, so that the flood is sure to outlast the answer and the brief."""
    room, diary = f"flood-{desk.address.partition('@')[0]}@rooms.localhost", desk.home / "diary.ics"
    soon, priya = datetime.now(UTC) + timedelta(minutes=10), xmpp.register("flooder")
    diary.write_text(calendar(("Harbor review", soon, [desk.address, priya])))
    for number in range(FLOOD):
        imap.deliver(HEAD + b"Message-ID: <%d@x.org>\n\nHarbor" % number, user=desk.address)
    imap.deliver(mail("Harbor", request(1), sender=priya, to=desk.address), user=desk.address)
    desk.configure(
        table("sources.mail", type="imap", **imap.settings(desk.address)),
        table("sources.diary", type="files", path=diary),
        rooms=[room],
    )
    slow = {"prebrief_plugins.sources.imap.mirror.BATCH_MESSAGES": 2}
    async with xmpp_client(xmpp, priya) as flooder, asyncio.TaskGroup() as tasks:
        await flooder.join(room, "flooder")

        async def flood():
            while True:
                await flooder.send(room, "Harbor " * 20, kind="groupchat")
                await asyncio.sleep(0.01)

        async def is_flooded():
            return desk.look(items.count) > 200

        flooding = tasks.create_task(flood())
        with running(desk.home, program=hurried.PROGRAM, CONSTANTS=json.dumps(slow)):
            await eventually(is_flooded)
            await desk.owner.say("status")
            assert "to fetch" in (await desk.owner.hears("last reached"))[0]
            await desk.owner.hears("Harbor review in")
            assert desk.look(lambda x: x.value("SELECT backlog FROM sources WHERE name = 'mail'"))
        flooding.cancel()
