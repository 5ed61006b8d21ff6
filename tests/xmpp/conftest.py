import secrets
from contextlib import AsyncExitStack

import pytest

from tests.servers.prosody import ROOMS, prosody
from tests.servers.xmpp_client import xmpp_client
from tests.xmpp.accounts import Accounts
from tests.xmpp.device import Device, MemoryStorage


@pytest.fixture(scope="session")
def server():
    with prosody() as running:
        yield running


@pytest.fixture
def accounts(server, tmp_path):
    return Accounts(server, tmp_path)


@pytest.fixture
async def log_in(server):
    async with AsyncExitStack() as clients:
        yield lambda jid, **options: clients.enter_async_context(
            xmpp_client(server, jid, **options)
        )


@pytest.fixture
async def owner(accounts, log_in):
    return await log_in(accounts.owner)


@pytest.fixture
async def colleague(accounts, log_in):
    return await log_in(accounts.colleague)


@pytest.fixture
def room():
    return f"{secrets.token_hex(4)}@{ROOMS}"


@pytest.fixture
async def add_device():
    managers = []

    async def add(client):
        for name in Device.dependencies:
            client.stream.register_plugin(name)
        device = Device(client.stream)
        device.storage, device.client = MemoryStorage(), client
        managers.append(await device.get_session_manager())
        return device

    yield add
    for manager in managers:
        await manager.shutdown()
