from datetime import UTC, datetime, timedelta

import pytest

from prebrief.model import Item, Kind, Party
from prebrief.pipeline.reading import read_entries
from prebrief.store import Store, items, places, sources
from prebrief.testing import Harness

MONDAY = datetime(2027, 3, 8, 9, tzinfo=UTC)


def message(name, text="Hello.", *, minute=0, sender="ann@x.org", to=("me@x.org",), **fields):
    fields = {"kind": Kind.MAIL, "identity": name, "source_id": name} | fields
    return Item(
        date=MONDAY + timedelta(minutes=minute),
        text=text,
        sender=Party(sender),
        to=tuple(map(Party, to)),
        **fields,
    )


def fill(store, *entries, source="tested"):
    with store.transaction():
        places.fill(store, sources.id_of(store, source), read_entries(entries, UTC))


def stored(store):
    return [item for page in items.pages(store) for item in page]


@pytest.fixture
def store(tmp_path):
    with Store.open(tmp_path / "store.db") as store:
        yield store


@pytest.fixture
async def harness(tmp_path):
    async with Harness.open(tmp_path / "home") as harness:
        yield harness
