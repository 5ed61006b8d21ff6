"""Where and when something is said."""

from datetime import datetime, tzinfo
from typing import NamedTuple


class Situation(NamedTuple):
    channel: str
    now: datetime
    zone: tzinfo
    encrypted: bool
    """The channel is end-to-end encrypted, so what the owner says on it counts as that too."""
    local: bool = False
    """It never leaves this machine."""
    limit: int | None = None
    """How many results the owner asked for."""

    @property
    def conceals(self) -> bool:
        return not (self.encrypted or self.local)
