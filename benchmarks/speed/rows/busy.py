"""Commands and briefs over XMPP, while the whole Maildir is imported into a new home."""

import subprocess
import time
from contextlib import contextmanager, nullcontext
from datetime import UTC, datetime, timedelta
from itertools import cycle

from benchmarks.speed.corpus.seeds import COLLEAGUES, OWNER
from benchmarks.speed.figures import Failed, Figure, spread
from benchmarks.speed.interfaces import chatting_bot, xmpp_owner
from benchmarks.speed.mailbox import caught_up, opened
from benchmarks.speed.processes import output_of, prebrief
from benchmarks.speed.script import AGENDA, COLLEAGUE, COMMON_WORD, LIST, check
from tests.program import calendar, table
from tests.servers.dovecot import mail

LONGEST_SECONDS = 180
DUE_SECONDS = (8, 20, 50, 90, 150)
"""When each brief falls due, from just before the bot starts."""
LATE_SECONDS = 15
"""The sensor looks every 2 seconds, and gives its sources 10 to catch up."""
LEAD = timedelta(minutes=15)
TITLE = "Checkpoint"
COMMANDS = (
    ("status", OWNER),
    (f"find {COMMON_WORD}", LIST),
    ("todo", r"You owe \d"),
    (f"who {COLLEAGUE}", COLLEAGUES[0]),
    ("week", AGENDA),
    ("note Ask about the depot lease", "Noted on"),
)


def in_the_bot(mailbox):
    """The Maildir is a new source of the bot's."""
    source = table("sources.mail", type="files", path=mailbox.maildir)
    with mailbox.empty_home() as home, opened(home) as store:
        importing = nullcontext(lambda: not caught_up(store, "mail"))
        yield from _meanwhile(home, importing, source)


def beside_the_bot(mailbox):
    """`prebrief import` runs beside the bot."""
    with mailbox.empty_home() as home:
        yield from _meanwhile(home, _import_process(home, mailbox.maildir))


@contextmanager
def _import_process(home, maildir):
    with subprocess.Popen(prebrief(home, "import", maildir), stderr=subprocess.DEVNULL) as process:
        try:
            yield lambda: process.poll() is None
            if process.poll():
                raise Failed(f"The import exited with {process.returncode}.")
        finally:
            process.terminate()


def _meanwhile(home, importing, *sources):
    seconds, posted = [], {}
    with xmpp_owner() as owner:
        due = _set_the_scene(home)

        def receive():
            """A reply, or None if it was something that the bot said unasked."""
            text = owner.receive()
            title = next((each for each in due if text.startswith(each)), None)
            if title:
                posted[title] = time.time()
            return None if title or text.startswith("Hello.") else text

        with chatting_bot(home, owner.table, *sources, quiet=False), importing as is_importing:
            deadline, commands = time.time() + LONGEST_SECONDS, cycle(COMMANDS)
            while is_importing() and time.time() < deadline:
                (text, shows), began = next(commands), time.perf_counter()
                owner.send(text)
                while (reply := receive()) is None:
                    pass
                seconds.append((time.perf_counter() - began, text.split()[0]))
                check(text, reply, shows)
                time.sleep(0.25)
            # An import can be over before the first brief is due, and then none is counted.
            counted = [title for title, when in due.items() if when < time.time()]
            while not all(title in posted for title in counted):
                receive()

    yield spread("Answering a command", [each for each, _ in seconds], "≤ 500")
    slowest, name = max(seconds)
    yield Figure("The slowest answer", 1000 * slowest, "ms", "≤ 500", note=f"`{name}`")
    yield Figure("Briefs that fell due meanwhile", len(counted))
    if counted:
        delay = max(posted[title] - due[title] for title in counted)
        yield Figure("The longest delay of one", delay, "s", f"≤ {LATE_SECONDS}")


def _set_the_scene(home):
    """Import meetings with something to say for each, and return when their briefs fall due."""
    scene, now = home / "scene", datetime.now(UTC)
    scene.mkdir()
    titles = [f"{TITLE} {letter}" for letter in "VWXYZ"]
    for title, colleague in zip(titles, COLLEAGUES, strict=True):
        request = f"Could you send me the figures for {title} today? Thanks for that."
        sent = now - timedelta(hours=1)
        message = mail(title, request, sender=colleague, to=OWNER, date=sent)
        (scene / f"{title}.eml").write_bytes(message)
    output_of(prebrief(home, "import", scene))

    now = datetime.now(UTC).replace(microsecond=0)
    due = {x: now + timedelta(seconds=after) for x, after in zip(titles, DUE_SECONDS, strict=True)}
    meetings = [
        (title, due[title] + LEAD, [OWNER, colleague])
        for title, colleague in zip(titles, COLLEAGUES, strict=True)
    ]
    past = ("Review", now - timedelta(days=1), [OWNER, COLLEAGUES[0]])
    (scene / "calendar.ics").write_text(calendar(past, *meetings))
    output_of(prebrief(home, "import", scene / "calendar.ics"))
    return {title: when.timestamp() for title, when in due.items()}
