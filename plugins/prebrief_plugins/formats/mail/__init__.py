"""Mail: one message to a file, alone or in a Maildir."""

from collections.abc import Iterator
from datetime import tzinfo
from hashlib import blake2b
from urllib.parse import quote

from prebrief.api import Item, Kind, Origin, Unreadable
from prebrief.api.formats import Blob, Format, Record
from prebrief_plugins.formats.html import html_text
from prebrief_plugins.formats.mail import headers, maildir
from prebrief_plugins.formats.mail.mime import Part


def _text(part: Part) -> str:
    if part.media_type.startswith("multipart/"):
        texts = [text for text in map(_text, part.children()) if text]
        return "\n".join(texts[:1] if part.media_type.endswith("alternative") else texts)
    if part.file_name:
        return ""
    if part.media_type == "text/html":
        return html_text(part.text())
    return part.text() if part.media_type == "text/plain" else ""


class Mail(Format):
    suffixes = (".eml",)

    def files_in(self, folder: str) -> Iterator[str] | None:
        return maildir.messages_in(folder) if maildir.is_maildir(folder) else None

    def parse(self, blob: Blob, zone: tzinfo) -> Iterator[Record | Blob | Unreadable]:
        message = Part.read(blob.data)
        field = message.fields.get
        if not (field("from") or field("subject") or field("date")):
            raise Unreadable("It has no mail header.", "Save the message again as .eml.")
        text = _text(message)
        source_id = next(iter(headers.message_ids(field("message-id", ""))), "")
        parents = headers.message_ids(field("references", "") + field("in-reply-to", ""))
        key = f"{source_id}{field('date')}{field('subject')}{text}"
        identity = blake2b(key.encode(errors="replace"), digest_size=16).hexdigest()
        bulk = field("list-unsubscribe") and not field("list-post")
        automatic = field("auto-submitted", "no") != "no"
        yield Item(
            kind=Kind.MAIL,
            identity=identity,
            source_id=source_id or identity,
            date=headers.date(field("date", "")) or blob.date,
            subject=headers.words(field("subject", "")),
            text=text,
            sender=next(iter(headers.parties(field("from", ""))), None),
            to=headers.parties(field("to", "")),
            cc=headers.parties(field("cc", "")),
            parents=tuple(dict.fromkeys(parents)),
            origin=Origin.AUTOMATIC if automatic else Origin.BULK if bulk else Origin.PERSON,
            link=f"mid:{quote(source_id, safe='@')}" if source_id else "",
        )
