"""The rooms that the owner's clients have saved. There are two stores, not always mirrored."""

from dataclasses import dataclass
from xml.etree.ElementTree import Element, SubElement

from prebrief_plugins.xmpp.connection import Connection, Refused
from prebrief_plugins.xmpp.stanzas import bare

_NODE = "urn:xmpp:bookmarks:1"
_PRIVATE = "{storage:bookmarks}"


@dataclass(frozen=True, slots=True)
class Bookmark:
    room: str
    nickname: str
    joined: bool
    """Clients keep the bookmark of a room that the owner has left, with this off."""


async def bookmarks(connection: Connection) -> list[Bookmark]:
    found = [*await _private(connection), *await _published(connection)]
    return list({mark.room: mark for mark in found if "@" in mark.room}.values())


async def _private(connection: Connection) -> list[Bookmark]:
    """XEP-0048, in private XML storage."""
    query = Element("{jabber:iq:private}query")
    SubElement(query, f"{_PRIVATE}storage")
    try:
        answer = await connection.get(query)
    except Refused:
        return []
    conferences = answer.iter(f"{_PRIVATE}conference")
    return [_bookmark(each.get("jid", ""), each) for each in conferences]


async def _published(connection: Connection) -> list[Bookmark]:
    """XEP-0402, an item for each room."""
    try:
        answer = await connection.ask(
            connection.plugin("xep_0060").get_items(connection.jid, _NODE)
        )
    except Refused:
        return []
    return [
        _bookmark(item.get("id", ""), conference)
        for item in answer.xml.iter("{http://jabber.org/protocol/pubsub}item")
        for conference in item.iterfind(f"{{{_NODE}}}conference")
    ]


def _bookmark(room: str, conference: Element) -> Bookmark:
    joined = conference.get("autojoin") in ("true", "1")
    return Bookmark(bare(room), conference.findtext("{*}nick", ""), joined)
