"""A message as a tree of parts.

`email`'s parser takes a message line by line, attachments included, which would be most of the
cost of an import. So parts are cut out of the bytes here, and `email` reads their field values.
"""

import binascii
import re
from collections.abc import Iterator

from prebrief_plugins.formats.mail import headers
from prebrief_plugins.formats.mail.charsets import decode

_HEAD = re.compile(rb"[!-9;-~]++[ \t]*+:|From ")
_END_OF_HEAD = re.compile(rb"\n\r*+\n")
_FIELD = re.compile(r"\n([!-9;-~]++)[ \t]*+:[ \t]*+(.*+(?:\n[ \t].*+)*+)")
_END_OF_DELIMITER = re.compile(rb"(--)?[ \t\r]*+(?:\n|\Z)")
_NOT_BASE64 = re.compile(rb"[^A-Za-z0-9+/]")


class Part:
    """A whole message, or one part of it."""

    __slots__ = ("_body", "fields", "media_type", "parameters")

    def __init__(self, data: bytes, default_type: str = "text/plain") -> None:
        if not _HEAD.match(data):
            head, self._body = b"", data.lstrip(b"\r\n")
        elif end := _END_OF_HEAD.search(data):
            head, self._body = data[: end.start()], data[end.end() :]
        else:
            head, self._body = data, b""
        found = _FIELD.findall("\n" + head.decode("utf-8", "replace").replace("\r", ""))
        self.fields: dict[str, str] = {name.lower(): value for name, value in reversed(found)}
        """By name in lower case. Of a repeated field, the first."""
        media_type, self.parameters = headers.with_parameters(self.field("content-type"))
        self.media_type = media_type if "/" in media_type else default_type

    @classmethod
    def of_message(cls, data: bytes) -> Part:
        """The root of a message, which an editor may have saved with a BOM or a blank line."""
        return cls(data.removeprefix(b"\xef\xbb\xbf").lstrip())

    def field(self, name: str) -> str:
        return self.fields.get(name, "")

    @property
    def disposition(self) -> str:
        return headers.with_parameters(self.field("content-disposition"))[0]

    @property
    def file_name(self) -> str:
        """Without any folders, which are the sender's and mean nothing here."""
        parameters = headers.with_parameters(self.field("content-disposition"))[1]
        name = parameters.get("filename") or self.parameters.get("name")
        return headers.words(name).replace("\\", "/").rpartition("/")[2] if name else ""

    def children(self) -> Iterator[Part]:
        """The parts of a multipart. If its boundary never comes, its whole body, as text."""
        default = "message/rfc822" if self.media_type == "multipart/digest" else "text/plain"
        delimiter = b"\n--" + self.parameters.get("boundary", "").encode(errors="replace")
        body = b"\n" + self._body
        start = None
        position = 0
        while (found := body.find(delimiter, position)) >= 0:
            position = found + len(delimiter)
            if end := _END_OF_DELIMITER.match(body, position):
                if start is not None:
                    yield Part(body[start:found].removesuffix(b"\r"), default)
                if end[1]:
                    return
                start = end.end()
        yield Part(body) if start is None else Part(body[start:], default)

    def content(self) -> bytes:
        encoding = self.field("content-transfer-encoding").strip().lower()
        if encoding == "quoted-printable":
            return binascii.a2b_qp(self._body)
        if encoding != "base64":
            return self._body
        try:
            return binascii.a2b_base64(self._body + b"==")
        except binascii.Error:  # It was cut off one digit into a byte.
            return binascii.a2b_base64(_NOT_BASE64.sub(b"", self._body)[:-1])

    def text(self) -> str:
        text = decode(self.content(), self.parameters.get("charset", ""))
        if "\r" in text:
            text = text.replace("\r\n", "\n").replace("\r", "\n")
        return text.replace("\0", "").removeprefix("\ufeff")
