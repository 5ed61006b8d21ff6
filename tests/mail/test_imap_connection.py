"""What the connection must get right beneath the IMAP source."""

import asyncio
import threading

import pytest

from prebrief.testing import eventually
from prebrief_plugins.sources.imap.connection import connect
from prebrief_plugins.sources.imap.settings import ImapSettings
from tests.servers.dovecot import dovecot, mail

pytestmark = pytest.mark.imap


@pytest.fixture(scope="module")
def server():
    with dovecot() as running:
        yield running


async def test_the_descriptor_is_not_freed_while_a_thread_may_use_it(server):
    begun, let_go = threading.Event(), threading.Event()

    def work():
        begun.set()
        let_go.wait()

    async with connect(ImapSettings.model_validate(server.settings())) as connection:
        socket = await connection.call("socket")
        call = asyncio.create_task(connection._run(work))
        await asyncio.to_thread(begun.wait)
        call.cancel()
    await asyncio.sleep(0.1)
    was_open = socket.fileno() != -1
    let_go.set()

    async def is_closed():
        return socket.fileno() == -1

    await eventually(is_closed)
    assert was_open


async def test_idle_hears_of_mail_that_came_just_before_it(server):
    async with connect(ImapSettings.model_validate(server.settings())) as connection:
        await connection.call("select_folder", "INBOX", readonly=True)
        server.deliver(mail("Early"))
        pause = asyncio.create_task(asyncio.sleep(20))
        await connection.idle(pause)
        assert pause.cancelled() or pause.cancelling()
