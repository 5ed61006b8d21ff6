"""Where we are in each room, and fetching what comes next: new events, gaps and history."""

import json
import time
from collections.abc import AsyncIterator

from pydantic import BaseModel

from prebrief_plugins.matrix.events import ENCRYPTED, MESSAGE, REDACTION
from prebrief_plugins.matrix.homeserver import Homeserver, path
from prebrief_plugins.matrix.values import Json, object_at, objects_at, text_at
from prebrief_plugins.matrix.web import REQUEST_SECONDS, Refusal

PAGE_EVENTS = 100
SYNC_EVENTS = 20
CATCH_UP_SECONDS = 600
"""A server can take minutes over the first sync of a large account."""
HISTORY_RETRY_SECONDS = 600

_NOTHING: Json = {"not_types": ["*"]}
_SYNC_FILTER = json.dumps(
    {
        "presence": _NOTHING,
        "account_data": _NOTHING,
        "room": {
            "ephemeral": _NOTHING,
            "account_data": _NOTHING,
            "state": {"lazy_load_members": True, **_NOTHING},
            "timeline": {"limit": SYNC_EVENTS},
        },
    }
)
_HISTORY_FILTER = json.dumps({"types": [MESSAGE, ENCRYPTED, REDACTION]})


class Position(BaseModel):
    user: str
    since: str = ""
    rooms: dict[str, str | None] = {}
    """Where each room's unread history ends. Empty: at the present. None: it is all read."""


class Timeline:
    def __init__(self, server: Homeserver, cursor: str | None) -> None:
        self._server = server
        stored = Position.model_validate_json(cursor) if cursor else None
        self.position = stored if stored and stored.user == server.user else self._start()
        self._caught_up = False
        self._postponed: dict[str, float] = {}

    def _start(self) -> Position:
        return Position(user=self._server.user)

    async def sync(self, wait: int) -> Json:
        # Anything but "offline" would show the account as online.
        query = {"filter": _SYNC_FILTER, "set_presence": "offline"}
        if since := self.position.since:
            query |= {"since": since, "timeout": str(wait * 1000 if self._caught_up else 0)}
        seconds = wait + REQUEST_SECONDS if self._caught_up else CATCH_UP_SECONDS
        try:
            answer = await self._server.call("GET", "/sync", params=query, seconds=seconds)
        except Refusal as refusal:
            if refusal.status == 400 and since:
                self._server.log.warning("The server has lost our place, so all is read again")
                self.position, self._caught_up = self._start(), False
                return await self.sync(wait)
            raise
        self._caught_up = True
        return answer

    async def new_events(self, room: str, news: Json) -> AsyncIterator[list[Json]]:
        """What a sync brought for a room, after whatever it left out. Oldest first."""
        timeline = object_at(news, "timeline")
        before = text_at(timeline, "prev_batch")
        if room not in self.position.rooms:
            self.position.rooms[room] = before
        elif timeline.get("limited") and (start := self.position.since):
            while start:
                query = {"dir": "f", "from": start} | ({"to": before} if before else {})
                events, start = await self._page(room, query)
                yield events
        yield objects_at(timeline, "events")

    def unread_rooms(self) -> list[str]:
        now = time.monotonic()
        return [
            room
            for room, end in self.position.rooms.items()
            if end is not None and self._postponed.get(room, now) <= now
        ]

    async def older_events(self, room: str) -> list[Json]:
        """The next page of a room's history. The room then goes to the back of the queue."""
        query = {"dir": "b", "filter": _HISTORY_FILTER}
        if start := self.position.rooms[room]:
            query["from"] = start
        try:
            events, end = await self._page(room, query)
        except Refusal as refusal:
            self._server.log.warning("A room's history is put off: %s", refusal.cause)
            self._postponed[room] = time.monotonic() + HISTORY_RETRY_SECONDS
            return []
        del self.position.rooms[room]
        self.position.rooms[room] = end or None
        return events[::-1]

    async def _page(self, room: str, query: dict[str, str]) -> tuple[list[Json], str]:
        where = path("rooms", room, "messages")
        answer = await self._server.get(where, params=query | {"limit": str(PAGE_EVENTS)})
        end = text_at(answer, "end")
        return objects_at(answer, "chunk"), "" if end == query.get("from") else end
