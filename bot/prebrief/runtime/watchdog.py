"""Ending on time, and getting the main thread back from a plugin that holds it."""

import asyncio
import os
import signal
import threading
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from typing import Any

from prebrief.errors import Unavailable

STOP_SECONDS = 4
BLOCKED_SECONDS = 30
_STRIKES = 6
"""Counted, so that a process that was suspended is not taken for one that is blocked."""


def run_until_stopped[T](work: Coroutine[Any, Any, T], *, status: int = 1) -> T:
    """Like `asyncio.run`, but SIGTERM too raises `KeyboardInterrupt`, and neither can be delayed.

    If the work does not end in time, the process does, with `status`.
    """
    with asyncio.Runner() as runner:
        loop = runner.get_loop()
        task = loop.create_task(work)

        def stop(*_: object) -> None:
            # Every write is a transaction, so whatever has not ended by then can be cut off.
            deadline = threading.Timer(STOP_SECONDS, os._exit, (status,))
            deadline.daemon = True
            deadline.start()
            if not loop.is_closed():
                loop.call_soon_threadsafe(task.cancel)

        # Not the loop's own handlers, which would wait for a task that blocks it.
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, stop)
        try:
            return loop.run_until_complete(task)
        except asyncio.CancelledError:
            raise KeyboardInterrupt from None


@contextmanager
def interrupting(may_interrupt: Callable[[], object] = object) -> Iterator[Callable[[], None]]:
    """Raise `Unavailable` in code that blocks. Gives the function to call as a sign of life."""
    strikes = 0

    def reset() -> None:
        nonlocal strikes
        strikes = 0
        interval = BLOCKED_SECONDS / _STRIKES
        signal.setitimer(signal.ITIMER_REAL, interval, interval)

    def strike(*_: object) -> None:
        nonlocal strikes
        strikes += 1
        if strikes >= _STRIKES and may_interrupt():
            reset()
            raise Unavailable(f"It held up the whole bot for {BLOCKED_SECONDS} seconds.")

    before = signal.signal(signal.SIGALRM, strike)
    reset()
    try:
        yield reset
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)


async def guard_event_loop() -> None:
    """A task that blocks the loop fails, as if it had raised, and the others go on."""
    with interrupting(asyncio.current_task) as show_life:
        while True:
            await asyncio.sleep(BLOCKED_SECONDS / _STRIKES / 2)
            show_life()
