"""Whatever is typed, the answer is results or advice, after a bounded amount of work."""

import subprocess
import sys

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from prebrief.errors import UsageError
from prebrief.replies import Style
from prebrief.search import search
from prebrief.search.query import FILTERS, MOST_CHARACTERS
from prebrief.search.spelling import LENGTHS
from prebrief.store import Store, filing
from prebrief.testing.sample import NOW
from prebrief.text.folding import folded
from tests.filed import file

MOST_STATEMENTS = 5000
SYNTAX = [*"\"-*()^{}:+\\'%_ \0\ud800\ue000", "OR", "AND", "NOT", "NEAR", "own:", "C++", "预算"]
WORDS = st.sampled_from(["pricing", "seat", "priya", "last week", "open", "chat", "2027", "the"])
PIECES = st.sampled_from(SYNTAX) | st.sampled_from([f" {name}:" for name in FILTERS]) | WORDS
QUERIES = st.lists(PIECES | st.just(" ") | st.text(max_size=6), max_size=12).map("".join)


@pytest.fixture(scope="module")
def week(sample, tmp_path_factory):
    with Store.open(sample.copy(tmp_path_factory.mktemp("any") / "home").home.store) as store:
        yield store


@settings(max_examples=400)
@given(query=QUERIES)
@example(query=" ".join(f"-{number}" for number in range(70)))
@example(query=" ".join(letter * LENGTHS[-1] for letter in "abcdefghijkl"))
@example(query=" OR ".join(f"on:{year}" for year in range(2005, 2030)))
@example(query="(" * MOST_CHARACTERS)
@example(query="预算" * (MOST_CHARACTERS // 2))
def test_no_query_is_a_syntax_error_or_endless(week, query):
    statements = []
    # Those that SQLite runs for itself begin with a comment.
    week.db.set_trace_callback(lambda text: text.startswith("--") or statements.append(text))
    try:
        hits = search(week, query, NOW, 7).hits
    except UsageError as error:
        assert any(f"{name}:" in query.lower() for name in FILTERS), error  # noqa: PT017
    else:
        assert len({hit.item.thread for hit in hits}) == len(hits) <= 7
    assert len(statements) < MOST_STATEMENTS


LETTERS = "abcdeginsyßéÖжЯ预算デ12"
TEXTS = st.lists(st.text(LETTERS, min_size=1, max_size=9), min_size=1, max_size=30)


@given(words=TEXTS, data=st.data())
def test_any_word_of_a_text_finds_it_and_is_marked(tmp_path_factory, words, data):
    word = data.draw(st.sampled_from(words))
    with Store.open(tmp_path_factory.getbasetemp() / "words.db", bulk=True) as store:
        item_id = file(store, " ".join(words))
        hits = search(store, word, NOW, 5).hits
        filing.delete(store, [item_id])
    assert [hit.item.id for hit in hits] == [item_id]
    assert any(span.style is Style.MARKED for span in hits[0].snippet)


@given(st.text())
def test_folding_keeps_offsets(text):
    assert len(folded(text)) == len(text)


def test_an_overlong_query_is_refused(week):
    with pytest.raises(UsageError, match="Try a few of its words"):
        search(week, "a" * (MOST_CHARACTERS + 1), NOW, 7)


def test_searching_loads_no_slow_library():
    code = "import sys, prebrief.search; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout
    assert {b"numpy", b"dateparser", b"pydantic", b"asyncio"}.isdisjoint(loaded.split())
