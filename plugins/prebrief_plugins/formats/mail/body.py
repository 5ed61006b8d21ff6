"""What a reader sees in a message: its text and its attachments."""

import re
from typing import NamedTuple

from prebrief.api import Unreadable
from prebrief_plugins.formats.html import html_text
from prebrief_plugins.formats.mail import headers
from prebrief_plugins.formats.mail.flowed import unflow
from prebrief_plugins.formats.mail.mime import Part

MAX_NESTING = 50
MAX_PARTS = 2000

CALENDAR_TYPES = ("text/calendar", "application/ics")
_MESSAGE_TYPES = ("message/rfc822", "message/global")
_CRYPTOGRAPHY = re.compile(r"application/(?:x-)?(?:pkcs7|pgp)-")
_POINTS_TO_HTML = re.compile(r"\bhtml\b|\bbrowser\b|plain.?text", re.IGNORECASE)
_LONGEST_POINTER = 300


class Attachment(NamedTuple):
    name: str
    """Empty for an invitation that is part of the body."""
    part: Part


class Body:
    """An attached message becomes quoted text: it is not the owner's mail, but can be found."""

    def __init__(self, message: Part) -> None:
        self.attachments: list[Attachment] = []
        self._parts = 0
        self.text = _text_of(self._shown(message, 0, leading=True))

    def _shown(self, part: Part, depth: int, *, leading: bool) -> list[Part | str]:
        """What `part` adds to the text, left undecoded while an alternative may yet win."""
        self._parts += 1
        if self._parts > MAX_PARTS:
            raise Unreadable(f"it has more than {MAX_PARTS:,} parts.")
        if depth > MAX_NESTING:
            raise Unreadable(f"its parts are nested more than {MAX_NESTING} deep.")
        if part.media_type.startswith("multipart/"):
            return self._shown_of_multipart(part, depth + 1, leading=leading)
        name = part.file_name
        if part.media_type in _MESSAGE_TYPES or name.lower().endswith(".eml"):
            return [self._quoted(Part.of_message(part.content()), depth + 1)]
        is_text = part.media_type in ("text/plain", "text/html")
        if is_text and (not name or (leading and part.disposition != "attachment")):
            return [part]
        if part.media_type in CALENDAR_TYPES or (name and not _is_furniture(part)):
            self.attachments.append(Attachment(name, part))
        return []

    def _shown_of_multipart(self, part: Part, depth: int, *, leading: bool) -> list[Part | str]:
        if part.media_type == "multipart/encrypted":
            return []
        if part.media_type == "multipart/alternative":
            return _best([self._shown(child, depth, leading=leading) for child in part.children()])
        return [
            piece
            for number, child in enumerate(part.children())
            for piece in self._shown(child, depth, leading=leading and not number)
        ]

    def _quoted(self, message: Part, depth: int) -> str:
        names = ("From", "Date", "To", "Subject")
        head = [f"{name}: {headers.words(message.field(name.lower()))}" for name in names]
        text = "\n".join([*head, "", _text_of(self._shown(message, depth, leading=True))])
        return "> " + text.rstrip().replace("\n", "\n> ")


def _is_furniture(part: Part) -> bool:
    """A logo or a digital signature, which nobody thinks of as attached."""
    if part.media_type.startswith("image/"):
        return "content-id" in part.fields and part.disposition != "attachment"
    return _CRYPTOGRAPHY.match(part.media_type) is not None


def _best(alternatives: list[list[Part | str]]) -> list[Part | str]:
    """The plainest, unless it is empty or only says to look at the HTML."""
    best = ""
    for alternative in sorted(alternatives, key=_has_html):
        text = _text_of(alternative).strip()
        if len(text) > 2 * len(best):
            best = text
        if len(best) > _LONGEST_POINTER or (best and not _POINTS_TO_HTML.search(best)):
            break
    return [best]


def _has_html(pieces: list[Part | str]) -> bool:
    return any(isinstance(piece, Part) and piece.media_type == "text/html" for piece in pieces)


def _text_of(pieces: list[Part | str]) -> str:
    texts = (piece if isinstance(piece, str) else _decoded(piece) for piece in pieces)
    return "\n\n".join(filter(None, texts))


def _decoded(part: Part) -> str:
    text = part.text()
    if part.media_type == "text/html":
        return html_text(text)
    if text.startswith("-----BEGIN PGP MESSAGE-----"):
        return ""
    if part.parameters.get("format", "").lower() == "flowed":
        text = unflow(text, delete_space=part.parameters.get("delsp", "").lower() == "yes")
    return text.rstrip()
