"""The values of header fields: words, people, dates and message ids."""

import re
from datetime import UTC, datetime
from email.errors import HeaderParseError
from email.header import decode_header
from email.utils import getaddresses, parsedate_to_datetime
from functools import lru_cache

from prebrief.api import Party
from prebrief_plugins.formats.mail.charsets import decode

_ENCODED_WORDS = re.compile(r"(?:=\?[^?\s]+\?[bBqQ]\?[^?]*\?=\s*)+(?<!\s)")
_MAILBOX = re.compile(r'(?:[^,;"<(]+|"(?:[^"\\]|\\.)*+"|<[^<>]*+>|\([^()]*+\)|["<(])++')
_BARE_ADDRESS = re.compile(r"[\w.+'=&/#-]+@[\w.-]+")
_MESSAGE_ID = re.compile(r"<([^<>]+)>")


def words(value: str) -> str:
    """A field as one line of text, with RFC 2047 words decoded."""
    if "=?" in value:
        value = _ENCODED_WORDS.sub(_decoded_words, value)
    return " ".join(value.split())


def _decoded_words(match: re.Match[str]) -> str:
    try:
        chunks = decode_header(match[0])
    except HeaderParseError:
        return match[0]
    return "".join(
        decode(chunk, charset or "") if isinstance(chunk, bytes) else chunk
        for chunk, charset in chunks
    )


def parties(value: str) -> tuple[Party, ...]:
    """The people in an address list. A malformed one does not cost the others."""
    found = (_party(mailbox.strip()) for mailbox in _MAILBOX.findall(value))
    return tuple(filter(None, found))


@lru_cache(maxsize=16384)
def _party(mailbox: str) -> Party | None:
    if _BARE_ADDRESS.fullmatch(mailbox):
        return Party(mailbox.lower())
    for name, address in getaddresses([mailbox]):
        if "@" in address:
            return Party(address.lower(), words(name).strip("'\""))
    return None


def date(value: str) -> datetime | None:
    try:
        moment = parsedate_to_datetime(value)
    except (ValueError, OverflowError):
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def message_ids(value: str) -> list[str]:
    return ["".join(found.split()) for found in _MESSAGE_ID.findall(value)]
