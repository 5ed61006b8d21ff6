"""Chat logs: one JSON object a line."""

import json
import os
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime, tzinfo
from typing import TextIO

from prebrief.api import Item, Kind, Party, Unreadable
from prebrief.api.formats import Archive, Blob

MAX_LINE_CHARACTERS = 1_000_000
CHUNK_CHARACTERS = 128 * 1024
_LINES_NAMED = 10
_SHAPE = 'Each line must be a JSON object with "id", "room", "date", "from" and "text".'


class ChatLog(Archive):
    suffixes = (".jsonl", ".ndjson")

    def split(self, path: str) -> Iterator[Blob]:
        with open(path, "rb") as log:
            encoding = json.detect_encoding(log.read(4))
            modified = datetime.fromtimestamp(os.fstat(log.fileno()).st_mtime, UTC)
        # Bytes that do not decode are passed on, so that `parse` can name their line.
        errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
        with open(path, encoding=encoding, errors=errors) as text:
            position = 1
            while lines := _next_lines(text):
                data = "".join(lines).encode(errors="surrogateescape")
                yield Blob(
                    name=path, data=data, date=modified, format="chat-log", position=position
                )
                position += len(lines)

    def parse(self, blob: Blob, zone: tzinfo) -> Iterator[Item | Unreadable]:
        # Anyone can mail a log that puts words in the owner's mouth.
        if blob.within:
            return
        broken: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
        for number, line in enumerate(blob.data.splitlines(), blob.position or 1):
            try:
                if line.strip():
                    yield _message(_fields(line), zone)
            except Unreadable as fault:
                broken[fault.cause, fault.mend].append(number)
        for (cause, mend), numbers in broken.items():
            yield Unreadable(f"{_named(numbers)} left out: {cause}", mend)


def _next_lines(text: TextIO) -> list[str]:
    """A chunk of lines. Of one that is too long, only enough is kept to tell that it is."""
    lines: list[str] = []
    size = 0
    while size < CHUNK_CHARACTERS and (line := text.readline(MAX_LINE_CHARACTERS + 1)):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = text.readline(CHUNK_CHARACTERS)
        lines.append(line.removesuffix("\n") + "\n")
        size += len(line)
    return lines


def _named(numbers: list[int]) -> str:
    if len(numbers) == 1:
        return f"Line {numbers[0]} is"
    more = len(numbers) - _LINES_NAMED
    listed = ", ".join(map(str, numbers[:_LINES_NAMED]))
    return f"Lines {listed} and {more} more are" if more > 0 else f"Lines {listed} are"


def _fields(line: bytes) -> dict[str, object]:
    if len(line) > MAX_LINE_CHARACTERS < len(line.decode(errors="replace")):
        raise Unreadable(f"more than {MAX_LINE_CHARACTERS:,} characters.", _SHAPE)
    try:
        fields = json.loads(line.decode().lstrip("\ufeff"))
    except UnicodeError:
        raise Unreadable("not UTF-8.", "Save the file as UTF-8.") from None
    except ValueError, RecursionError:
        raise Unreadable("not JSON.", _SHAPE) from None
    if not isinstance(fields, dict):
        raise Unreadable("not an object.", _SHAPE)
    return fields


def _message(fields: dict[str, object], zone: tzinfo) -> Item:
    name, room, sender = (_word(fields.get(key), key) for key in ("id", "room", "from"))
    date, writer = _date(fields.get("date"), zone), _party(sender, room)
    to = fields.get("to") or []
    recipients = (_word(each, "to") for each in (to if isinstance(to, list) else [to]))
    parent = fields.get("reply_to")
    return Item(
        kind=Kind.CHAT,
        # Some exports number their lines afresh in each file, so an id alone is not enough.
        identity=f"{room}\n{name}\n{writer.address}\n{int(date.timestamp())}",
        source_id=name,
        date=date,
        text=_text(fields.get("text"), "text").replace("\0", "").replace("\xa0", " "),
        sender=writer,
        to=tuple(_party(each, room) for each in recipients),
        room=room,
        parents=() if parent in (None, "") else (_word(parent, "reply_to"),),
    )


def _text(value: object, key: str) -> str:
    if type(value) not in (str, int, float):
        raise Unreadable(f'"{key}" is missing or is not text.', _SHAPE)
    return str(value).encode(errors="replace").decode()  # JSON allows half a surrogate pair


def _word(value: object, key: str) -> str:
    if not (word := _text(value, key).strip()):
        raise Unreadable(f'"{key}" is empty.', _SHAPE)
    return word


def _date(value: object, zone: tzinfo) -> datetime:
    try:
        written = _word(value, "date").upper()
        # Bare digits may be seconds since 1970, which would pass for a date in ISO's short form.
        if not written.isdigit():
            date = datetime.fromisoformat(written)
            date = date.replace(tzinfo=date.tzinfo or zone)
            date.astimezone(UTC)
            return date
    except ValueError, OverflowError:
        pass
    raise Unreadable('"date" is not ISO 8601.', "Write it like 2026-03-02T09:30:00+01:00.")


def _party(written: str, room: str) -> Party:
    if "@" not in written:
        return Party(written.lower(), written)
    bare, _, resource = written.partition("/")
    if written.startswith("@") or not resource:
        return Party(written.lower())
    # After a room's JID stands a member's nickname; after a person's, only their device.
    return Party(written.lower(), resource) if bare.lower() == room.lower() else Party(bare.lower())
