"""What the bot's account must remember from one connection to the next."""

from pathlib import Path

from pydantic import BaseModel

from prebrief_plugins.xmpp import files
from prebrief_plugins.xmpp.archive import Position

RECENT = 200


class State(BaseModel):
    has_connected: bool = False
    position: Position | None = None
    """How far the conversation with the owner has been read in the archive."""
    taken: list[str] = []
    """The archive ids of recent commands, since each arrives both live and from the archive."""
    bounced: list[str] = []
    """The ids of recent messages that came back. The archive lists them as sent all the same."""
    invited_to: set[str] = set()


class Memory:
    def __init__(self, folder: Path) -> None:
        self._path = folder / "conversation.json"
        self.state = files.load(self._path, State)

    def save(self) -> None:
        del self.state.taken[:-RECENT], self.state.bounced[:-RECENT]
        files.save(self._path, self.state)
