"""Mail: one message to a file, alone or in a Maildir."""

import re
from collections.abc import Iterator
from datetime import datetime, tzinfo
from urllib.parse import quote

from prebrief.api import Item, Kind, Unreadable
from prebrief.api.formats import Blob, Format, Record
from prebrief_plugins.formats.mail import headers, maildir
from prebrief_plugins.formats.mail.body import CALENDAR_TYPES, Body
from prebrief_plugins.formats.mail.identity import identity_of
from prebrief_plugins.formats.mail.mime import Part
from prebrief_plugins.formats.mail.origin import origin_of, sender_of

MAX_MESSAGE_BYTES = 64 * 2**20
TOO_LARGE = f"it is larger than {MAX_MESSAGE_BYTES // 2**20} MB."

_MAIL_FIELDS = frozenset({"from", "to", "subject", "date", "message-id"})
_TRANSPORT_FIELDS = frozenset({"received", "return-path", "delivered-to", "message-id"})
_WITHOUT_TEXT = re.compile("image/|audio/|video/")


class Mail(Format):
    suffixes = (".eml",)

    def recognises(self, head: bytes) -> bool:
        if head.startswith(b"From "):  # an mbox
            return False
        fields = Part(head).fields.keys()
        return not _TRANSPORT_FIELDS.isdisjoint(fields) or fields >= {"from", "date", "subject"}

    def files_in(self, folder: str) -> Iterator[str] | None:
        return maildir.messages_in(folder) if maildir.is_maildir(folder) else None

    def parse(self, blob: Blob, zone: tzinfo) -> Iterator[Record | Blob | Unreadable]:
        if len(blob.data) > MAX_MESSAGE_BYTES:
            raise Unreadable(TOO_LARGE)
        message = Part.of_message(blob.data)
        if _MAIL_FIELDS.isdisjoint(message.fields):
            raise Unreadable(
                "it does not start with a mail header.", "Save it again from your mail program."
            )
        body = Body(message)
        mail = _item(message, body, blob.date)
        yield mail
        for name, part in body.attachments:
            if not _WITHOUT_TEXT.match(part.media_type):
                yield Blob(
                    name=name or "invitation.ics",
                    data=part.content(),
                    date=mail.date,
                    format="calendar" if part.media_type in CALENDAR_TYPES else "",
                    within=mail,
                )


def _item(message: Part, body: Body, received: datetime) -> Item:
    message_id = next(iter(headers.message_ids(message.field("message-id"))), "")
    sender = sender_of(message)
    subject = headers.words(message.field("subject"))
    files = tuple(name for name, _ in body.attachments if name)
    return Item(
        kind=Kind.MAIL,
        identity=identity_of(message, sender, subject, body.text, files),
        source_id=message_id,
        date=headers.date(message.field("date"))
        or headers.date(message.field("received").rpartition(";")[2])
        or received,
        subject=subject,
        text=body.text,
        sender=sender,
        to=headers.parties(message.field("to")),
        cc=headers.parties(message.field("cc")),
        parents=_parents(message, message_id),
        origin=origin_of(message, sender, subject),
        link=f"mid:{quote(message_id, safe='@')}" if message_id else "",
        attachments=files,
    )


def _parents(message: Part, own_id: str) -> tuple[str, ...]:
    nearest = headers.message_ids(message.field("in-reply-to"))[:1]
    earlier = headers.message_ids(message.field("references"))
    nearest_first = dict.fromkeys([*nearest, *reversed(earlier)])
    nearest_first.pop(own_id, None)
    return tuple(reversed(nearest_first))
