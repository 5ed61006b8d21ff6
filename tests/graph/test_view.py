import pytest
from rdflib import Graph, Literal, URIRef

from prebrief.graph.meetings import expanded_range
from prebrief.graph.names import expanded
from prebrief.store import Store
from prebrief.store.triples import RELATIONS, Reader, Sort
from prebrief.testing.sample import NOW, ZONE
from tests.graph.conftest import graph_of, rows_of


@pytest.fixture(scope="module")
def graph(week):
    with graph_of(week) as graph:
        yield graph


def column(graph, query):
    return [value for row in rows_of(graph, query) for value in row.values()]


@pytest.mark.parametrize("conceal", [False, True])
def test_every_pattern_matches_what_it_would_in_memory(week, conceal):
    with graph_of(week, conceal=conceal) as graph:
        everything = list(graph)
        assert len(everything) == len(set(everything)) == len(graph)
        copy = Graph()
        copy += everything
        patterns = {
            pattern
            for s, p, o in everything
            for pattern in [(s, p, o), (s, p, None), (None, p, o), (s, None, None), (None, None, o)]
        }
        for pattern in patterns:
            assert sorted(graph.triples(pattern)) == sorted(copy.triples(pattern)), pattern


def test_every_relation_has_triples_and_uses_an_index(week):
    with Store.open(week) as store:
        reader = Reader(store, expanded_range(week, NOW, ZONE))

        def scans(relation, subject, value):
            statements = []
            store.db.set_trace_callback(statements.append)
            assert list(reader.pairs(relation, subject, value))
            store.db.set_trace_callback(None)
            ours = next(each for each in statements if "'main'." not in each)  # Not FTS5's own.
            steps = [row[3] for row in store.db.execute(f"EXPLAIN QUERY PLAN {ours}")]
            return [step for step in steps if step.startswith("SCAN") and "VIRTUAL" not in step]

        for relation in RELATIONS:
            subject, value = next(reader.pairs(relation, None, None))
            assert not scans(relation, subject, None), relation
            if relation.value.sort not in (Sort.TEXT, Sort.CLASS, Sort.MOMENT, Sort.DATE):
                assert not scans(relation, None, value), relation


@pytest.mark.parametrize(
    "stranger",
    [
        URIRef("urn:prebrief:address:01"),
        URIRef("urn:prebrief:address:1:1"),
        URIRef("urn:prebrief:person:0"),
        URIRef("urn:prebrief:item:" + "9" * 19),
        URIRef("urn:prebrief:term:nothing"),
        URIRef("urn:prebrief:address:x"),
        URIRef("urn:prebrief:address:%22"),
        URIRef("urn:prebrief:person:999"),
        URIRef("urn:prebrief:text:7"),
        Literal(7),
        Literal("007", lang="en"),
        Literal("soon", datatype=expanded("xsd:dateTime")),
    ],
)
def test_a_term_that_only_resembles_one_of_ours_matches_nothing(graph, stranger):
    assert not list(graph.triples((stranger, None, None)))
    assert not list(graph.triples((None, None, stranger)))


def test_it_is_read_only(graph):
    triple = (URIRef("urn:x"), expanded("rdf:type"), expanded("nmo:Email"))
    for change in (graph.add, graph.remove):
        with pytest.raises(TypeError, match="read-only"):
            change(triple)


def test_a_mail_leads_to_its_writer_and_its_request(graph):
    query = """SELECT ?name ?address WHERE {
        ?task tmo:taskName ?quote ; tmo:taskSource ?mail .
        ?mail a nmo:Email ; nmo:messageFrom ?from ; nmo:emailTo/^nco:hasEmailAddress pb:owner .
        ?from nco:emailAddress ?address ; ^nco:hasEmailAddress/nco:fullname ?name .
        FILTER CONTAINS(?quote, "revised pricing") }"""
    name, address = column(graph, query)
    assert (name, address[:5]) == ("Priya Nair", "priya")


def test_an_attachment_is_part_of_its_mail(graph):
    query = """SELECT ?id WHERE { ?document a nfo:Document ; nie:title ?name ; nie:isPartOf ?mail .
        ?mail nmo:messageId ?id ; nmo:hasAttachment/nfo:fileName ?name }"""
    assert column(graph, query) == ["odd"]


def test_a_series_has_its_occurrences_in_the_owners_zone(graph):
    query = """SELECT ?starts WHERE { ?meeting pimo:occurrence/ncal:summary "Platform stand-up" ;
        pb:starts ?starts } ORDER BY ?starts"""
    starts = column(graph, query)
    assert len(starts) > 100
    assert {start[-6:] for start in starts} == {"+01:00", "+02:00"}


def test_a_moment_is_matched_in_any_zone(graph):
    query = (
        'SELECT ?title { ?m pb:starts "2027-03-11T13:00:00Z"^^xsd:dateTime ; nao:prefLabel ?title }'
    )
    assert column(graph, query) == ["Harbor renewal"]


def test_concealing_leaves_no_trace_of_what_is_encrypted(week, graph):
    assert sum("zebra" in str(triple) for triple in graph) > 4
    with graph_of(week, conceal=True) as concealed:
        assert not [triple for triple in concealed if "zebra" in str(triple)]
        for term in (URIRef("urn:prebrief:term:zebra%20plan"), Literal("zebra plan")):
            assert (None, None, term) in graph
            assert (None, None, term) not in concealed
            assert (term, None, None) not in concealed
        assert (None, None, Literal("007")) in concealed
