"""Mbox files, plain or gzipped, as Thunderbird, Apple Mail and Google Takeout write them."""

import csv
import gzip
import os
import re
import zlib
from collections.abc import Iterator
from datetime import UTC, datetime

from prebrief.api import Unreadable
from prebrief.api.formats import Archive, Blob
from prebrief_plugins.formats.mail import MAX_MESSAGE_BYTES, headers
from prebrief_plugins.formats.mail.folders import is_left_out

_CHUNK_BYTES = 2**16
_LONGEST_SEPARATOR = 512
_HEAD_BYTES = 1024
"""Mail programs put their own fields first."""

# Strict, because some programs do not escape a "From " that starts a line of text.
_SEPARATOR = re.compile(
    rb"\nFrom (?:[^\n]{0,200}[A-Z][a-z]{2},? [ \w]{5,11} \d\d?:\d\d[^\n]{0,40}"
    rb"|-?|\S{1,99}@\S{1,99}) ?\r?\n(?=[!-9;-~]{1,80}:)"
)
_ESCAPED_FROM = re.compile(rb"\n>(>*+From )")
_GMAIL_LABELS = re.compile(rb"\nX-Gmail-Labels:(.*+(?:\n[ \t].*+)*+)")
_DELETED_IN_THUNDERBIRD = re.compile(rb"X-Mozilla-Status: \w{3}[89a-fA-F]")


class Mbox(Archive):
    suffixes = (".mbox", ".mbox.gz")

    def recognises(self, head: bytes) -> bool:
        return _SEPARATOR.match(b"\n" + head) is not None

    def split(self, path: str) -> Iterator[Blob]:
        in_thunderbird_profile = os.path.exists(f"{path}.msf")
        if in_thunderbird_profile and is_left_out(os.path.basename(path)):
            return
        date = datetime.fromtimestamp(os.path.getmtime(path), UTC)
        messages = (message for message in _messages(path) if message and not message.isspace())
        for position, message in enumerate(messages, 1):
            if not _is_left_out(message[:_HEAD_BYTES]):
                data = _ESCAPED_FROM.sub(rb"\n\1", message) if b">From " in message else message
                yield Blob(name=path, data=data, date=date, format="mail", position=position)


def _messages(path: str) -> Iterator[bytes]:
    """Of a message past the limit only enough is kept for it to be refused."""
    held = bytearray()
    tail = b"\n"
    for chunk in _chunks(path):
        *ended, rest = _SEPARATOR.split(tail + chunk)
        for piece in ended:
            yield b"".join((held, piece))
            held.clear()
        # The next chunk may complete a separator that starts in the tail.
        tail = rest[-_LONGEST_SEPARATOR:]
        if len(held) <= MAX_MESSAGE_BYTES:
            held += rest[:-_LONGEST_SEPARATOR]
    yield b"".join((held, tail))


def _chunks(path: str) -> Iterator[bytes]:
    try:
        with gzip.open(path) if path.lower().endswith(".gz") else open(path, "rb") as file:
            yield file.read1(_CHUNK_BYTES).removeprefix(b"\xef\xbb\xbf")
            while chunk := file.read1(_CHUNK_BYTES):
                yield chunk
    except EOFError, zlib.error, gzip.BadGzipFile:
        raise Unreadable(
            "it is cut short or is not gzip data.", "Download or compress it again."
        ) from None


def _is_left_out(head: bytes) -> bool:
    if labels := _GMAIL_LABELS.search(b"\n" + head.partition(b"\n\n")[0]):
        listed = headers.words(labels[1].decode("utf-8", "replace"))
        return any(map(is_left_out, next(csv.reader([listed], skipinitialspace=True), [])))
    return _DELETED_IN_THUNDERBIRD.match(head) is not None
