"""Writing a brief, and the query of Scerri et al. on rdflib for the same meetings."""

import subprocess
import time
from datetime import UTC, datetime, timedelta

from rdflib import Graph, Literal

from benchmarks.speed.figures import HUGE, LARGE, Failed, Figure, percentile_95, spread, timed
from benchmarks.speed.mailbox import opened
from benchmarks.speed.processes import prebrief
from prebrief import agenda
from prebrief.conversation import Situation
from prebrief.conversation.briefs import brief_to_post
from prebrief.graph.names import PREFIXES

AHEAD = timedelta(days=14)
QUERY_SECONDS = 120
"""No further query is begun after this long."""
RELATED_ITEMS = """
SELECT ?id (COUNT(DISTINCT ?shared) AS ?score) WHERE {
  ?event ncal:summary ?title ; nao:hasTag|nao:isRelated ?shared .
  ?item nao:hasTag|nao:isRelated ?shared ; nie:identifier ?id ; nie:contentCreated ?date .
  FILTER (?shared != pb:owner && ?date < ?start)
}
GROUP BY ?item ?id ?date ORDER BY DESC(?score) DESC(?date) ?id LIMIT 10
"""
QUERIED = ("ncal:summary", "nao:hasTag", "nao:isRelated", "nie:identifier", "nie:contentCreated")


def brief(mailbox):
    first, *others = _briefs(mailbox).values()
    reach = mailbox.reach("≤ 50", at=LARGE) or mailbox.reach("≤ 300", at=HUGE)
    yield spread("A brief, once for each coming meeting", others, reach)
    yield Figure("The slowest", 1000 * max(others), "ms", mailbox.reach("≤ 300", at=HUGE))
    yield Figure("The first, which loads the code", 1000 * first, "ms")


def beside_rdflib(mailbox):
    """Only the triples that the query reads are loaded, and not above 44,000 messages."""
    if mailbox.size > LARGE:
        return
    _, *briefs = _briefs(mailbox).items()
    graph = _graph(mailbox.home)
    ours, theirs, deadline = [], [], time.monotonic() + QUERY_SECONDS
    for meeting, seconds in briefs:
        if time.monotonic() < deadline:
            ours.append(seconds)
            theirs.append(timed(_related, graph, meeting)[0])
    yield Figure("Triples loaded: those that the query reads", len(graph))
    yield Figure("Meetings compared", len(ours))
    yield spread("The related-items query on rdflib", theirs)
    yield spread("A brief", ours)
    ratio = percentile_95(theirs) / percentile_95(ours)
    yield Figure("Speed ÷ rdflib's, 95th percentile", ratio, "×", mailbox.reach("≥ 20", at=LARGE))


def _briefs(mailbox):
    """The seconds for each meeting, as the bot writes its brief. A series counts once."""
    now, seconds, posted = datetime.now(UTC), {}, 0
    with mailbox.copy_of(mailbox.home) as home, opened(home) as store:
        for meeting in agenda.starting(store, now, now + AHEAD, UTC):
            if all(meeting.uid != each.uid for each in seconds):
                situation = Situation("timed", now, UTC, encrypted=False)
                seconds[meeting], reply = timed(brief_to_post, store, meeting, situation)
                posted += reply is not None
    if posted <= len(seconds) / 2:
        raise Failed(f"Only {posted} of {len(seconds)} meetings had a brief worth posting.")
    return seconds


def _graph(home):
    names = (each.split(":") for each in QUERIED)
    wanted = {f"<{PREFIXES[prefix]}{name}>".encode() for prefix, name in names}
    command = prebrief(home, "export", "--format", "ntriples")
    with subprocess.Popen(command, stdout=subprocess.PIPE) as export:
        lines = [line for line in export.stdout if line.split(b" ", 2)[1] in wanted]
    if export.returncode:
        raise Failed(f"The export exited with {export.returncode}.")
    return Graph().parse(data=b"".join(lines), format="nt")


def _related(graph, meeting):
    given = {"title": Literal(meeting.title), "start": Literal(meeting.start)}
    if not list(graph.query(RELATED_ITEMS, initNs=PREFIXES, initBindings=given)):
        raise Failed(f"The query found nothing for the meeting at {meeting.start}.")
