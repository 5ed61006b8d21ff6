"""The rooms that the bot is in: one to talk in, and those that it only reads."""

from collections.abc import Sequence

from pydantic import Field

from prebrief.api import printable
from prebrief_plugins.matrix.device import MEGOLM
from prebrief_plugins.matrix.homeserver import Homeserver, path
from prebrief_plugins.matrix.rooms import fetch_room
from prebrief_plugins.matrix.state import State
from prebrief_plugins.matrix.values import Json, object_at, objects_at, text_at
from prebrief_plugins.matrix.web import Refusal

_DIRECT_ROOM = {
    "name": "prebrief",
    "preset": "private_chat",
    "initial_state": [
        {"type": "m.room.encryption", "content": {"algorithm": MEGOLM}},
        {"type": "m.room.history_visibility", "content": {"history_visibility": "invited"}},
        {"type": "m.room.guest_access", "content": {"guest_access": "forbidden"}},
    ],
    "power_level_content_override": {"invite": 100},
}


class Rooms(State):
    file_name = "rooms.json"
    direct: str = ""
    invited: list[str] = Field(default_factory=list)
    """Those that the owner invited the bot to."""


class Membership:
    def __init__(self, server: Homeserver, owner: str, configured: Sequence[str]) -> None:
        self._server = server
        self._owner = owner
        self._rooms = Rooms.load(server.folder, server.user)
        self._unjoined = list(configured)
        self.configured: set[str] = set()
        """The ids of the configured rooms that the bot is in."""

    @property
    def direct(self) -> str:
        return self._rooms.direct

    def follows(self, room: str) -> bool:
        return room == self.direct or room in self.configured or room in self._rooms.invited

    async def private_room(self) -> str:
        """The room to talk in, made sure just now to hold the bot, the owner and nobody else."""
        bot = self._server.user
        present = (await fetch_room(self._server, self.direct)).present if self.direct else set()
        if bot not in present or present - {bot, self._owner}:
            if bot in present:
                await self._leave(self.direct)
            # The owner is invited once the id is saved, so a crash cannot leave them two rooms.
            created = await self._server.call("POST", "/createRoom", _DIRECT_ROOM)
            self._rooms.direct, present = created["room_id"], {bot}
            self._rooms.save(self._server.folder)
        if self._owner not in present:
            where = path("rooms", self.direct, "state", "m.room.member", self._owner)
            await self._server.call("PUT", where, {"membership": "invite", "is_direct": True})
        return self.direct

    async def join_configured(self) -> list[str]:
        """Returns what to tell the owner."""
        notices = []
        for name in list(self._unjoined):
            if room := await self._join(name):
                self._unjoined.remove(name)
                self.configured.add(room)
            else:
                notices.append(f"I cannot join {name}. Check the name, or invite me to the room.")
        return notices

    async def answer_invitations(self, sync: Json) -> list[str]:
        """Accept the owner's and no one else's. Returns what to tell the owner."""
        invitations = object_at(sync, "rooms", "invite")
        notices = await self.join_configured() if invitations else []
        for room, invitation in invitations.items():
            event = self._invitation_event(invitation)
            if event.get("sender") != self._owner or room in self.configured:
                continue
            if object_at(event, "content").get("is_direct"):
                await self._leave(room)
                notices.append("I talk only in this room, so I declined your new direct chat.")
                continue
            if room not in self._rooms.invited:
                self._rooms.invited.append(room)
                self._rooms.save(self._server.folder)
            if not await self._join(room):
                notices.append(f"I could not join {printable(room)}. Invite me again.")
        return notices

    def _invitation_event(self, invitation: Json) -> Json:
        for event in objects_at(invitation, "invite_state", "events"):
            if event.get("type") == "m.room.member" and event.get("state_key") == self._server.user:
                return event
        return {}

    async def _join(self, name: str) -> str:
        try:
            return text_at(await self._server.call("POST", path("join", name), {}), "room_id")
        except Refusal as refusal:
            # Also when the room's own server is down: that must not keep briefs from going out.
            self._server.log.warning("Could not join a room: %s", refusal.cause)
            return ""

    async def _leave(self, room: str) -> None:
        try:
            await self._server.call("POST", path("rooms", room, "leave"), {})
        except Refusal as refusal:
            if not refusal.is_final:
                raise
