"""Worker processes, for work that is slow, or that strangers' bytes could crash or hang.

Not a `ProcessPoolExecutor`: there one worker's death fails every job, and can hang the pool.
"""

import asyncio
import logging
import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Self

from prebrief.errors import Unavailable
from prebrief.pipeline.worker import Failed, Unstarted, Worker

MOST_WORKERS = 4
JOB_SECONDS = 300

log = logging.getLogger(__name__)


class Workers:
    """Each starts when first needed, and is replaced when it fails."""

    def __init__(self) -> None:
        self.count = min(os.cpu_count() or 1, MOST_WORKERS)
        self._threads = ThreadPoolExecutor(self.count)
        self._lock = threading.Lock()
        self._idle: list[Worker] = []
        self._busy: set[Worker] = set()
        self._closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._closed = True
            for worker in self._busy:
                worker.kill()
        self._threads.shutdown(cancel_futures=True)
        self.rest()

    def rest(self) -> None:
        """Let idle workers go, and give back their memory."""
        with self._lock:
            idle, self._idle = self._idle, []
        for worker in idle:
            worker.close()

    async def salvage[In, Out](
        self, work: Callable[..., Out], inputs: Sequence[In], *arguments: object
    ) -> list[tuple[Sequence[In], Out | None]]:
        """Call `work(inputs, *arguments)`. If it fails, halve the inputs to find the culprit.

        Gives each run of inputs with its result, which is None for an input that cannot be done.
        """
        return await self._bisect(work, inputs, arguments, JOB_SECONDS)

    async def _bisect[In, Out](
        self,
        work: Callable[..., Out],
        inputs: Sequence[In],
        arguments: tuple[object, ...],
        seconds: float,
    ) -> list[tuple[Sequence[In], Out | None]]:
        # A lone input gets a second try, with all the time: it may have been killed from outside.
        for limit in [seconds] if len(inputs) > 1 else [seconds, JOB_SECONDS]:
            job = self._threads.submit(self._call, work, (inputs, *arguments), limit)
            try:
                return [(inputs, await asyncio.wrap_future(job))]
            except Failed as fault:
                log.warning("%s failed on %d inputs with %s.", work.__name__, len(inputs), fault)
        if len(inputs) <= 1:
            return [(inputs, None)]
        middle, seconds = len(inputs) // 2, max(seconds / 2, JOB_SECONDS / 10)
        first = await self._bisect(work, inputs[:middle], arguments, seconds)
        return first + await self._bisect(work, inputs[middle:], arguments, seconds)

    def _call[Out](
        self, work: Callable[..., Out], arguments: tuple[object, ...], seconds: float
    ) -> Out:
        for _ in range(self.count + 1):  # Every idle one may have died while it waited.
            worker, is_sound = self._take(), False
            try:
                result: Out = worker.call(work, arguments, seconds)
                is_sound = True
                return result
            except Unstarted:
                continue
            finally:
                self._give_back(worker, is_sound)
        raise Unavailable(
            "A worker process cannot start.",
            "Check that there is free memory, and restart prebrief if it was just upgraded.",
        )

    def _take(self) -> Worker:
        with self._lock:
            if self._closed:
                raise Unavailable("prebrief is stopping.")
            worker = self._idle.pop() if self._idle else Worker()
            self._busy.add(worker)
        return worker

    def _give_back(self, worker: Worker, is_sound: bool) -> None:
        with self._lock:
            self._busy.remove(worker)
            if is_sound:
                self._idle.append(worker)
        if not is_sound:
            worker.close()
