import pytest

from tests.servers.loopback import server_folder


@pytest.fixture(scope="session")
def certificates():
    with server_folder() as folder:
        yield folder
