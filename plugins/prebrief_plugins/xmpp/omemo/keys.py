"""OMEMO's keys on disk, together with text that is decrypted but not yet stored."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from omemo.storage import Just, Maybe, Nothing, Storage
from omemo.types import JSONType
from pydantic import BaseModel

from prebrief_plugins.xmpp import files


class _Contents(BaseModel):
    keys: dict[str, Any] = {}
    decrypted: dict[str, dict[str, str]] = {}


class KeyFile(Storage):
    """Decrypting a message destroys its key, so the text and the new keys are saved as one."""

    def __init__(self, path: Path) -> None:
        super().__init__(disable_cache=True)
        self._path = path
        self._contents = files.load(path, _Contents)
        self._transaction = asyncio.Lock()
        self._closed = False

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[None]:
        async with self._transaction:
            before = dict(self._contents.keys)
            try:
                yield
            except BaseException:
                self._contents.keys = before
                raise
        self._save()

    def recall(self, archive: str, key: str) -> str | None:
        return self._contents.decrypted.get(archive, {}).get(key)

    def keep(self, archive: str, key: str, text: str) -> None:
        self._contents.decrypted.setdefault(archive, {})[key] = text

    def release(self, archive: str) -> None:
        if self._contents.decrypted.pop(archive, None):
            self._save()

    def close(self) -> None:
        """The file is the next connection's now, whatever the library's tasks go on to do."""
        self._closed = True

    async def _load(self, key: str) -> Maybe[JSONType]:
        return Just(self._contents.keys[key]) if key in self._contents.keys else Nothing()

    async def _store(self, key: str, value: JSONType) -> None:
        self._contents.keys[key] = value
        self._save()

    async def _delete(self, key: str) -> None:
        self._contents.keys.pop(key, None)
        self._save()

    def _save(self) -> None:
        # Not in a thread: no stanza made with the new keys may leave before they are on disk.
        if not (self._transaction.locked() or self._closed):
            files.save(self._path, self._contents)
