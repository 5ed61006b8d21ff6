import logging
from contextlib import ExitStack

import pytest

from prebrief.testing import Harness
from tests.matrix.gateway import open_gateway
from tests.matrix.worlds import BotWorld, ListenerWorld
from tests.servers.loopback import PASSWORD
from tests.servers.matrix_client import matrix_client
from tests.servers.synapse import synapse

NEVER_LOGGED = (PASSWORD, "syt_", "oauth_", "heron", "otter")


@pytest.fixture(scope="session")
def server():
    with synapse() as running:
        yield running


@pytest.fixture
async def harness(tmp_path, caplog):
    caplog.set_level(logging.DEBUG)
    async with Harness.open(tmp_path / "home") as opened:
        yield opened
    logged = "\n".join(record.getMessage() for record in caplog.get_records("call"))
    assert [words for words in NEVER_LOGGED if words in logged] == []


@pytest.fixture
async def gateway(server):
    async with open_gateway(server) as opened:
        yield opened


@pytest.fixture
def open_client():
    with ExitStack() as stack:
        yield lambda user, **options: stack.enter_context(matrix_client(user, **options))


@pytest.fixture
def bot(server, harness, open_client):
    return BotWorld(server, harness, open_client(server.register("ada")))


@pytest.fixture
def listener(server, harness):
    return ListenerWorld(server, harness)
