"""Search beside mu and notmuch: the same queries, taken in turn."""

import asyncio
import time
from datetime import UTC
from statistics import median

from benchmarks.speed import interfaces
from benchmarks.speed.figures import HUGE, LARGE, Figure, percentile_95, spread
from benchmarks.speed.peers import RESULTS, Mu, Notmuch
from benchmarks.speed.script import COMMON_WORD, LIST, check
from prebrief.clock import system_clock
from prebrief.home import Home
from prebrief.runtime.listener import Listener

QUERIES = (
    *("pipeline", "california", "bankruptcy", "invoice", "merger", "gas storage"),
    *("credit agreement", "conference call", "transmission capacity", "weekly report"),
    COMMON_WORD,
)


def in_the_bot(mailbox):
    """The bot's own answer, as its Listener gives it, with no chat server in between."""
    notmuch = Notmuch(mailbox).indexed() if mailbox.size <= LARGE else None
    with mailbox.copy_of(mailbox.home) as home:
        owner = _Owner(QUERIES * mailbox.rounds, notmuch)
        listener = Listener("timed", Home.at(home).store, UTC, system_clock, local=True)
        asyncio.run(listener.listen(owner))
    reach = mailbox.reach("≤ 300", at=HUGE)
    yield spread("`find`, as the bot's Listener answers it", owner.ours, reach)
    if notmuch:
        yield spread("`notmuch search`", owner.theirs)
        ratio = percentile_95(owner.ours) / percentile_95(owner.theirs)
        yield Figure("95th percentile ÷ notmuch's", ratio, "×", mailbox.reach("≤ 0.5", at=LARGE))


class _Owner:
    """A conversation in which only searches are said."""

    encrypted = False

    def __init__(self, queries, notmuch):
        self.ours, self.theirs = [], []
        self._queries, self._notmuch = queries, notmuch
        self._reply = ""

    async def incoming(self):
        yield "find meeting"  # A running bot has its modules loaded.
        for query in self._queries:
            began = time.perf_counter()
            yield f"find {query}"
            self.ours.append(time.perf_counter() - began)
            check(query, self._reply, LIST)
            if self._notmuch:
                self.theirs.append(self._notmuch.seconds_to_find(query))

    async def send(self, reply, key, *, again=False):
        self._reply = reply.plain_text()


def as_a_process(mailbox):
    mu = Mu(mailbox).indexed() if mailbox.size <= LARGE else None
    ours, theirs = [], []
    with mailbox.copy_of(mailbox.home) as home, interfaces.shell(home) as ask:
        for query in QUERIES * mailbox.rounds:
            seconds, reply = ask(f"find --json --limit {RESULTS} {query}")
            check(query, reply, '"source_id"')
            ours.append(seconds)
            if mu:
                theirs.append(mu.seconds_to_find(query))
    yield spread("A whole `prebrief find`", ours, mailbox.reach("≤ 300", at=HUGE))
    if mu:
        yield spread("`mu find`", theirs)
        ratio = median(theirs) / median(ours)
        yield Figure("Median speed ÷ mu's", ratio, "×", mailbox.reach("≥ 0.1", at=LARGE))
