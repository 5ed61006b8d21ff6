"""Real mail, chat and a calendar in; one brief out."""

import asyncio
import signal
from datetime import UTC, datetime, timedelta

import pytest

from prebrief.testing import eventually
from tests.program import calendar, prebrief, running, table
from tests.servers.dovecot import dovecot, mail
from tests.servers.loopback import PASSWORD
from tests.servers.prosody import prosody
from tests.servers.xmpp_client import xmpp_client

OWNER, BOT, PRIYA, STRANGER = (f"{name}@localhost" for name in ("owner", "bot", "priya", "eve"))
MAILED = "Could you send me the revised pricing for the Harbor renewal?"
CHATTED = "Can you confirm the seat count for Harbor?"


@pytest.mark.xmpp
@pytest.mark.imap
async def test_one_brief_quotes_the_mail_and_the_chat_and_leaves_no_trace(tmp_path):
    diary = tmp_path / "calendar.ics"
    diary.write_text(calendar())
    with dovecot() as imap, prosody("owner", "bot", "priya", "eve") as xmpp:
        login = {"type": "xmpp", "host": xmpp.host, "port": xmpp.port, "ca_file": xmpp.ca_file}
        login["password"] = {"file": imap.password_file}
        (tmp_path / "config.toml").write_text(
            table("chats.xmpp", jid=BOT, owner=OWNER, **login)
            + table("sources.chats", jid=OWNER, **login)
            + table("sources.mail", type="imap", **imap.settings())
            + table("sources.calendar", type="files", path=diary)
        )
        async with (
            xmpp_client(xmpp, OWNER) as owner,
            xmpp_client(xmpp, PRIYA) as priya,
            xmpp_client(xmpp, STRANGER) as stranger,
        ):
            await priya.befriend(owner)

            async def from_bot(words):
                return [text for text in await owner.archived(BOT) if words in text]

            with running(tmp_path):
                await eventually(lambda: from_bot("Hello"))
                imap.deliver(mail("Harbor renewal", MAILED, sender=PRIYA))
                await priya.send(OWNER, CHATTED)
                await stranger.send(BOT, "find pricing")
                await asyncio.sleep(1)
                soon = datetime.now(UTC) + timedelta(minutes=10)
                diary.write_text(calendar(("Harbor renewal", soon, [OWNER, PRIYA])))
                (brief,) = await eventually(lambda: from_bot("Harbor renewal in"))
                assert MAILED in brief
                assert CHATTED in brief

            with running(tmp_path) as bot:
                await owner.send(BOT, "today")
                await eventually(lambda: from_bot("(you owe 2)"))
                await asyncio.sleep(5)  # Long enough for the sensor to have looked twice.
                assert "already running" in prebrief(tmp_path, "run", status=1).stderr
                assert "revised pricing" in prebrief(tmp_path, "todo").stdout
                prebrief(tmp_path, "health")
                prebrief(tmp_path, "doctor", "--send-test")
                await eventually(lambda: from_bot("test brief"))
                bot.send_signal(signal.SIGTERM)
                assert await asyncio.to_thread(bot.wait) == 0
            prebrief(tmp_path, "health", status=1)

            assert len(await from_bot("Harbor renewal in")) == len(await from_bot("Hello")) == 1
            assert priya.seen_online(OWNER) == {owner.stream.boundjid.resource}
            assert (stranger.received, stranger.presences) == ([], [])
            assert imap.flags() == [set()]
    log = (tmp_path / "run.log").read_text()
    assert not any(secret in log for secret in (PASSWORD, "pricing", "Harbor", "Traceback"))
