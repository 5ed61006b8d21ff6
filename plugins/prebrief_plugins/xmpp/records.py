"""Archived messages, as the items and edits that the core stores."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from zlib import crc32

from prebrief.api import Item, Kind, Origin, Party
from prebrief.api.sources import Edit, Entry
from prebrief_plugins.xmpp.archive import Archived
from prebrief_plugins.xmpp.stanzas import Message, bare, occupant


@dataclass(frozen=True, slots=True)
class Envelope:
    """Who wrote a message, and where."""

    archive: str
    conversation: str
    """The room, or the other side of a one-to-one chat."""
    sender: Party
    to: tuple[Party, ...] = ()

    @property
    def in_room(self) -> bool:
        return not self.to

    @property
    def is_from_room_itself(self) -> bool:
        return self.in_room and self.sender.address == self.conversation


def personal_envelope(
    message: Message, account: str, names: Mapping[str, str], rooms: Collection[str]
) -> Envelope | None:
    """For a message in the account's own archive, unless it is nothing that a person wrote."""
    if not message.is_personal or message.claimed_inviter:
        return None

    def party(jid: str) -> Party:
        address = bare(jid) or account
        if address != account and "/" in jid and (message.is_via_room or address in rooms):
            return occupant(jid)
        return Party(address, names.get(address, ""))

    sender, recipient = party(message.sender), party(message.recipient)
    other = recipient if sender.address == account else sender
    return Envelope(account, other.address, sender, (recipient,))


def room_envelope(message: Message, room: str, known_sender: str) -> Envelope | None:
    if message.kind != "groupchat" or bare(message.sender) != room:
        return None
    sender = occupant(message.sender)
    return Envelope(room, room, Party(known_sender or sender.address, sender.name))


def retraction(message: Message, envelope: Envelope) -> Iterator[Edit]:
    target = message.retracts
    if envelope.is_from_room_itself:
        yield Edit(_moderators_place(envelope, target), None)
    else:
        for sealed in (False, True):
            yield Edit(_writers_place(message, envelope, target, sealed), None)


def correction(message: Message, envelope: Envelope, text: str) -> Edit:
    return Edit(_writers_place(message, envelope, message.corrects, message.is_sealed), text)


def message_key(archived: Archived, envelope: Envelope) -> str:
    """Names the message within its archive, where a note to oneself is filed twice."""
    own_id = archived.message.origin_id
    if own_id and envelope.to == (envelope.sender,):
        return f"{own_id} {archived.position.time.date()} {crc32(archived.message.body.encode())}"
    return archived.position.id


def entries(archived: Archived, envelope: Envelope, text: str) -> Iterator[Entry]:
    """The message, at each place by which a later correction or retraction may name it."""
    message, archive_id = archived.message, archived.position.id
    by_server = "@" not in envelope.sender.address or envelope.is_from_room_itself
    item = Item(
        kind=Kind.CHAT,
        identity=f"xmpp {envelope.archive} {message_key(archived, envelope)}",
        # The id that replies use: in a room the room's, and elsewhere the writer's.
        source_id=archive_id if envelope.in_room else message.origin_id or archive_id,
        date=archived.position.time,
        text=text,
        sender=envelope.sender,
        to=envelope.to,
        room=envelope.conversation,
        parents=(message.answers,) if message.answers else (),
        origin=Origin.AUTOMATIC if by_server else Origin.PERSON,
        encrypted=message.is_sealed,
    )
    if envelope.in_room:
        yield Entry(_moderators_place(envelope, archive_id), (item,))
    for name in sorted({message.id, message.origin_id, item.source_id} - {""}):
        # Clients use an id again, so one place may hold several messages.
        place = _writers_place(message, envelope, name, message.is_sealed)
        yield Entry(place, (item,), adds=True)


def _moderators_place(envelope: Envelope, archive_id: str) -> str:
    return f"{envelope.conversation}\n{archive_id}"


def _writers_place(message: Message, envelope: Envelope, name: str, sealed: bool) -> str:
    """Each writer has places of their own, so that nobody can edit another's message.

    So have sealed messages, or a correction could put encrypted text into a plain item.
    """
    writer = (envelope.in_room and message.occupant_id) or envelope.sender.address
    return "\n".join((envelope.conversation, writer, "sealed" if sealed else "plain", name))
