"""An item made ready to store. Workers do this part, so that the one writer has little to do."""

import re
from typing import NamedTuple

from prebrief.fingerprints import fingerprint
from prebrief.model import Item, Kind, Party
from prebrief.store.times import seconds

REPLY, FORWARD = "reply", "forward"
_PREFIX = re.compile(
    r"\s*(?:(?P<reply>re|aw|sv|antw|odp|res|rif|回复|答复)|(?P<forward>fwd?|wg|tr|rv|enc|vb|转发))"
    r"\s?(?:\[\d+\]|\(\d+\))?\s?[:：]|\s*\[[^\]]{1,40}\](?=\s*\S)",
    re.IGNORECASE,
)
_CHANGING_KINDS = (Kind.DOCUMENT, Kind.EVENT)

Named = tuple[str, str]
"""An address and a name. Plain tuples cross between processes fastest."""


class Row(NamedTuple):
    date: int
    key: int
    kind: str
    source_id: str
    sender: Named | None
    to: list[Named]
    cc: list[Named]
    room: str
    parents: list[str]
    origin: str
    encrypted: bool
    link: str
    name: int
    answers: list[int]
    topic: int | None
    relation: str
    digest: int
    subject: str
    attachments: list[str]
    own: str
    rest: str

    @property
    def is_file(self) -> bool:
        return self.kind == Kind.DOCUMENT and not self.parents


def key_of(kind: Kind, identity: str) -> int:
    return fingerprint(kind, identity)


def name_of(room: str, source_id: str) -> int:
    return fingerprint(room, source_id)


def room_topic(room: str) -> int:
    return fingerprint("room", room)


def bare_subject(subject: str) -> tuple[str, str]:
    """The subject without `Re:`, `Fwd:` and list tags, and what the first of those made it."""
    relation, start = "", 0
    while found := _PREFIX.match(subject, start):
        relation = relation or found.lastgroup or ""
        start = found.end()
    return " ".join(subject[start:].split()), relation


def row_for(item: Item, own: str, rest: str = "") -> Row:
    topic, relation = None, ""
    if item.room:
        topic = room_topic(item.room)
    elif item.kind is Kind.MAIL:
        bare, relation = bare_subject(item.subject)
        topic = fingerprint("subject", bare.casefold()) if bare else None
    # The first parent ties a thread together even when the messages between are missing.
    parents = dict.fromkeys(item.parents[:1] + item.parents[-3:])
    return Row(
        date=seconds(item.date),
        key=key_of(item.kind, item.identity),
        kind=item.kind.value,
        source_id=storable(item.source_id),
        sender=_named(item.sender) if item.sender else None,
        to=[_named(party) for party in item.to],
        cc=[_named(party) for party in item.cc],
        room=storable(item.room),
        parents=list(item.parents[-1:]),
        origin=item.origin.value,
        encrypted=item.encrypted,
        link=storable(item.link),
        name=name_of(item.room, item.source_id or item.identity),
        answers=[name_of(item.room, parent) for parent in parents],
        topic=topic,
        relation=relation,
        digest=fingerprint(repr(item)) if item.kind in _CHANGING_KINDS else 0,
        subject=storable(item.subject),
        attachments=[storable(name) for name in item.attachments],
        own=storable(own),
        rest=storable(rest),
    )


def _named(party: Party) -> Named:
    return storable(party.address), storable(party.name)


def storable(text: str) -> str:
    """`text`, as long as before, without the lone surrogates and NULs that SQLite cannot hold."""
    if not text.isascii():
        text = text.encode("utf-8", "replace").decode()
    return text.replace("\0", " ")
