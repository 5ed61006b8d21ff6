"""After a restore, a chat brings again the commands that were sent since the backup.

They must not run: `done 1` or `forget 2` would now point at other things.
"""

import time
from pathlib import Path

from prebrief.changes import Batch
from prebrief.home import Home

REPLAY_SECONDS = 60
"""For a chat that yields no batch to show that it has caught up."""
_MARK = "restored"


def expect_replays(home: Home) -> None:
    for folder in home.accounts.glob("chats/*"):
        (folder / _MARK).touch()


class Replay:
    def __init__(self, account_folder: Path) -> None:
        self._mark = account_folder / _MARK
        self._ends = 0.0

    def connected(self) -> None:
        self._ends = time.monotonic() + REPLAY_SECONDS if self._mark.exists() else 0.0

    def covers(self, message: str | Batch) -> bool:
        """Whether this is a command from before the chat caught up."""
        is_command = isinstance(message, str)
        caught_up = isinstance(message, Batch) and (message.cursor or not message.backlog)
        if self._ends and (caught_up or time.monotonic() > self._ends):
            self._mark.unlink(missing_ok=True)
            self._ends = 0.0
        return is_command and bool(self._ends)
