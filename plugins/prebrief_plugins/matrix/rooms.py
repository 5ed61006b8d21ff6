"""What a room is called and who is in it."""

from dataclasses import dataclass

from prebrief.api import Party, printable
from prebrief_plugins.matrix.homeserver import Homeserver, path
from prebrief_plugins.matrix.values import Json, objects_at, text_at


@dataclass(slots=True)
class Room:
    id: str
    label: str
    names: dict[str, str]
    """The display name of everyone who has ever been in it."""
    present: set[str]
    """Those who have joined or are invited."""

    def apply(self, event: Json) -> None:
        if event.get("type") == "m.room.member" and (user := text_at(event, "state_key")):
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
    room = Room(room_id, room_id, {}, set())
    for event in objects_at(await server.get(path("rooms", room_id, "members")), "chunk"):
        room.apply(event)
    return room


async def fetch_label(server: Homeserver, room_id: str) -> str:
    """Its alias, else its name, else its id."""

    async def state(kind: str, field: str) -> str:
        content = await server.get(path("rooms", room_id, "state", kind))
        return " ".join(printable(text_at(content, field)).split())

    if alias := await state("m.room.canonical_alias", "alias"):
        return alias
    # Anyone can give a room any name, so it must not pass for another room's address.
    name = (await state("m.room.name", "name")).lstrip("#!")
    return name if name and "@" not in name else room_id
