import pytest

from prebrief.replies import Line, Reply
from prebrief.search import search
from prebrief.store import Store
from tests.filed import NOW


@pytest.fixture
def store(tmp_path):
    with Store.open(tmp_path / "store.db", bulk=True) as store:
        yield store


def found(store, query, limit=20):
    """The source id of each hit for the query as typed, best first."""
    hits, corrected = search(store, query, NOW, limit)
    return [] if corrected else [hit.item.source_id for hit in hits]


def plain(spans):
    return Reply((Line(spans),)).plain_text()


def snippet(store, query):
    return plain(search(store, query, NOW, 1).hits[0].snippet)
