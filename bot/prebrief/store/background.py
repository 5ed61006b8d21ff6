"""The store as the event loop sees it."""

from collections.abc import Callable
from pathlib import Path
from typing import Concatenate

import aiosqlite

from prebrief.store.connection import Store, explained


class BackgroundStore(aiosqlite.Connection):
    """Runs whole functions on aiosqlite's thread.

    Awaiting statement by statement would cost a thread switch each, and would let another task's
    statements into a transaction.
    """

    def __init__(self, path: Path, *, bulk: bool = False) -> None:
        super().__init__(lambda: self._store.db, iter_chunk_size=64)
        # Opened here: if that fails on aiosqlite's thread, the thread outlives the event loop.
        self._store = Store.open(path, bulk=bulk)
        self.path = path

    async def __aenter__(self) -> BackgroundStore:
        await super().__aenter__()
        return self

    async def run[**P, T](
        self, work: Callable[Concatenate[Store, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        def call() -> T:
            with explained(self.path):
                return work(self._store, *args, **kwargs)

        result: T = await self._execute(call)  # type: ignore[no-untyped-call]
        return result

    async def write[**P, T](
        self, work: Callable[Concatenate[Store, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Like `run`, as one transaction."""

        def atomically(store: Store) -> T:
            with store.transaction():
                return work(store, *args, **kwargs)

        return await self.run(atomically)
