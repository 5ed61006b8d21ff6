import os
import select
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from prebrief.errors import UsageError
from prebrief.graph import limits, sparql
from tests.graph.conftest import ask, graph_of, rows_of

SPINNING = f'ASK {{ FILTER REGEX("{"a" * 60}!", "(a+)+$") }}'


def python(code, *arguments):
    command = [sys.executable, "-c", code, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


@pytest.fixture
def listener():
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield server.getsockname()[1]
        assert not select.select([server], [], [], 0)[0], "something connected"


def test_select_with_the_functions_that_load_code(week):
    query = """SELECT ?name ?none (LCASE(MD5("")) AS ?hash) (STRLEN(STRUUID()) AS ?length)
        (YEAR(NOW()) > 2000 AS ?late) (DAY(xsd:dateTime("2027-03-11T09:00:00Z")) AS ?day)
        (ENCODE_FOR_URI("é") AS ?e)
        { pb:owner nco:fullname ?name FILTER REGEX(?name, "^alex", "i") }"""
    assert ask(week, query) == [
        {
            "name": "Alex Rivera",
            "hash": "d41d8cd98f00b204e9800998ecf8427e",
            "length": "36",
            "late": "true",
            "day": "11",
            "e": "%C3%A9",
        }
    ]


def test_construct_and_describe_give_triples(week):
    query = "CONSTRUCT { ?p pb:called ?n } { BIND (pb:owner AS ?p) ?p nco:fullname ?n }"
    row = {"subject": "urn:prebrief:owner", "predicate": "urn:prebrief:called"}
    assert ask(week, query) == [row | {"object": "Alex Rivera"}]
    assert "Alex Rivera" in [each["object"] for each in ask(week, "DESCRIBE pb:owner")]


def test_a_plain_chat_is_not_shown_what_arrived_encrypted(chat):
    chat.say("note The zebra plan is agreed")
    query = 'sparql ASK { ?note nie:plainTextContent "The zebra plan is agreed" }'
    assert chat.say(query) == "answer: true"
    chat.encrypted = False
    assert chat.say(query) == "answer: false"


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("SELECT ?s WHERE { ?s ?p }", "cannot read the query"),
        ("SELECT", "cannot read the query"),
        ("SELECT ?s { ?s foaf:name ?o }", 'prefix "foaf:"'),
        ("SELECT ?s { GRAPH ?g { ?s ?p ?o } }", "Take GRAPH out"),
        ("DELETE WHERE { ?s ?p ?o }", "read-only"),
        ("prefix a: <urn:a> insert data { a:b a:c a:d }", "read-only"),
    ],
)
def test_a_wrong_query_is_told_why(query, message):
    with pytest.raises(UsageError, match=message):
        sparql.prepared(query)


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("SELECT * { ?s ?p ?o . ?a ?b ?c }", "over 10,000 rows"),
        ('SELECT ?t { ?s nie:title ?t FILTER REGEX(?t, "(") }', "regular expressions"),
        ("ASK " + "{" * 2000 + "}" * 2000, "nested too deeply"),
    ],
    ids=["rows", "regex", "nesting"],
)
def test_a_query_that_cannot_be_answered_is_told_why(week, query, message):
    with pytest.raises(UsageError, match=message):
        ask(week, query)


def test_prefixes_of_ones_own_and_a_limit_work(week):
    with graph_of(week) as graph:
        query = "PREFIX : <urn:prebrief:> SELECT * { :owner ?p ?o . ?a ?b ?c } LIMIT 3"
        assert [list(row) for row in rows_of(graph, query)] == [list("poabc")] * 3


@pytest.mark.parametrize(
    "query",
    [
        "SELECT * { SERVICE <URL> { ?s ?p ?o } }",
        "ASK { FILTER EXISTS { SERVICE SILENT <URL> { ?s ?p ?o } } }",
        "SELECT * { { SELECT * { OPTIONAL { SERVICE <URL> { ?s ?p ?o } } } } }",
        "SELECT * FROM <URL> { ?s ?p ?o }",
        "SELECT * FROM NAMED <FILE> { ?s ?p ?o }",
        "CONSTRUCT FROM <FILE> WHERE { ?s ?p ?o }",
        "LOAD <URL>",
    ],
)
def test_no_query_reaches_outside(query, listener, tmp_path):
    (tmp_path / "other.ttl").write_text("<urn:a> <urn:b> <urn:c> .")
    query = query.replace("URL", f"http://127.0.0.1:{listener}/")
    with pytest.raises(UsageError, match=r"own graph|read-only"):
        sparql.prepared(query.replace("FILE", (tmp_path / "other.ttl").as_uri()))


def test_a_sealed_process_can_open_nothing(listener, tmp_path):
    (tmp_path / "own.txt").write_text("text")
    code = """
import errno, socket, sys
from prebrief.graph.child import seal
seal()
address = ("127.0.0.1", int(sys.argv[2]))
for attempt in (lambda: open(sys.argv[1]), lambda: socket.socket().connect(address)):
    try:
        attempt()
    except OSError as error:
        print(errno.errorcode[error.errno])
"""
    assert python(code, tmp_path / "own.txt", listener).split() == ["EMFILE", "EMFILE"]


def test_a_query_is_stopped_at_the_deadline(week, monkeypatch):
    monkeypatch.setattr(limits, "SECONDS", 2)
    with pytest.raises(UsageError, match="stopped after 2 seconds"):
        ask(week, SPINNING)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
def test_a_query_is_stopped_at_the_memory_limit(week):
    steps = [f"BIND (CONCAT({', '.join([f'?t{step}'] * 10)}) AS ?t{step + 1})" for step in range(8)]
    with pytest.raises(UsageError, match="MB of memory"):
        ask(week, f'SELECT (STRLEN(?t8) AS ?n) {{ BIND ("abcdef" AS ?t0) {" ".join(steps)} }}')


@pytest.mark.skipif(sys.platform != "linux", reason="looks for the child in /proc")
def test_the_child_ends_with_its_parent(week):
    code = (
        "import datetime, pathlib, sys; from prebrief.graph import limits, run_query;"
        "limits.SECONDS = 120;"
        "run_query(pathlib.Path(sys.argv[1]), sys.argv[2], datetime.UTC, conceal=False)"
    )
    with subprocess.Popen([sys.executable, "-c", code, week, SPINNING]) as parent:
        children = Path(f"/proc/{parent.pid}/task/{parent.pid}/children")
        while not (sealed := [each for each in children.read_text().split() if _is_sealed(each)]):
            assert parent.poll() is None
            time.sleep(0.05)
        parent.kill()
    for _ in range(600):
        if not os.path.exists(f"/proc/{sealed[0]}/exe"):
            return
        time.sleep(0.05)
    pytest.fail("the child is still running")


def _is_sealed(process):
    return "Max open files 0 0" in " ".join(Path(f"/proc/{process}/limits").read_text().split())


def test_importing_the_package_loads_no_rdf_library():
    assert python("import sys, prebrief.graph; print('rdflib' in sys.modules)") == "False\n"
