"""What a room is called and who is in it."""

from dataclasses import dataclass

from prebrief.api import Party, printable
from prebrief_plugins.matrix.homeserver import Homeserver, path
from prebrief_plugins.matrix.values import Json, objects_at, text_at

_ALIAS = "m.room.canonical_alias"


@dataclass(slots=True)
class Room:
    id: str
    alias: str
    names: dict[str, str]
    """The display name of everyone who has ever been in it."""
    present: set[str]
    """Those who have joined or are invited."""

    def apply(self, event: Json) -> None:
        kind, user = event.get("type"), event.get("state_key")
        if kind == _ALIAS and user == "":
            self.alias = printable(text_at(event, "content", "alias"))
        elif kind == "m.room.member" and isinstance(user, str):
            name = text_at(event, "content", "displayname")
            self.names[user] = printable(name) or self.names.get(user, "")
            if text_at(event, "content", "membership") in ("join", "invite"):
                self.present.add(user)
            else:
                self.present.discard(user)

    @property
    def people(self) -> set[str]:
        """Who it is between. A conversation stays one with a person after they have left."""
        return self.present if len(self.present) > 1 else set(self.names)

    def party(self, user: str) -> Party:
        return Party(printable(user).lower(), self.names.get(user, ""))


async def fetch_room(server: Homeserver, room_id: str) -> Room:
    named = await server.get(path("rooms", room_id, "state", _ALIAS))
    room = Room(room_id, printable(text_at(named, "alias")), {}, set())
    for event in objects_at(await server.get(path("rooms", room_id, "members")), "chunk"):
        room.apply(event)
    return room
