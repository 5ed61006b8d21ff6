"""Encrypted events that wait for their key.

Each is noted as an empty place in the core's store, so the note is committed with the cursor.
The event itself is fetched again when the key comes, and by then may be edited or redacted.
"""

from collections import defaultdict

from prebrief.api.sources import Entry, Feed
from prebrief_plugins.matrix.events import RoomEvent
from prebrief_plugins.matrix.keyring import Keyring

_PREFIX = "locked "


class LateKeys:
    def __init__(self, keyring: Keyring) -> None:
        self._keyring = keyring
        self._versions: dict[str, str] = {}
        self._ready: dict[str, None] = {}

    async def load(self, feed: Feed) -> None:
        self._versions = await feed.known(_PREFIX)

    @property
    def waiting(self) -> int:
        return len(self._versions)

    @property
    def ready(self) -> int:
        return len(self._ready)

    def hold(self, event: RoomEvent) -> Entry:
        locator = f"{_PREFIX}{event.room} {event.id}"
        self._versions[locator] = self._version(event.awaited_session)
        return Entry(locator, (), self._versions[locator])

    def release(self, room: str, event_id: str) -> list[str]:
        """The place to remove, if this event was waiting."""
        locator = f"{_PREFIX}{room} {event_id}"
        self._ready.pop(locator, None)
        return [locator] if self._versions.pop(locator, None) else []

    def take_ready(self, limit: int) -> dict[str, list[str]]:
        """By room, the ids of events for which a key has come that they were not tried with."""
        arrived = self._keyring.take_arrivals()
        if arrived is None or arrived:
            for locator, version in self._versions.items():
                session = version.partition(" ")[2]
                if (arrived is None or session in arrived) and self._version(session) != version:
                    self._ready[locator] = None
        taken = defaultdict(list)
        for locator in list(self._ready)[:limit]:
            del self._ready[locator]
            room, _, event_id = locator.removeprefix(_PREFIX).partition(" ")
            taken[room].append(event_id)
        return taken

    def _version(self, session: str) -> str:
        # A key opens a session from some message on, so a better one may still come.
        key = self._keyring.room_key(session)
        return f"{'none' if key is None else key.first_known_index} {session}"
