from contextlib import contextmanager

import pytest

from prebrief.graph import run_query, sparql
from prebrief.graph.meetings import expanded_range
from prebrief.graph.view import View
from prebrief.model import Action, ActionClass, Kind, Party, Term
from prebrief.store import Store, analyses
from prebrief.store.triples import Reader
from prebrief.testing.sample import NOW, ZONE
from tests.filed import file

ODD = 'a "b" \\ """ .\n<urn:x> <urn:y> <urn:z> .\r\t\x1b[2J\x85\u2028\u202e 予算 🙂'


@contextmanager
def graph_of(path, *, conceal=False, now=NOW):
    with Reader.open(path, expanded_range(path, now, ZONE), conceal=conceal, spill=False) as reader:
        yield View(reader, ZONE).graph()


def rows_of(graph, query):
    return sparql.answer(graph, sparql.prepared(query))


def ask(path, query, *, conceal=False):
    return run_query(path, query, ZONE, conceal=conceal, now=NOW)


def _tag(store, item_id, terms, quote_length):
    action = Action(
        start=0, end=quote_length, quote="", kind=ActionClass.TASK_REQUEST, due=NOW.date()
    )
    with store.transaction():
        analyses.save_terms(store, {item_id: [Term(text, 1) for text in terms]})
        analyses.save_actions(store, {item_id: [action]}, thorough=True)


@pytest.fixture(scope="session")
def week(sample, tmp_path_factory):
    """The sample week's store, plus awkward text, attachments, a note and an encrypted message."""
    chat = sample.copy(tmp_path_factory.mktemp("graph") / "home")
    chat.say("note The zebra plan is agreed")
    with Store.open(chat.home.store) as store:
        sender = Party("odd> <@example.org", ODD)
        odd = file(store, ODD, name="odd", subject=ODD, sender=sender, attachments=("a b.txt", ODD))
        _tag(store, odd, [ODD, "007", "7", "a:b/c d"], 5)
        file(store, "Attached", kind=Kind.DOCUMENT, subject="a b.txt", parents=("odd",))
        file(store, "Very old", days_ago=60_000, to=(sender, sender))
        secret = file(store, "Send the zebra plan", kind=Kind.CHAT, room="zebra", encrypted=True)
        _tag(store, secret, ["zebra plan", "007"], 14)
    return chat.home.store
