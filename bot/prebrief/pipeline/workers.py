"""Worker processes, for work that is slow, or that strangers' bytes could crash or hang."""

import asyncio
import faulthandler
import logging
import multiprocessing
import os
import signal
import threading
import warnings
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing.connection import Connection
from typing import Self, TypeVar

In = TypeVar("In")
Out = TypeVar("Out")

MOST_WORKERS = 4
JOB_SECONDS = 300
_CONTEXT = multiprocessing.get_context("spawn")

log = logging.getLogger(__name__)


class Workers:
    """A pool that starts when first needed, and replaces itself when a worker dies."""

    def __init__(self) -> None:
        self.count = min(os.cpu_count() or 1, MOST_WORKERS)
        self._pool: ProcessPoolExecutor | None = None
        self._running = 0
        self._alone = asyncio.Lock()
        # Workers exit when this pipe closes, so even `kill -9` leaves none behind.
        self._watched, self._lifeline = _CONTEXT.Pipe(duplex=False)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._running:
            self._lifeline.close()
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
        self._lifeline.close()
        self._watched.close()

    def rest(self) -> None:
        """Let idle workers go, and give back their memory."""
        if self._pool and not self._running:
            self._pool.shutdown(wait=False)
            self._pool = None

    async def salvage(
        self, work: Callable[..., Out], inputs: Sequence[In], *arguments: object
    ) -> list[tuple[Sequence[In], Out | None]]:
        """Call `work(inputs, *arguments)`. If it fails, halve the inputs to find the culprit.

        Gives each run of inputs with its result, which is None for an input that cannot be done.
        """
        try:
            return [(inputs, await self._call(work, inputs, *arguments))]
        except Exception as error:
            # The message could quote the input, so only its kind is logged.
            log.warning("%s failed with %s", work.__name__, type(error).__name__)
        # One search at a time, or a culprit's crashes would be blamed on another's inputs.
        async with self._alone:
            return await self._bisect(work, inputs, arguments)

    async def _bisect(
        self, work: Callable[..., Out], inputs: Sequence[In], arguments: tuple[object, ...]
    ) -> list[tuple[Sequence[In], Out | None]]:
        # A lone input gets a second try: its worker may have been killed from outside.
        for _ in range(1 if len(inputs) > 1 else 2):
            try:
                return [(inputs, await self._call(work, inputs, *arguments))]
            except Exception:
                continue
        if len(inputs) <= 1:
            return [(inputs, None)]
        middle = len(inputs) // 2
        first = await self._bisect(work, inputs[:middle], arguments)
        return first + await self._bisect(work, inputs[middle:], arguments)

    async def _call(self, work: Callable[..., Out], *arguments: object) -> Out:
        if self._pool is None:
            self._pool = ProcessPoolExecutor(self.count, _CONTEXT, _start, (self._watched,))
        pool = self._pool
        self._running += 1
        try:
            result = await asyncio.wrap_future(pool.submit(_in_time, work, *arguments))
        except BrokenProcessPool:
            pool.shutdown(wait=False)
            if self._pool is pool:
                self._pool = None
            raise
        except asyncio.CancelledError:
            self._running += 1  # Its worker is still busy, and must not be waited for.
            raise
        finally:
            self._running -= 1
        return result


def _start(watched: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.nice(5)
    # Libraries' warnings and logs quote what they were parsing.
    warnings.simplefilter("ignore")
    logging.disable()

    def exit_with_parent() -> None:
        watched.poll(None)
        os._exit(1)

    threading.Thread(target=exit_with_parent, daemon=True).start()


def _in_time(work: Callable[..., Out], *arguments: object) -> Out:
    # This watchdog needs no GIL, so it also ends a worker that is stuck in C code.
    with open(os.devnull, "w") as nowhere:
        faulthandler.dump_traceback_later(JOB_SECONDS, exit=True, file=nowhere)
        try:
            return work(*arguments)
        finally:
            faulthandler.cancel_dump_traceback_later()
