"""Keeps the workers busy with later batches while the one writer stores an earlier one."""

import asyncio
from collections import deque
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Coroutine
from typing import Any


async def overlapped[In, Out](
    work: Callable[[In], Coroutine[Any, Any, Out]], inputs: AsyncIterator[In], ahead: int
) -> AsyncGenerator[Out]:
    """The result of `work` for each input, in order, with up to `ahead` more under way."""
    tasks: deque[asyncio.Task[Out]] = deque()
    try:
        async for each in inputs:
            tasks.append(asyncio.create_task(work(each)))
            while tasks and (len(tasks) > ahead or tasks[0].done()):
                yield await tasks.popleft()
        while tasks:
            yield await tasks.popleft()
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
