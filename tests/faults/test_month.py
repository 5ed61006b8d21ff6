"""Thirty days on a simulated clock, and a clock that leaps."""

import asyncio
import json
import os
import sys
from datetime import timedelta
from statistics import median

import pytest

from prebrief.runtime.upkeep import IDLE_SECONDS
from tests.faults.hurried import SPEED
from tests.program import running

CLOCKED = (sys.executable, "-m", "tests.faults.clocked")
CONSTANTS = {
    "prebrief.runtime.bot.TICK_SECONDS": 0.5,
    "prebrief_plugins.sources.caldav.POLL_SECONDS": 2,
}
DAYS = 30
DAYS_A_STEP, MAILS_A_STEP = (1, 100) if "FAULT_ROUNDS" in os.environ else (3, 5)
GROWTH = {"megabytes": 15, "objects": 2000, "files": 4, "threads": 3, "tasks": 4}
"""What the median of the last third may have above the peak of the middle third."""

pytestmark = [pytest.mark.xmpp, pytest.mark.matrix, pytest.mark.imap, pytest.mark.caldav]


def set_clock(bot, world, days):
    world.ahead = timedelta(days=days)
    bot.stdin.write(f"{days}\n".encode())
    bot.stdin.flush()


async def meeting_is_briefed(world):
    await world.all_hear(world.schedule())


@pytest.mark.timeout(900)
async def test_a_month_leaves_the_process_as_it_was(world):
    config = world.home / "config.toml"
    config.write_text("keep_days = 365\n" + config.read_text())
    with running(world.home, program=CLOCKED, CONSTANTS=json.dumps(CONSTANTS)) as bot:
        for day in range(0, DAYS, DAYS_A_STEP):
            set_clock(bot, world, day)
            await world.traffic(MAILS_A_STEP)
            await world.owners[day % 2].say("todo")
            await meeting_is_briefed(world)
            if day % 5 == 1:
                for proxy in world.proxies.values():
                    proxy.drop()
                    proxy.mend()
        await world.settles()

        # Ten years on, all would be past its retention.
        set_clock(bot, world, 3650)
        await world.owners[0].say("note Harbor")
        await world.owners[0].hears("no meeting in")
        await asyncio.sleep(IDLE_SECONDS / SPEED * 1.5)  # The chores have had their turn.
        set_clock(bot, world, DAYS)
        await meeting_is_briefed(world)
        await world.settles()

    days = list(map(json.loads, (world.home / "measured.jsonl").read_text().splitlines()))
    third = DAYS // DAYS_A_STEP // 3
    for name, allowed in GROWTH.items():
        early = max(day[name] for day in days[third : 2 * third])
        late = median(day[name] for day in days[2 * third : 3 * third])
        print(f"{name}: at most {early} on days 11 to 20, and {late} on days 21 to 30")
        assert late - early <= allowed, name
