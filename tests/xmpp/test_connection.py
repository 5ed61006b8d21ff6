"""Logging in, failing to, and setting an account up."""

import asyncio
import logging
from contextlib import aclosing, asynccontextmanager

import pytest
import slixmpp
import trustme
from pydantic import ValidationError

from prebrief.api import ConfigError, LoginRefused, Reply, Unavailable
from prebrief.testing import ScriptedOwner
from prebrief_plugins.chat.xmpp import XmppChat
from prebrief_plugins.sources.xmpp import XmppListener
from prebrief_plugins.xmpp import connection, settings
from tests.servers.loopback import PASSWORD, free_port
from tests.xmpp.accounts import RecordingFeed, talking

pytestmark = pytest.mark.xmpp

STREAM = (
    b"<stream:stream xmlns='jabber:client' xmlns:stream='http://etherx.jabber.org/streams'"
    b" from='localhost' version='1.0'>"
)


@pytest.fixture(params=["chat", "listener"])
def make(request, accounts):
    return getattr(accounts, request.param)


@asynccontextmanager
async def serving(handle):
    """The port of a server that hands each connection to `handle`."""
    writers = []

    async def accept(reader, writer):
        writers.append(writer)
        await handle(reader, writer)

    async with await asyncio.start_server(accept, "127.0.0.1", 0) as server:
        try:
            yield server.sockets[0].getsockname()[1]
        finally:
            for writer in writers:
                writer.close()


class Relay:
    """Passes bytes on to Prosody, until it is told to hang."""

    def __init__(self, server):
        self.server = server
        self.hangs = False

    async def __call__(self, reader, writer):
        far_reader, far_writer = await asyncio.open_connection(self.server.host, self.server.port)
        await asyncio.gather(self.copy(reader, far_writer), self.copy(far_reader, writer))

    async def copy(self, reader, writer):
        try:
            while data := await reader.read(65536):
                if not self.hangs:
                    writer.write(data)
        except ConnectionError:
            pass
        finally:
            writer.close()


async def test_check_says_what_it_found(make):
    account = make()
    assert account.settings.jid in await account.check()


async def test_a_wrong_password_is_a_refused_login(make, accounts):
    accounts.password_file.write_text("mistyped-secret")
    with pytest.raises(LoginRefused, match="password") as caught:
        await make().check()
    assert "mistyped-secret" not in str(caught.value)


async def test_a_closed_port_is_not_a_refused_login(make):
    with pytest.raises(Unavailable, match="cannot be reached") as caught:
        await make(port=free_port()).check()
    assert not isinstance(caught.value, LoginRefused)


@pytest.mark.parametrize("port", ["port", "direct_tls_port"])
async def test_the_certificate_is_verified(accounts, server, monkeypatch, tmp_path, port):
    monkeypatch.setattr(connection, "DIRECT_TLS_PORTS", (server.direct_tls_port,))
    port = getattr(server, port)
    assert await accounts.chat(port=port).check()
    trustme.CA().cert_pem.write_to_path(tmp_path / "other.pem")
    for ca_file in (None, tmp_path / "other.pem"):
        with pytest.raises(Unavailable, match=r"certificate .* not trusted.*ca_file"):
            await accounts.chat(port=port, ca_file=ca_file).check()


@pytest.mark.parametrize(
    ("greeting", "complaint"),
    [
        (
            b"<stream:features><mechanisms xmlns='urn:ietf:params:xml:ns:xmpp-sasl'>"
            b"<mechanism>PLAIN</mechanism><mechanism>LOGIN</mechanism>"
            b"</mechanisms></stream:features>",
            "offers no TLS",
        ),
        (
            b"<stream:error><host-unknown xmlns='urn:ietf:params:xml:ns:xmpp-streams'/>"
            b"</stream:error>",
            "host-unknown",
        ),
    ],
)
async def test_nothing_is_said_before_tls(accounts, greeting, complaint):
    heard = asyncio.get_running_loop().create_future()

    async def greet(reader, writer):
        writer.write(STREAM + greeting)
        heard.set_result(await reader.read())

    async with serving(greet) as port:
        with pytest.raises(Unavailable, match=complaint):
            await accounts.chat(port=port).check()
        assert b"<auth" not in await heard


async def test_a_server_that_never_greets_is_given_up_on(make, monkeypatch):
    monkeypatch.setattr(connection, "ANSWER_SECONDS", 0.1)
    async with serving(lambda reader, _: reader.read()) as port:
        with pytest.raises(Unavailable, match="does not answer"):
            await make(port=port).check()


async def test_a_hanging_connection_confirms_no_send(accounts, server, monkeypatch):
    relay = Relay(server)
    async with serving(relay) as port, talking(accounts.chat(port=port)) as bot:
        relay.hangs = True
        monkeypatch.setattr(connection, "ANSWER_SECONDS", 0.1)
        with pytest.raises(Unavailable, match="does not answer"):
            await bot.send(Reply.saying("brief"), "k1")
        with pytest.raises(Unavailable, match="does not answer"):
            await bot.command()


async def test_cancelling_leaves_no_task_behind(accounts):
    before = asyncio.all_tasks()
    feed = RecordingFeed()
    async with (
        talking(accounts.chat()) as bot,
        aclosing(accounts.listener().changes(feed)) as batches,
    ):
        await feed.catch_up(batches)
        await bot.until(lambda: bot.feed.batches)
        waiting = [asyncio.ensure_future(each) for each in (anext(batches), bot.command())]
        await bot.send(Reply.saying("brief"), "k1")
        for task in waiting:
            task.cancel()
        await asyncio.wait(waiting)
    for _ in range(5):
        await asyncio.sleep(0)
    assert all(task.cancelled() for task in waiting)
    assert asyncio.all_tasks() == before


async def test_no_stanza_reaches_the_log(accounts, owner, caplog):
    caplog.set_level(logging.DEBUG)
    async with talking(accounts.chat()) as bot:
        await owner.send(accounts.bot, "find zeppelin")
        await bot.send(Reply.saying(await bot.command()), "k1")
    for private in ("zeppelin", PASSWORD, "<auth"):
        assert private not in caplog.text


@pytest.mark.parametrize(
    "typed", ["Sam@Example.org", " sam@example.org/phone", "xmpp:sam@example.org?join"]
)
def test_an_address_is_taken_as_people_write_it(accounts, typed):
    assert accounts.chat(owner=typed).owner_addresses == ("sam@example.org",)


@pytest.mark.parametrize("typed", ["sam", "@sam:example.org", "sam smith@example.org", ""])
def test_what_is_no_address_is_refused(accounts, typed):
    with pytest.raises(ValidationError, match="write an XMPP address"):
        accounts.chat(owner=typed)


def test_the_bot_cannot_be_its_own_owner(accounts):
    with pytest.raises(ValidationError, match="account of its own"):
        accounts.chat(owner=accounts.bot)


async def test_omemo_without_its_libraries_says_what_to_install(make, monkeypatch):
    monkeypatch.setattr(settings, "find_spec", lambda _: None)
    with pytest.raises(ConfigError, match=r"prebrief\[omemo\]"):
        await make(omemo=True).check()


def answer_dns_with(monkeypatch, port):
    async def records(self, domain):
        return [("xmpp-client", domain, "127.0.0.1", port)]

    monkeypatch.setattr(slixmpp.ClientXMPP, "get_dns_records", records)


async def test_the_interview_asks_for_no_host_that_dns_names(accounts, server, monkeypatch):
    answer_dns_with(monkeypatch, server.port)
    monkeypatch.setenv("SSL_CERT_FILE", str(server.ca_file))
    answers = ScriptedOwner(accounts.folder, "no address", accounts.owner, PASSWORD, "")
    found = await XmppListener.interview(answers)
    assert (found.jid, found.host, found.ca_file) == (accounts.owner, None, None)
    assert not found.omemo


async def test_the_interview_asks_for_what_turns_out_to_be_needed(accounts, server, monkeypatch):
    answer_dns_with(monkeypatch, free_port())
    login = (accounts.bot, PASSWORD, server.host, "x", str(server.port), str(server.ca_file))
    answers = ScriptedOwner(accounts.folder, *login, accounts.bot, accounts.owner, "")
    found = await XmppChat.interview(answers)
    assert found == accounts.chat(omemo=True, password=found.password).settings
