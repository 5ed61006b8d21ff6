from prebrief.model import Kind, Origin
from prebrief.search import search
from prebrief.search.ranking import CANDIDATES
from tests.filed import NOW, file
from tests.search.conftest import found


def test_a_thread_is_shown_once_by_the_message_that_said_it(store):
    file(store, "The heron has landed, " + "and so on " * 50, name="first", days_ago=3)
    file(store, "Good", name="reply", parents=("first",), rest="> The heron has landed")
    file(store, "Look", name="forward", rest="heron heron heron")
    assert found(store, "heron") == ["first", "forward"]


def test_the_subject_counts_for_more_than_the_text(store):
    file(store, "otter", name="subject", subject="heron", days_ago=2)
    file(store, "heron", name="text", subject="otter")
    assert found(store, "heron") == ["subject", "text"]


def test_words_in_a_row_come_first(store):
    file(store, "one seat count here", days_ago=2)
    file(store, "count one seat here")
    assert found(store, "seat count") == ["one seat count here", "count one seat here"]


def test_of_equals_the_newer_comes_first_and_mass_mail_last(store):
    file(store, "heron", name="old", days_ago=300)
    file(store, "heron", name="new", days_ago=2)
    file(store, "heron", name="newsletter", origin=Origin.BULK)
    assert found(store, "heron") == ["new", "old", "newsletter"]
    assert found(store, "in:mail") == ["newsletter", "new", "old"]


def test_a_long_thread_does_not_hide_older_ones(store):
    file(store, "heron", name="old", days_ago=9)
    for _ in range(CANDIDATES + 1):
        file(store, "heron", name="chatter", kind=Kind.CHAT, room="birds")
    assert sorted(found(store, "heron")) == ["chatter", "old"]
    assert found(store, "from:someone") == ["chatter", "old"]


def test_an_old_subject_beats_a_flood_of_mentions(store):
    file(store, "Plans", name="about it", subject="Heron", days_ago=900)
    for _ in range(CANDIDATES + 1):
        file(store, "We also saw a heron on the way to the office this morning")
    assert found(store, "heron")[0] == "about it"


def test_what_is_concealed_is_neither_found_nor_suggested(store):
    file(store, "heron", kind=Kind.CHAT, room="birds", encrypted=True)
    assert search(store, "herno", NOW, 5).corrected == "heron"
    with store.concealing():
        for query in ("heron", "herno", "in:chat", "her*"):
            assert search(store, query, NOW, 5) == ([], "")
