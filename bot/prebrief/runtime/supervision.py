"""Keeping each task going, so that no failure of one stops another."""

import asyncio
import logging
import random
import threading
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import Future

from prebrief.errors import LoginRefused, PrebriefError
from prebrief.logs import describe

FIRST_PAUSE_SECONDS = 1.0
LONGEST_PAUSE_SECONDS = 120.0
REFUSED_PAUSE_SECONDS = 15 * 60.0
"""Servers lock an account after a few quick tries with a wrong password."""
HEALTHY_SECONDS = 60.0

log = logging.getLogger(__name__)


async def supervise(
    name: str,
    attempt: Callable[[], Awaitable[object]],
    on_failure: Callable[[Exception], Awaitable[object]] | None = None,
) -> None:
    """Run `attempt` again and again, pausing longer after each quick failure."""
    pause = FIRST_PAUSE_SECONDS
    while True:
        began = time.monotonic()
        try:
            await attempt()
        except (Exception, SystemExit) as raised:
            error = first_cause(raised)
            if time.monotonic() - began > HEALTHY_SECONDS:
                pause = FIRST_PAUSE_SECONDS
            if isinstance(error, LoginRefused):
                pause = REFUSED_PAUSE_SECONDS
            log.warning("%s: %s Trying again in %.0f s.", name, describe(error), pause)
            try:
                if on_failure:
                    await on_failure(error)
            except Exception as unrecorded:
                log.warning("%s: %s", name, describe(unrecorded))
        await asyncio.sleep(pause * random.uniform(0.8, 1.2))
        pause = min(pause * 2, LONGEST_PAUSE_SECONDS)


def first_cause(error: Exception | SystemExit) -> Exception:
    while isinstance(error, ExceptionGroup):
        error = error.exceptions[0]
    if isinstance(error, SystemExit):
        return PrebriefError("Its plugin tried to end the program.", "Tell the plugin's author.")
    return error


async def detached[T](work: Callable[[], T]) -> T:
    """Run `work` on a thread that is abandoned, not waited for, if it never returns."""
    result: Future[T] = Future()

    def run() -> None:
        if result.set_running_or_notify_cancel():
            try:
                result.set_result(work())
            except (Exception, SystemExit) as error:
                result.set_exception(first_cause(error))

    threading.Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(result)
