"""`kill -9` at random moments. FAULT_ROUNDS says how often, and FAULT_SEED when."""

import asyncio
import mailbox
import os
import re
from collections import Counter
from contextlib import closing, suppress
from datetime import timedelta

import pytest

from prebrief.store import analyses, integrity, items
from tests.program import calendar, prebrief, running

ROUNDS = int(os.environ.get("FAULT_ROUNDS", "6"))
PHASE_SECONDS = 20
LISTED_REQUESTS = "SELECT number FROM numbers WHERE kind = 'action' ORDER BY turn DESC LIMIT 5"
DONE_TEXTS = (
    "SELECT own FROM marks JOIN items ON key = item_key JOIN texts ON item = items.id"
    " WHERE marks.kind = 'done'"
)

pytestmark = [pytest.mark.xmpp, pytest.mark.matrix, pytest.mark.imap, pytest.mark.caldav]


def attempts(store):
    return store.value("SELECT count(*) FROM deliveries")


def changes_by_command(store):
    return store.value("SELECT max(id) FROM undoable")


def analysed(store):
    return items.count(store) - analyses.backlog(store)


# What shows in the store that a phase is under way, and how many seconds later the kill may come.
PHASES = {
    "start": (None, 2.0),
    "import": (items.count, 0.3),
    "sync": (items.count, 0.2),
    "analysis": (analysed, 0.1),
    "sending": (attempts, 0.08),
    "answering": (changes_by_command, 0.05),
}


async def kill_in(phase, world, dice):
    """Say whether the phase was reached."""
    sign, spread = PHASES[phase]
    before, delay = sign and world.look(sign), dice.uniform(0, spread)
    arguments = ("import", world.home / "old.mbox") if phase == "import" else ()
    with running(world.home, *arguments) as process, suppress(TimeoutError):
        async with asyncio.timeout(PHASE_SECONDS):
            while sign and world.look(sign) == before:
                assert process.poll() is None
                await asyncio.sleep(0.02)
        await asyncio.sleep(delay)
        return True
    return False


async def prepare(phase, world, dice, notes):
    await world.traffic(mails=dice.randint(1, 5))
    if phase == "import":
        with closing(mailbox.mbox(world.home / "old.mbox")) as box:
            for _ in range(dice.randint(10, 40)):
                box.add(world.next_mail())
    if phase == "sending":
        world.schedule()
    if phase in ("sending", "answering"):
        for owner in dice.sample(world.owners, 2):
            if await owner.is_ready():
                notes.append(f"Harbor note {len(notes)}.")
                listed = world.look(lambda store: store.values(LISTED_REQUESTS)) or [1]
                for command in (f"note {notes[-1]}", f"done {dice.choice(listed)}", "todo"):
                    await owner.say(command)


@pytest.mark.timeout(240 + 30 * ROUNDS)
async def test_nothing_is_lost_or_doubled(world, dice):
    notes, reached = [], Counter()
    # A note needs a meeting, even before the first sync of the calendar has got through.
    diary = world.home / "past.ics"
    diary.write_text(calendar(("Harbor intro", world.now() - timedelta(days=2), [])))
    prebrief(world.home, "import", "--no-analyse", diary)
    for round_ in range(ROUNDS):
        phase = list(PHASES)[round_] if round_ < len(PHASES) else dice.choice(list(PHASES))
        await prepare(phase, world, dice, notes)
        reached[phase] += await kill_in(phase, world, dice)
        assert world.look(integrity.faults) == []
        print(f"round {round_}: {phase}", flush=True)
    prebrief(world.home, "import", world.home / "old.mbox")
    with running(world.home):
        for owner in world.owners:
            await owner.say("note Harbor, the last word")
        await world.all_hear("the last word")
        await world.settles()

    answers = "\n".join([text for owner in world.owners for text in await owner.heard()])
    texts, closed = world.texts(), "\n".join(world.look(lambda store: store.values(DONE_TEXTS)))
    noted = re.findall(r'^Noted on .*"(Harbor note \d+\.)"', answers, re.MULTILINE)
    done = re.findall(r'^Done: "([^"]+)"', answers, re.MULTILINE)
    assert [note for note in noted if not texts[note]] == []
    assert [note for note in notes if max(texts[note], noted.count(note)) > 1] == []
    assert [quote for quote in done if quote not in closed] == []
    assert "Unexpected" not in (world.home / "run.log").read_text() + answers
    print(
        f"Kills: {dict(reached)}. Messages: {len(world.written)}."
        f" Briefs on each chat: {len(world.meetings)}. Notes sent: {len(notes)},"
        f" kept: {sum(texts[note] for note in notes)}, confirmed: {len(noted)}."
        f" Confirmed as done: {len(done)}."
    )
