"""What prebrief knows about, whatever protocol or file it came from.

Every `datetime` has a zone. Every address is bare and in lower case: a mail address, a JID,
a Matrix id or, where a chat gives nothing better, a nickname.
"""

from dataclasses import dataclass
from datetime import date, datetime, tzinfo
from enum import StrEnum
from typing import NamedTuple


class Kind(StrEnum):
    MAIL = "mail"
    CHAT = "chat"
    DOCUMENT = "document"
    EVENT = "event"
    NOTE = "note"


class Origin(StrEnum):
    """Who is behind a message. Only the first two can ask the owner for anything."""

    PERSON = "person"
    LIST = "list"  # a person, writing on a discussion list
    BULK = "bulk"  # a newsletter or other mass mailing
    AUTOMATIC = "automatic"  # a notification, absence notice or bounce


def bare_address(typed: str) -> str:
    """An address as the owner typed it, perhaps as `Alex <Alex@example.org>`."""
    return typed.rpartition("<")[2].strip(" >\t").lower().removeprefix("mailto:")


@dataclass(frozen=True, slots=True)
class Party:
    """An address, with the name that one message or event gave it."""

    address: str
    name: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Item:
    """A mail, a chat message, a document, or the searchable part of an event."""

    kind: Kind
    identity: str
    """Equal for all copies and versions of this item, and for no other item of its kind."""
    source_id: str
    """What its own system calls it, such as a Message-ID. Need not be unique."""
    date: datetime
    subject: str = ""
    text: str = ""
    """The whole body as plain text. In mail, quoted lines start with `>`."""
    sender: Party | None = None
    to: tuple[Party, ...] = ()
    """In chat, the other side of a one-to-one conversation, and nobody in a room."""
    cc: tuple[Party, ...] = ()
    room: str = ""
    parents: tuple[str, ...] = ()
    """The source ids of the messages that it answers, nearest last."""
    origin: Origin = Origin.PERSON
    encrypted: bool = False
    """It arrived end-to-end encrypted, so its text never leaves over a plain channel."""
    link: str = ""
    attachments: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Contact:
    """Says that these addresses belong to one person."""

    name: str
    addresses: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Attendee:
    party: Party
    declined: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Occurrence:
    """One sitting of an event. An all-day one runs between midnights in the owner's zone."""

    uid: str
    start: datetime
    end: datetime
    all_day: bool = False
    recurring: bool = False
    title: str = ""
    description: str = ""
    location: str = ""
    link: str = ""
    """Where to join the call."""
    organizer: Party | None = None
    attendees: tuple[Attendee, ...] = ()
    """People only: rooms and equipment are left out."""

    @property
    def key(self) -> str:
        """Names this sitting at this time, so a moved meeting is a new one."""
        return f"{int(self.start.timestamp())}/{self.uid}"


@dataclass(frozen=True, slots=True, kw_only=True)
class Event:
    """A meeting or a whole series. The format that read it works out its occurrences."""

    item: Item
    """Its title, description and people, dated at its first start. The identity is its UID."""
    revision: tuple[int, int]
    """Of two versions the greater wins: its sequence number, then when it was last changed."""
    earliest: datetime
    latest: datetime | None
    """No occurrence lies outside these bounds. None: it may go on for ever."""
    format: str
    definition: str
    invitation: bool = False
    """It came by mail. A calendar's copy of the same event outranks it."""
    amendment: bool = False
    """An invitation about single sittings. Its definition is appended to that of the series."""


class ActionClass(StrEnum):
    INFORMATION_REQUEST = "information_request"
    TASK_REQUEST = "task_request"
    COMMITMENT = "commitment"
    INFORMATION_DELIVERY = "information_delivery"


@dataclass(frozen=True, slots=True, kw_only=True)
class Action:
    """A clause that asks, promises or tells. `quote` is `own_text[start:end]`."""

    start: int
    end: int
    quote: str
    kind: ActionClass
    confidence: float = 1.0
    addressee: str = ""
    """The name that a request is put to, as written: "Tom" in "Tom, can you check?"."""
    due: date | None = None


class Term(NamedTuple):
    text: str
    weight: float


class Passage(NamedTuple):
    """What the text models read of an item: its subject and its writer's own words."""

    kind: Kind
    subject: str
    text: str
    date: datetime | None = None
    """In the owner's zone. Without it, no deadline can be read."""


OWNER = 0
"""The `person` of every address that is the owner's."""


@dataclass(frozen=True, slots=True)
class Address:
    """An address that the store knows. All of one person's addresses share their `person`."""

    id: int
    address: str
    name: str
    person: int

    @property
    def is_owner(self) -> bool:
        return self.person == OWNER


@dataclass(frozen=True, slots=True)
class StoredItem:
    """An item as the store gives it back: threaded, with its people known."""

    id: int
    """Grows with the item's date, and changes if that does."""
    key: int
    """Never changes, so the owner's marks point at this."""
    kind: Kind
    source_id: str
    date: datetime
    subject: str
    own_text: str
    sender: Address | None
    to: tuple[Address, ...]
    cc: tuple[Address, ...]
    room: str
    thread: int
    parents: tuple[str, ...]
    origin: Origin
    encrypted: bool
    link: str
    attachments: tuple[str, ...]

    @property
    def people(self) -> tuple[Address, ...]:
        return ((self.sender,) if self.sender else ()) + self.to + self.cc

    def passage(self, zone: tzinfo) -> Passage:
        return Passage(self.kind, self.subject, self.own_text, self.date.astimezone(zone))
