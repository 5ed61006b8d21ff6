"""A message as a tree of parts.

`email`'s parser takes a message line by line, attachments included, which would be most of the
cost of an import. So parts are cut out of the bytes here, and `email` reads their field values.
"""

import binascii
import re
from collections.abc import Iterator
from dataclasses import dataclass
from email.message import Message
from functools import lru_cache

from prebrief_plugins.formats.mail import headers
from prebrief_plugins.formats.mail.charsets import decode

_END_OF_HEAD = re.compile(rb"\n\r?\n")
_FIELD = re.compile(r"^([!-9;-~]++)[ \t]*+:[ \t]*+(.*+(?:\n[ \t].*+)*+)", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Part:
    fields: dict[str, str]
    """By name in lower case. Of a repeated field, the first."""
    body: bytes
    media_type: str
    parameters: dict[str, str]

    @classmethod
    def read(cls, data: bytes) -> "Part":
        if data.startswith((b"\n", b"\r\n")):
            head, body = b"", data
        elif end := _END_OF_HEAD.search(data):
            head, body = data[: end.start()], data[end.end() :]
        else:
            head, body = data, b""
        found = _FIELD.findall(head.decode("utf-8-sig", "replace"))
        fields = {name.lower(): value for name, value in reversed(found)}
        return cls(fields, body, *_content_type(fields.get("content-type", "")))

    def children(self) -> Iterator["Part"]:
        boundary = b"\n--" + self.parameters.get("boundary", "").encode()
        for piece in (b"\n" + self.body).split(boundary)[1:]:
            if piece.startswith(b"--"):
                return
            yield Part.read(piece.partition(b"\n")[2].removesuffix(b"\r"))

    @property
    def file_name(self) -> str:
        disposition = _content_type(self.fields.get("content-disposition", ""))[1]
        return headers.words(disposition.get("filename") or self.parameters.get("name", ""))

    def content(self) -> bytes:
        encoding = self.fields.get("content-transfer-encoding", "").strip().lower()
        if encoding == "quoted-printable":
            return binascii.a2b_qp(self.body)
        if encoding == "base64":
            return binascii.a2b_base64(self.body + b"==")
        return self.body

    def text(self) -> str:
        return decode(self.content(), self.parameters.get("charset", "")).replace("\r\n", "\n")


@lru_cache(maxsize=1024)
def _content_type(value: str) -> tuple[str, dict[str, str]]:
    from email.utils import collapse_rfc2231_value

    message = Message()
    message["content-type"] = value
    parameters = {name: collapse_rfc2231_value(text) for name, text in message.get_params([])[1:]}
    return message.get_content_type(), parameters
