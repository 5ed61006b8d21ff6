"""The queries on the docs page: here, in a second RDF library, and against the overlap ranking."""

import json
import re
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pyoxigraph
import pytest

from prebrief import agenda
from prebrief.briefing import overlap_ranking
from prebrief.graph.export import lines
from prebrief.graph.names import PREFIXES
from prebrief.store import Store
from prebrief.store.triples import RELATIONS, Sort
from prebrief.testing.sample import NOW, ZONE
from tests.graph.conftest import ODD, graph_of, rows_of

PAGE = (Path(__file__).parents[2] / "docs" / "graph.md").read_text("utf-8")
QUERIES = re.findall(r"```sparql\n(.*?)```", PAGE, re.DOTALL)
RELATED = QUERIES[0]
FORMATS = {"turtle": pyoxigraph.RdfFormat.TURTLE, "ntriples": pyoxigraph.RdfFormat.N_TRIPLES}


def prebrief(home, *words):
    command = [sys.executable, "-m", "prebrief", "--home", home, *words]
    return subprocess.run(command, capture_output=True, check=True).stdout


def loaded(text, syntax):
    other = pyoxigraph.Store()
    other.load(text, FORMATS[syntax])
    return other


def exported(path, now=NOW):
    return loaded("".join(lines(path, now, ZONE, turtle=True)), "turtle")


def rows_in(other, query):
    found = other.query(query, prefixes=PREFIXES)
    names = [variable.value for variable in found.variables]
    return [{name: row[name].value for name in names if row[name] is not None} for row in found]


def related_to(meeting):
    return RELATED.replace('ncal:summary "Harbor renewal"', f"ncal:uid {json.dumps(meeting.uid)}")


def assert_ranks_as_overlap(store, graph, meeting):
    ranking = overlap_ranking(store, meeting, limit=100_000)
    ranking.sort(key=lambda pair: (-pair[1], -pair[0].date.timestamp(), pair[0].source_id))
    expected = [{"id": item.source_id, "score": str(score)} for item, score in ranking[:10]]
    assert expected
    assert rows_of(graph, related_to(meeting)) == expected


@pytest.mark.parametrize("query", QUERIES, ids=range(len(QUERIES)))
def test_a_second_library_gives_the_same_answer(week, query):
    with graph_of(week) as graph:
        assert rows_of(graph, query) == rows_in(exported(week), query) != []


def test_the_related_items_are_the_overlap_ranking(week):
    with Store.open(week) as store, graph_of(week) as graph:
        meetings = agenda.starting(store, NOW, NOW + timedelta(days=7), ZONE)
        harbor = next(each for each in meetings if each.title == "Harbor renewal")
        assert_ranks_as_overlap(store, graph, harbor)
        assert rows_of(graph, RELATED) == rows_of(graph, related_to(harbor))


def test_the_page_names_every_class_and_property():
    classes = [each.value.columns[0] for each in RELATIONS if each.value.sort is Sort.CLASS]
    names = {name.strip("'") for name in classes} | {each.predicate for each in RELATIONS}
    assert names == {"rdf:type", *re.findall(r"`(\w+:\w+)`", PAGE)} - {"pb:owner"}


def test_both_formats_hold_the_whole_graph_and_text_stays_text(week):
    texts = {name: prebrief(week.parent, "export", "--format", name) for name in FORMATS}
    turtle, ntriples = (loaded(text, name) for name, text in texts.items())
    assert set(turtle) == set(ntriples)
    assert len(ntriples) == texts["ntriples"].count(b"\n")
    assert texts["turtle"].decode().replace("\n", "").isprintable()
    query = 'SELECT ?text { ?mail nmo:messageId "odd" ; nie:plainTextContent ?text }'
    assert rows_in(turtle, query) == [{"text": ODD}]
    with graph_of(week) as graph:
        assert len(exported(week)) == len(graph)


def test_a_real_mailbox_gives_the_same_answers(shared_data, tmp_path):
    folder = shared_data / "mailboxes" / "taylor-m"
    owner = [f"--me={each}" for each in (folder / "owner.txt").read_text().split()]
    prebrief(tmp_path, "import", *owner, folder / "mail.mbox.gz", folder / "meetings.ics")
    path, now = tmp_path / "store.db", datetime(2001, 10, 1, tzinfo=UTC)
    other = exported(path, now)
    with Store.open(path) as store, graph_of(path, now=now) as graph:
        coming = agenda.starting(store, now, now + timedelta(days=100), ZONE)
        meetings = [each for each in coming if each.attendees][:2]
        assert meetings
        for meeting in meetings:
            assert_ranks_as_overlap(store, graph, meeting)
        busiest = rows_of(graph, QUERIES[-1])[0]["address"]
        queries = [re.sub("priya.nair@[a-z.]+", busiest, each) for each in QUERIES[1:]]
        for query in [*map(related_to, meetings), *queries]:
            assert rows_of(graph, query) == rows_in(other, query) != []
