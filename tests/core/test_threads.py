import tempfile
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from prebrief.changes import Entry
from prebrief.model import Kind
from prebrief.store import Store
from tests.core.conftest import fill, message, stored

MAIL = [
    message("ask", subject="Budget"),
    message("deep", subject="New title", minute=9, parents=("ask", "missing")),
    message("bare", subject="AW: [team] budget", minute=5, sender="me@x.org", to=["ann@x.org"]),
    message("strangers", subject="Re: Budget", minute=6, sender="me@x.org", to=["bob@y.org"]),
    message("afresh", subject="Budget", minute=60 * 24 * 90),
    message("orphan", subject="Other", minute=1, parents=("never seen",)),
    message("sibling", subject="Another", minute=2, parents=("never seen",)),
]


def threads(store):
    grouped = {}
    for item in stored(store):
        grouped.setdefault(item.thread, set()).add(item.source_id)
    return sorted(map(sorted, grouped.values()))


@given(st.permutations(MAIL))
def test_mail_is_threaded_the_same_in_any_order(mail):
    with tempfile.TemporaryDirectory() as folder, Store.open(Path(folder, "s"), bulk=True) as store:
        for each in mail:
            fill(store, Entry(each.identity, (each,)))
        expected = [["afresh"], ["ask", "bare", "deep"], ["orphan", "sibling"], ["strangers"]]
        assert threads(store) == expected


def test_a_busy_room_is_many_conversations(store):
    said = [("ann", "a"), ("bob", "b"), ("cy", "c"), ("di", "d"), ("ed", "new topic")]
    said += [("flo", "another"), ("ann", "ed: an answer")]
    lines = (
        message(who + text[0], text, kind=Kind.CHAT, room="r", sender=who, to=(), minute=minute)
        for minute, (who, text) in enumerate(said)
    )
    fill(store, Entry("log", tuple(lines)))
    assert threads(store) == [["anna", "bobb", "cyc", "did"], ["anne", "edn"], ["floa"]]


def test_chat_ids_repeat_across_rooms(store):
    def line(room, name, **fields):
        return message(room + name, kind=Kind.CHAT, room=room, to=(), source_id=name, **fields)

    fill(store, Entry("log", (line("a", "1"), line("b", "2", minute=99, parents=("1",)))))
    assert threads(store) == [["1"], ["2"]]
