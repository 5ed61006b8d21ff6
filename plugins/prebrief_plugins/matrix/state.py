"""Small records in the account's folder, each replaced whole or not at all."""

import asyncio
import fcntl
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import ClassVar, Self

from pydantic import BaseModel, ValidationError

from prebrief.api import ConfigError, Unavailable


def _private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


class State(BaseModel):
    file_name: ClassVar[str]
    user: str
    """Whose it is. When the config names another account, that one starts afresh."""

    @classmethod
    def load(cls, folder: Path, user: str) -> Self:
        path = folder / cls.file_name
        try:
            state = cls.model_validate_json(path.read_bytes())
        except FileNotFoundError:
            return cls(user=user)
        except ValidationError:
            mend = "Restore it from a backup, or delete it to start afresh."
            raise ConfigError(f"{path} is damaged.", mend) from None
        return state if state.user == user else cls(user=user)

    def save(self, folder: Path) -> None:
        draft = folder / f"{self.file_name}.tmp"
        try:
            with open(draft, "w", encoding="utf-8", opener=_private) as file:
                file.write(self.model_dump_json())
                file.flush()
                os.fsync(file.fileno())
            draft.replace(folder / self.file_name)
        except OSError as error:
            cause = f"Cannot write to {folder}: {error.strerror}."
            raise Unavailable(cause, "Check the disk and the folder's permissions.") from None


@asynccontextmanager
async def exclusively(folder: Path) -> AsyncIterator[None]:
    """Keep out other tasks and processes, such as `prebrief doctor` beside the running bot."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        while True:
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            except BlockingIOError:
                await asyncio.sleep(0.1)
        yield
    finally:
        os.close(descriptor)
