"""Pouring mail in, from files and from IMAP."""

import time
from datetime import UTC, datetime
from statistics import median

from benchmarks.speed.corpus.seeds import OWNER
from benchmarks.speed.figures import LARGE, Figure, wait_for
from benchmarks.speed.mailbox import (
    IMPORT_SECONDS,
    caught_up,
    configure,
    fetched,
    megabytes_in,
    opened,
)
from benchmarks.speed.peers import Mu, Notmuch
from benchmarks.speed.processes import bot, cost_of, prebrief, watching_memory
from prebrief.store import items
from tests.program import table
from tests.servers.dovecot import dovecot

PER_MESSAGE = "Time per message"
REPEATS = 3


def index(mailbox):
    with mailbox.empty_home() as home:
        cost = cost_of(prebrief(home, "import", "--no-analyse", mailbox.maildir))
        mailbox.check_stored(home, analysed=False)
    yield from _costs(mailbox, cost)
    if mailbox.size <= LARGE:
        yield from _beside(mailbox, cost, Mu(mailbox))


def full(mailbox):
    cost = mailbox.import_anew()
    store = megabytes_in(mailbox.home)
    yield from _costs(mailbox, cost)
    yield Figure("Store", store, "MB")
    if mailbox.size <= LARGE:
        yield from _beside(mailbox, cost, Notmuch(mailbox))
        ratio = store / megabytes_in(Mu(mailbox).indexed().folder)
        yield Figure("Store ÷ mu's", ratio, "×", mailbox.reach("≤ 1", at=LARGE))


def unchanged(mailbox):
    with mailbox.copy_of(mailbox.home) as home:
        command = prebrief(home, "import", mailbox.maildir)
        seconds = median(cost_of(command).seconds for _ in range(REPEATS))
    yield Figure("Importing the same Maildir again", seconds, "s")
    if mailbox.size <= LARGE:
        mu = Mu(mailbox).indexed()
        theirs = median(mu.index().seconds for _ in range(REPEATS))
        yield Figure("`mu index` again", theirs, "s")
        yield Figure("Speed ÷ mu's", theirs / seconds, "×", mailbox.reach("≥ 1", at=LARGE))


def imap(mailbox):
    """From the bot's start. Dovecot shares the machine, and has its index already."""
    if mailbox.size > LARGE:
        return
    with dovecot() as server, mailbox.empty_home() as home:
        for file in sorted((mailbox.maildir / "cur").iterdir()):
            received = datetime.fromtimestamp(int(file.name.partition(".")[0]), UTC)
            server.deliver(file.read_bytes(), user=OWNER, received=received)
        with server.client(OWNER) as client:
            client.select_folder("INBOX")
        configure(home, table("sources.mail", type="imap", **server.settings(OWNER)))
        with opened(home) as store, bot(home) as process, watching_memory(process.pid) as peak:
            began, seconds = time.perf_counter(), {}

            def searchable():
                return fetched(store, "mail") and items.count(store) >= mailbox.size

            for stage, look in (
                ("searchable", searchable),
                ("tagged and in an activity", lambda: caught_up(store, "mail")),
            ):
                wait_for(look, f"the mail to be {stage}", IMPORT_SECONDS, pause=0.25)
                seconds[stage] = time.perf_counter() - began
        mailbox.check_stored(home, analysed=True)
    for stage, taken in seconds.items():
        yield Figure(f"{PER_MESSAGE}, until {stage}", 1000 * taken / mailbox.size, "ms")
    yield Figure("Peak memory, all processes", peak["together_mb"], "MB")


def _costs(mailbox, cost):
    yield Figure("Time", cost.seconds, "s")
    yield Figure(PER_MESSAGE, 1000 * cost.seconds / mailbox.size, "ms")
    yield Figure("CPU per message", 1000 * cost.cpu_seconds / mailbox.size, "ms")
    reach = mailbox.reach("≤ 250", at=LARGE)
    yield Figure("Peak memory, largest process", cost.largest_mb, "MB", reach)
    yield Figure("Peak memory, all processes", cost.together_mb, "MB")


def _beside(mailbox, cost, peer):
    theirs, reach = peer.index_anew(), mailbox.reach("≥ 2", at=LARGE)
    yield Figure(f"{peer.name}: time per message", 1000 * theirs.seconds / mailbox.size, "ms")
    yield Figure(f"Speed ÷ {peer.name}'s", theirs.seconds / cost.seconds, "×", reach)
    yield Figure(f"Speed ÷ {peer.name}'s, in CPU", theirs.cpu_seconds / cost.cpu_seconds, "×")
