"""One bot to a home."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager

from prebrief.errors import PrebriefError
from prebrief.home import Home


class AlreadyRunning(PrebriefError):
    pass


@contextmanager
def exclusive(home: Home) -> Iterator[None]:
    """The system lets go of this lock however the process ends, so it is never stale."""
    home.data.mkdir(mode=0o700, parents=True, exist_ok=True)
    with home.lock.open("a") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise AlreadyRunning(
                f"prebrief is already running on {home.data}.",
                "Stop that one first, or use another --home.",
            ) from None
        yield
