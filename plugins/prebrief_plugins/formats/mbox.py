"""Mbox files, plain or gzipped, as Thunderbird, Apple Mail and Google Takeout write them."""

import gzip
import os
import re
from collections.abc import Iterator
from datetime import UTC, datetime

from prebrief.api.formats import Archive, Blob

_SEPARATOR = re.compile(rb"\nFrom [^\n]{0,200}\d:\d\d[^\n]{0,40}\n(?=[!-9;-~]{1,80}:)")
_ESCAPED_FROM = re.compile(rb"\n>(>*From )")


class Mbox(Archive):
    suffixes = (".mbox", ".mbox.gz")

    def recognises(self, head: bytes) -> bool:
        return _SEPARATOR.match(b"\n" + head) is not None

    def split(self, path: str) -> Iterator[Blob]:
        date = datetime.fromtimestamp(os.path.getmtime(path), UTC)
        for position, message in enumerate(_messages(path), 1):
            data = _ESCAPED_FROM.sub(rb"\n\1", message)
            yield Blob(name=path, data=data, date=date, format="mail", position=position)


def _messages(path: str) -> Iterator[bytes]:
    with gzip.open(path) if path.lower().endswith(".gz") else open(path, "rb") as file:
        rest = b"\n"
        while chunk := file.read(1 << 20):
            *whole, rest = _SEPARATOR.split(rest + chunk)
            yield from filter(bytes.strip, whole)
        if rest.strip():
            yield rest
