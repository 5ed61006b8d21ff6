"""Room events, and opening the encrypted ones."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime

from prebrief.api import printable
from prebrief_plugins.matrix.keyring import Keyring
from prebrief_plugins.matrix.values import Json, object_at, text_at
from prebrief_plugins.matrix.web import parse_object

MESSAGE = "m.room.message"
ENCRYPTED = "m.room.encrypted"
REDACTION = "m.room.redaction"
_LATEST_TIMESTAMP = 2**45  # in the year 3084


@dataclass(frozen=True, slots=True)
class Seal:
    """Which device encrypted an event, and as which message of which session."""

    ed25519: str
    curve25519: str
    position: str


@dataclass(frozen=True, slots=True)
class RoomEvent:
    room: str
    source: Json
    type: str
    content: Json
    seal: Seal | None = None

    @property
    def id(self) -> str:
        return printable(text_at(self.source, "event_id"))

    @property
    def sender(self) -> str:
        return text_at(self.source, "sender")

    @property
    def date(self) -> datetime:
        stamp = self.source.get("origin_server_ts")
        milliseconds = min(max(stamp, 0), _LATEST_TIMESTAMP) if isinstance(stamp, int) else 0
        return datetime.fromtimestamp(milliseconds / 1000, UTC)

    @property
    def relation(self) -> Json:
        # It stands outside the ciphertext, so that the server can group related events.
        outer = object_at(self.source, "content", "m.relates_to")
        return outer or object_at(self.content, "m.relates_to")

    @property
    def replaces(self) -> str:
        """The id of the event that this one edits, if it does."""
        is_edit = self.relation.get("rel_type") == "m.replace"
        return printable(text_at(self.relation, "event_id")) if is_edit else ""

    @property
    def awaited_session(self) -> str:
        """The session whose key would open it, if it is still encrypted."""
        return printable(text_at(self.content, "session_id")) if self.type == ENCRYPTED else ""


def open_event(keyring: Keyring, room: str, source: Json) -> RoomEvent:
    """The event, decrypted if it needs to be and can be."""
    event = RoomEvent(room, source, text_at(source, "type"), object_at(source, "content"))
    key = keyring.room_key(event.awaited_session) if event.awaited_session else None
    if key is None or key.room_id != room:
        return event
    try:
        plaintext, index = key.decrypt(text_at(event.content, "ciphertext"))
    except ValueError:
        return event
    inner = parse_object(plaintext)
    if text_at(inner, "room_id") != room or text_at(inner, "type") != MESSAGE:
        return replace(event, type="", content={})
    seal = Seal(key.ed25519, key.sender_key, f"{key.id} {index}")
    return replace(event, type=MESSAGE, content=object_at(inner, "content"), seal=seal)
