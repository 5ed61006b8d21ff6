"""Chat logs: one JSON object a line."""

import json
from collections.abc import Iterator
from datetime import UTC, datetime, tzinfo
from pathlib import Path
from typing import Any

from prebrief.api import Item, Kind, Party, Unreadable
from prebrief.api.formats import Archive, Blob

CHUNK_BYTES = 256 * 1024
_SHAPE = 'Each line is one JSON object with "id", "room", "date", "from" and "text".'


class ChatLog(Archive):
    suffixes = (".jsonl",)

    def split(self, path: str) -> Iterator[Blob]:
        modified = datetime.fromtimestamp(Path(path).stat().st_mtime, UTC)
        position = 1
        with open(path, "rb") as log:
            while lines := log.readlines(CHUNK_BYTES):
                data = b"".join(lines)
                yield Blob(
                    name=path, data=data, date=modified, format="chat-log", position=position
                )
                position += len(lines)

    def parse(self, blob: Blob, zone: tzinfo) -> Iterator[Item | Unreadable]:
        for number, line in enumerate(blob.data.splitlines(), blob.position or 1):
            if not line.strip():
                continue
            try:
                yield _message(json.loads(line), zone)
            except (ValueError, KeyError, TypeError):
                yield Unreadable(f"Line {number} is not a chat message.", _SHAPE)


def _message(fields: dict[str, Any], zone: tzinfo) -> Item:
    date = datetime.fromisoformat(fields["date"])
    room, name = str(fields["room"]), str(fields["id"])
    return Item(
        kind=Kind.CHAT,
        identity=f"{room}\n{name}",
        source_id=name,
        date=date.replace(tzinfo=date.tzinfo or zone),
        text=str(fields["text"]),
        sender=Party(str(fields["from"]).lower()),
        to=tuple(Party(str(address).lower()) for address in fields.get("to") or ()),
        room=room,
        parents=(str(fields["reply_to"]),) if fields.get("reply_to") else (),
    )
