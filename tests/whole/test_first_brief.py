"""From nothing to a brief with `init` and `run` alone, and on from a backup."""

import re
import signal
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta

import pytest

from prebrief_plugins.xmpp.settings import omemo_installed
from tests.faults.owners import MatrixOwner, XmppOwner
from tests.program import prebrief, running
from tests.servers.dovecot import dovecot, mail
from tests.servers.loopback import PASSWORD
from tests.servers.matrix_client import matrix_client
from tests.servers.prosody import prosody
from tests.servers.radicale import radicale
from tests.servers.synapse import synapse
from tests.servers.xmpp_client import xmpp_client

OWNER, BOT, PRIYA = "owner@localhost", "bot@localhost", "priya@example.org"
REQUEST = "Could you send me the revised pricing for the Harbor renewal?"

pytestmark = [pytest.mark.xmpp, pytest.mark.matrix, pytest.mark.imap, pytest.mark.caldav]


def init(home, answers):
    """Choose each entry of the menu by some of its words, and give it its answers."""
    menu = re.findall(r"(\d+)\. (.*)", prebrief(home, "init", status=1).stdout)
    typed = []
    for words, replies in (answers | {"Finish": []}).items():
        typed += [next(number for number, entry in menu if words in entry), *replies]
    said = prebrief(home, "init", stdin="".join(f"{each}\n" for each in typed)).stdout
    assert said.count("Saved as") == len(answers), said


@pytest.fixture
def servers():
    with ExitStack() as stack:
        starts = (prosody("owner", "bot"), synapse(), dovecot(), radicale())
        yield [stack.enter_context(each) for each in starts]


async def test_init_run_backup_and_restore(tmp_path, servers):
    xmpp, matrix, imap, caldav = servers
    home, new_home, backup = tmp_path / "home", tmp_path / "new", tmp_path / "backup.zip"
    me, bot = matrix.register("owner"), matrix.register("bot")
    imap.deliver(mail("Harbor renewal", REQUEST, sender=PRIYA))
    soon = datetime.now(UTC) + timedelta(minutes=10)
    caldav.put_event("renewal", "Harbor renewal", soon, attendees=[OWNER, PRIYA])
    caldav.put_event("past", "Harbor kick-off", soon - timedelta(days=1), attendees=[OWNER])
    server = [xmpp.host, xmpp.port, xmpp.ca_file]
    dragged = f"'{imap.ca_file}'"
    with matrix_client(me) as client:
        init(
            home,
            {
                "over XMPP": [BOT, PASSWORD, *server, OWNER, *["n"] * omemo_installed()],
                "over Matrix": [bot.id, matrix.ca_file, PASSWORD, me.id],
                "IMAP": [OWNER, f"{imap.host}:{imap.port}", "TLS", "", PASSWORD, dragged],
                "CalDAV": [caldav.url, caldav.user, PASSWORD, caldav.ca_file],
            },
        )
        assert PASSWORD not in (home / "config.toml").read_text()
        async with xmpp_client(xmpp, OWNER) as xmpp_owner:
            owners = [XmppOwner(xmpp_owner, BOT), MatrixOwner(client, bot.id)]
            with running(home) as process:
                for owner in owners:
                    await owner.hears(REQUEST)
                await owners[1].say("note Harbor before the backup")
                await owners[1].hears("before the backup")
                prebrief(home, "backup", backup)
                for owner in owners:
                    await owner.say("done 1")
                    await owner.hears("Done:")
                process.send_signal(signal.SIGTERM)
                assert process.wait(5) == 0

            home.rename(tmp_path / "lost")
            prebrief(new_home, "restore", backup)
            with running(new_home):
                for owner in owners:
                    await owner.hears("restored from a backup")
                    await owner.say("todo")
                    await owner.hears("You owe")
                await owners[1].say("find backup")
                await owners[1].hears("Your note, today")
                for owner in owners:
                    assert len(await owner.heard("Done:")) == 1
                    assert len(await owner.heard("Harbor renewal in")) == 1
                    assert len(await owner.heard("Hello.")) == 1
