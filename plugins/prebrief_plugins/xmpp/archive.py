"""Paging through a server's message archive (XEP-0313)."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any
from xml.etree.ElementTree import Element

from slixmpp import JID, InvalidJID

from prebrief_plugins.xmpp.connection import Connection, Refused
from prebrief_plugins.xmpp.stanzas import Message

PAGE_SIZE = 50

_MAM = "{urn:xmpp:mam:2}"
_FORWARDED = "{urn:xmpp:forward:0}forwarded"


@dataclass(frozen=True, slots=True)
class Position:
    """A message in an archive. Its time finds the place again once the message has expired."""

    id: str
    time: datetime


@dataclass(frozen=True, slots=True)
class Archived:
    position: Position
    message: Message


@dataclass(frozen=True, slots=True)
class Page:
    messages: list[Archived]
    is_last: bool
    start_expired: bool = False


@dataclass(frozen=True, slots=True)
class Archive:
    """The archive of the account or of a room, or only its conversation with `partner`."""

    connection: Connection
    address: str
    partner: str | None = None

    @property
    def is_room(self) -> bool:
        return self.address != self.connection.jid

    async def after(self, position: Position | None) -> Page:
        if position is None:
            return await self._page({})
        try:
            return await self._page({"after": position.id})
        except Refused as refusal:
            if refusal.condition != "item-not-found":
                raise
        page = await self._page({}, start=position.time)
        return Page(page.messages, page.is_last, start_expired=True)

    async def before(self, position: Position) -> Page:
        return await self._page({"before": position.id})

    async def newest(self) -> Page | None:
        """The last page, or None if the server keeps no such archive."""
        try:
            return await self._page({"before": True})
        except Refused as refusal:
            if refusal.unsupported:
                return None
            raise

    async def _page(self, paging: dict[str, object], start: datetime | None = None) -> Page:
        try:
            room = JID(self.address) if self.is_room else None
        except InvalidJID:
            raise Refused("jid-malformed") from None
        # Only the parts of slixmpp's iterator are used, since it takes an error for the end of the
        # archive. Its plain query cannot hold the empty `before` that asks for the last page.
        pages = self.connection.plugin("xep_0313").retrieve(
            jid=room, with_jid=self.partner, start=start, rsm={"max": PAGE_SIZE}, iterator=True
        )
        for name, value in paging.items():
            pages.query["mam"]["rsm"][name] = value
        pages.pre_cb(pages.query)
        answer: Any = await self.connection.ask(pages.query.send(callback=pages.post_cb))
        messages = [found for each in answer["mam"]["results"] if (found := _unwrap(each.xml))]
        complete = answer["mam_fin"]["complete"] in ("true", "1")
        return Page(messages, is_last=complete or not messages)


async def archiving_policy(connection: Connection) -> str:
    """Whose messages the account's archive keeps: `always`, `roster` or `never`."""
    if await Archive(connection, connection.jid).newest() is None:
        return "never"
    try:
        answer = await connection.get(Element(f"{_MAM}prefs"))
    except Refused:
        return "always"  # an archive that takes no preferences
    preferences = answer.find(f"{_MAM}prefs")
    return "always" if preferences is None else str(preferences.get("default", "always"))


def _unwrap(envelope: Element) -> Archived | None:
    # The id and time are the archive's own. Those inside the message are whatever its sender put.
    result = envelope.find(f"{_MAM}result")
    if result is None:
        return None
    delay = result.find(f"{_FORWARDED}/{{urn:xmpp:delay}}delay")
    message = result.find(f"{_FORWARDED}/{{jabber:client}}message")
    if delay is None or message is None:
        return None
    try:
        time = datetime.fromisoformat(delay.get("stamp", ""))
    except ValueError:
        return None
    position = Position(result.get("id", ""), time if time.tzinfo else time.replace(tzinfo=UTC))
    return Archived(position, Message(message))
