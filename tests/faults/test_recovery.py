"""Moments that the random tests reach only by luck."""

import sys
from datetime import UTC, timedelta
from importlib import import_module

import pytest

from prebrief.changes import Batch
from prebrief.clock import system_clock
from prebrief.errors import Unavailable
from prebrief.pipeline.workers import Workers
from prebrief.runtime import feed
from prebrief.runtime.listener import Listener
from prebrief.testing import Harness


async def test_a_worker_that_cannot_start_sets_nothing_aside(tmp_path, monkeypatch):
    module = tmp_path / "upgraded.py"
    module.write_text("def work(inputs): return inputs")
    monkeypatch.syspath_prepend(tmp_path)
    work = import_module("upgraded").work
    with Workers() as workers:
        module.write_text("raise ImportError")
        with pytest.raises(Unavailable, match="cannot start"):
            await workers.salvage(work, [1, 2])
        module.write_text("def work(inputs): return inputs")
        assert await workers.salvage(work, [1, 2]) == [([1, 2], [1, 2])]
    del sys.modules["upgraded"]


async def test_a_failure_that_has_passed_is_not_announced(tmp_path, monkeypatch):
    monkeypatch.setattr(feed, "GRACE", timedelta())
    async with Harness.open(tmp_path) as harness:
        chat, mail = await harness.feed("bot chat"), await harness.feed("mail")
        for each in (chat, mail):
            await each.fail(Unavailable("No route."))
        await chat.take(Batch())
        assert await harness.notices() == []
        await mail.fail(Unavailable("No route."))
        assert len(await harness.notices()) == 1
        await mail.take(Batch())
        assert await harness.notices() == []


class Wire:
    """A connection that brings these commands, and then ends."""

    encrypted = False

    def __init__(self, *commands):
        self.commands = commands
        self.sent = []

    async def incoming(self):
        for command in self.commands:
            yield command

    async def send(self, reply, key, *, again=False):
        self.sent.append((reply.plain_text(), key, again))
        if self.commands:
            raise Unavailable("Dropped.")


async def test_an_answer_that_a_dropped_connection_lost_goes_out_on_the_next(tmp_path):
    listener = Listener("chat", tmp_path / "store.db", UTC, system_clock)
    dropped, mended = Wire("status"), Wire()
    with pytest.raises(Unavailable):
        await listener.listen(dropped)
    await listener.listen(mended)
    await listener.listen(mended)
    ((text, key, _),) = dropped.sent
    assert mended.sent == [(text, key, True)]
