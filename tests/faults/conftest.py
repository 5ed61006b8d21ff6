import os
import random
import secrets
from contextlib import AsyncExitStack

import pytest

from tests.faults.desk import Desk
from tests.faults.owners import XmppOwner
from tests.faults.world import World
from tests.servers.dovecot import dovecot
from tests.servers.loopback import PASSWORD
from tests.servers.prosody import prosody
from tests.servers.synapse import synapse
from tests.servers.xmpp_client import xmpp_client


@pytest.fixture
def dice():
    return random.Random(int(os.environ.get("FAULT_SEED", "1")))


@pytest.fixture(scope="session")
def xmpp():
    with prosody() as server:
        yield server


@pytest.fixture(scope="session")
def imap():
    with dovecot() as server:
        yield server


@pytest.fixture(scope="session")
def matrix():
    with synapse() as server:
        yield server


@pytest.fixture
async def world(tmp_path, xmpp, imap, matrix):
    async with AsyncExitStack() as stack:
        yield await World.open(stack, tmp_path, xmpp, imap, matrix)


@pytest.fixture
async def desk(tmp_path, xmpp):
    address, bot = (xmpp.register(name + secrets.token_hex(3)) for name in ("owner", "bot"))
    (tmp_path / "password").write_text(PASSWORD)
    chat = {"type": "xmpp", "jid": bot, "owner": address, "password": {"file": "password"}}
    chat |= {"host": xmpp.host, "port": xmpp.port, "ca_file": xmpp.ca_file}
    async with xmpp_client(xmpp, address) as client:
        yield Desk(tmp_path, address, XmppOwner(client, bot), chat)
