import pytest

from prebrief.store import Store
from tests.briefing.desk import Desk


@pytest.fixture
def desk(tmp_path):
    with Store.open(tmp_path / "store.db", bulk=True) as store:
        yield Desk(store)
