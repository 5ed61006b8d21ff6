"""The running bot: how soon it has read a new message, and what it costs to keep."""

import email
import email.policy
import os
import time
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from functools import partial

from benchmarks.speed.corpus.seeds import COLLEAGUES, OWNER
from benchmarks.speed.figures import HUGE, LARGE, Figure, spread, wait_for
from benchmarks.speed.interfaces import chatting_bot, xmpp_owner
from benchmarks.speed.mailbox import caught_up, configure, opened
from benchmarks.speed.processes import bot, cpu_seconds, megabytes, watching_memory
from benchmarks.speed.script import BRIEF, check
from prebrief.store import activities, analyses
from prebrief.store.times import first_id
from tests.program import table
from tests.servers.dovecot import dovecot, mail

MESSAGES_A_ROUND = 4
BETWEEN_MESSAGES_SECONDS = 0.5
POLL_SECONDS = 0.002
CALM_SHARE = 0.1
RESTING_SECONDS = 30
IDLE_SECONDS = 310
"""Long enough to hold one of the scans that a watched folder gets every five minutes."""


def live_from_maildir(mailbox):
    """Into the whole Maildir, which the bot watches."""
    with mailbox.copy_of(mailbox.following_home) as home, _delivering(mailbox) as deliver:
        configure(home, table("sources.mail", type="files", path=mailbox.maildir))
        yield from _live(mailbox, home, deliver)


def live_from_imap(mailbox):
    """Into an empty inbox, beside the whole store. Dovecot takes 500 ms to tell its clients."""
    with dovecot() as server, mailbox.copy_of(mailbox.home) as home:
        configure(home, table("sources.mail", type="imap", **server.settings(OWNER)))
        yield from _live(mailbox, home, partial(server.deliver, user=OWNER))


def memory(mailbox):
    with _used_bot(mailbox) as (pid, peak):
        resident, shared_out = megabytes(pid, "VmRSS"), megabytes(pid, "Pss", "smaps_rollup")
        time.sleep(RESTING_SECONDS)
        rested = sum(megabytes(pid, "VmRSS"))
    reach = mailbox.reach("≤ 250", at=LARGE) or mailbox.reach("≤ 500", at=HUGE)
    yield Figure("Processes, after a brief and a new message", len(resident))
    yield Figure("Their resident memory", sum(resident), "MB", reach)
    yield Figure("The same, with shared pages shared out (PSS)", sum(shared_out), "MB")
    yield Figure(f"Resident memory {RESTING_SECONDS} s later", rested, "MB", reach)
    yield Figure("Resident memory at its peak", peak["together_mb"], "MB")


def idle(mailbox):
    with _used_bot(mailbox) as (pid, _):
        time.sleep(RESTING_SECONDS)
        share = _cpu_share(pid, IDLE_SECONDS)
    yield Figure(f"Idle CPU over {IDLE_SECONDS} s", 100 * share, "% of a core", "≤ 1")


def _live(mailbox, home, deliver):
    with bot(home) as process, opened(home) as store:
        _settle(process.pid, store)
        times = []
        for text in _texts(mailbox, MESSAGES_A_ROUND * mailbox.rounds + 1):
            times.append(_until_analysed(store, deliver, *text))
            time.sleep(BETWEEN_MESSAGES_SECONDS)
    (_, first), *others = times
    reach = mailbox.reach("≤ 100", at=HUGE)
    yield spread("From delivery until tagged and in an activity", [x for _, x in others], reach)
    yield spread("Of that, after it is stored", [whole - stored for stored, whole in others])
    yield Figure("The first message, which loads the models", 1000 * first, "ms")


@contextmanager
def _used_bot(mailbox):
    """On XMPP, watching the Maildir and the calendar, after a brief and a new message."""
    sources = table("sources.mail", type="files", path=mailbox.maildir)
    sources += table("sources.calendar", type="files", path=mailbox.calendar)
    with (
        mailbox.copy_of(mailbox.following_home) as home,
        _delivering(mailbox) as deliver,
        xmpp_owner() as owner,
        chatting_bot(home, owner.table, sources) as process,
        watching_memory(process.pid) as peak,
        opened(home) as store,
    ):
        _settle(process.pid, store)
        check("prep", owner.ask("prep stand-up")[1], BRIEF)
        _until_analysed(store, deliver, *_texts(mailbox, 1)[0])
        yield process.pid, peak


@contextmanager
def _delivering(mailbox):
    """Deliver to the Maildir, and leave it as it was."""

    def deliver(message):
        file = mailbox.maildir / "tmp" / f"{time.time_ns()}.live"
        file.write_bytes(message)
        file.rename(mailbox.maildir / "new" / file.name)

    try:
        yield deliver
    finally:
        for file in (mailbox.maildir / "new").iterdir():
            file.unlink()


def _texts(mailbox, count):
    """Subjects and bodies of real length, from recent mail."""
    texts = []
    for name in sorted(os.listdir(mailbox.maildir / "cur"))[-1000:][:count]:
        raw = (mailbox.maildir / "cur" / name).read_bytes()
        message = email.message_from_bytes(raw, policy=email.policy.default)
        body = message.get_body(["plain"]).get_content()
        texts.append((str(message["Subject"]), f"Could you look at this by Friday?\n\n{body}"))
    return texts


def _until_analysed(store, deliver, subject, body):
    """The seconds until a new message is stored, and until it is tagged and in an activity."""
    now, source_id = datetime.now(UTC), f"{time.time_ns()}@example.org"
    fields = {"sender": COLLEAGUES[0], "to": OWNER, "date": now, "Message_ID": f"<{source_id}>"}
    query = "SELECT id FROM items WHERE id BETWEEN ? AND ? AND source_id = ?"
    ids = first_id(now), first_id(now + timedelta(seconds=1))
    deliver(mail(subject, body, **fields))
    began = time.perf_counter()
    item = wait_for(lambda: store.value(query, *ids, source_id), "a message", pause=POLL_SECONDS)
    stored = time.perf_counter() - began

    def analysed():
        return activities.activity_of(store, [item]) and analyses.terms_of(store, [item])

    wait_for(analysed, "a new message's terms and activity", pause=POLL_SECONDS)
    return stored, time.perf_counter() - began


def _settle(pid, store):
    def calm():
        return _cpu_share(pid, 2) < CALM_SHARE and caught_up(store, "mail")

    wait_for(calm, "the bot to finish starting", 600)


def _cpu_share(pid, seconds):
    before = cpu_seconds(pid)
    time.sleep(seconds)
    return (cpu_seconds(pid) - before) / seconds
