"""One bot lives through each failure around it in turn, and mends itself."""

import asyncio
import os
import resource
import signal
import sqlite3
from contextlib import closing

import pytest

from prebrief.store import sources
from prebrief.testing import eventually
from tests.faults import hurried
from tests.matrix.worlds import delete_device
from tests.program import processes_of, running
from tests.servers.loopback import PASSWORD

pytestmark = [pytest.mark.xmpp, pytest.mark.matrix, pytest.mark.imap, pytest.mark.caldav]


async def until_failing(world, count):
    async def are_failing():
        accounts = world.look(sources.health)
        return len(accounts) == 6 and sum(bool(each.failure) for each in accounts) == count

    await eventually(are_failing)


async def recovers(world):
    world.schedule()
    await until_failing(world, 0)
    await world.settles()


async def told_once(owners, *words):
    for owner in owners:
        await owner.hears(words[0])
        assert len(await owner.heard(*words)) == 1


async def test_connections_that_drop_or_hang(world):
    with running(world.home, program=hurried.PROGRAM):
        await world.all_hear("Hello.")
        await world.traffic()
        await recovers(world)
        for failure in ("drop", "hang"):
            for proxy in world.proxies.values():
                getattr(proxy, failure)()
            await world.traffic()
            for number, owner in enumerate(world.owners):
                await owner.say(f"note Harbor {failure} {number}")
            await until_failing(world, 6)
            for proxy in world.proxies.values():
                proxy.mend()
            await recovers(world)
            await told_once(world.owners, f"Harbor {failure} ", "Noted")
    assert "Unexpected" not in (world.home / "run.log").read_text()


async def test_logins_workers_and_a_store_that_fail(world):
    with running(world.home, program=hurried.PROGRAM) as bot:
        await world.traffic()
        await recovers(world)
        for failure in (expire_logins, crash_workers, lock_store, fill_disk):
            await failure(world, bot)
            await recovers(world)
        await told_once(world.owners, "refused the login", "keep trying")
        await told_once(world.owners, "is locked", "no briefs")
        # Matrix cannot encrypt without writing its keys.
        await told_once(world.owners[:1], "has space", "no briefs")
        assert not any(each.set_aside for each in world.look(sources.health))
    assert "Unexpected" not in (world.home / "run.log").read_text()


async def expire_logins(world, _):
    for user in (world.matrix_bot, world.matrix_owner):
        delete_device(user)
    world.mail_password.write_text("expired")
    world.proxies["imap"].drop()
    world.proxies["imap"].mend()
    await world.traffic()
    await world.all_hear("refused the login")
    world.mail_password.write_text(PASSWORD)


async def crash_workers(world, bot):
    for _ in range(3):
        await world.traffic(mails=20)
        await asyncio.sleep(0.7)
        for worker in set(processes_of(world.home)) - {bot.pid}:
            os.kill(worker, signal.SIGKILL)


async def lock_store(world, _):
    with closing(
        sqlite3.connect(world.home / "store.db", timeout=60, isolation_level=None)
    ) as other:
        other.execute("BEGIN IMMEDIATE")
        await world.traffic()
        await world.all_hear("is locked")


async def fill_disk(world, bot):
    before = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (0, before[1]))
    await world.traffic()
    await world.owners[0].say("note Harbor on a full disk")
    await world.owners[0].hears("has space")
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, before)
    await told_once(world.owners[:1], "Harbor on a full disk", "Noted")
