"""A Matrix message as an item."""

from collections.abc import Iterable
from itertools import dropwhile
from urllib.parse import quote

from prebrief.api import Item, Kind, Origin, printable
from prebrief_plugins.matrix.events import MESSAGE, RoomEvent
from prebrief_plugins.matrix.rooms import Room
from prebrief_plugins.matrix.settings import server_name
from prebrief_plugins.matrix.values import Json, object_at, text_at

_WRITTEN = {"m.text", "m.emote", "m.notice"}
_ATTACHED = {"m.file", "m.image", "m.audio", "m.video"}


def place(room: str, event_id: str) -> str:
    return f"{room} {event_id}"


def own_words(event: RoomEvent) -> str:
    """The body, without the quotation that older clients put before a reply."""
    return _without_fallback(event, text_at(event.content, "body"))


def latest_edit(original: RoomEvent, edits: Iterable[RoomEvent]) -> RoomEvent | None:
    valid = (
        edit
        for edit in edits
        if edit.type == MESSAGE
        and edit.replaces == original.id
        and edit.sender == original.sender
        and object_at(edit.content, "m.new_content")
        and (edit.seal is None) == (original.seal is None)
    )
    return max(valid, key=lambda edit: (edit.date, edit.id), default=None)


def as_item(event: RoomEvent, edit: RoomEvent | None, room: Room) -> Item:
    content = object_at(edit.content, "m.new_content") if edit else event.content
    text, attachments = _text_and_attachments(content)
    text = printable(text if edit else _without_fallback(event, text))
    people = room.people
    others = people - {event.sender} if len(people) == 2 and event.sender in people else ()
    target = "/".join(quote(part, safe="!$:") for part in (room.id, event.id))
    return Item(
        kind=Kind.CHAT,
        identity=place(room.id, event.id),
        source_id=event.id,
        date=event.date,
        text=text,
        sender=room.party(event.sender),
        to=tuple(map(room.party, others)),
        room=room.label,
        parents=_parents(event.relation),
        origin=Origin.AUTOMATIC if content.get("msgtype") == "m.notice" else Origin.PERSON,
        encrypted=event.seal is not None,
        link=f"https://matrix.to/#/{target}?via={quote(server_name(event.sender), safe=':')}",
        attachments=attachments,
    )


def _text_and_attachments(content: Json) -> tuple[str, tuple[str, ...]]:
    kind, body = text_at(content, "msgtype"), text_at(content, "body")
    if kind in _ATTACHED:
        # The body is a caption only where the file has another name.
        name = text_at(content, "filename") or body
        return ("" if name == body else body), ((printable(name),) if name else ())
    return (body if kind in _WRITTEN else ""), ()


def _without_fallback(event: RoomEvent, body: str) -> str:
    # A fallback starts by naming whom it quotes. Any other quotation is the writer's own doing.
    if "m.in_reply_to" not in event.relation or not body.startswith(("> <@", "> * <@")):
        return body
    return "\n".join(dropwhile(lambda line: line.startswith(">"), body.split("\n"))).lstrip("\n")


def _parents(relation: Json) -> tuple[str, ...]:
    in_thread = relation.get("rel_type") == "m.thread"
    root = text_at(relation, "event_id") if in_thread else ""
    # In a thread, a pretended reply to the latest message is added for clients without threads.
    pretended = in_thread and relation.get("is_falling_back") is True
    answered = "" if pretended else text_at(relation, "m.in_reply_to", "event_id")
    return tuple(dict.fromkeys(printable(parent) for parent in (root, answered) if parent))
