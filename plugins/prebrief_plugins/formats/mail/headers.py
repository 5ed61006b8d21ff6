"""The values of header fields: words, people, dates, message ids and parameters."""

import re
from datetime import UTC, datetime
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.utils import collapse_rfc2231_value, parseaddr, parsedate_to_datetime
from functools import lru_cache

from prebrief.api import Party
from prebrief_plugins.formats.mail.charsets import decode

# `email` needs quadratic time or deep recursion for some values, so it sees only their start.
_LONGEST_VALUE = 4000
_LONGEST_MAILBOX = 320
_PLAUSIBLE_YEARS = range(1971, 2200)

_ENCODED_WORD = r"=\?[^?\s]++\?[bBqQ]\?[^?]*+\?="
_ENCODED_WORDS = re.compile(rf"{_ENCODED_WORD}(?:\s*+{_ENCODED_WORD})*+")
_MAILBOX = re.compile(
    rf'(?:[^,;"<(=]++|"(?:[^"\\]|\\.){{0,300}}+"|<[^<>]*+>|\([^()]*+\)|{_ENCODED_WORD}|["<(=])++'
)
_PLAIN_ADDRESS = r'[^\s<>()\\,;:"@]++@[^\s<>()\\,;:"@]++'
_BARE_ADDRESS = re.compile(_PLAIN_ADDRESS)
_NAME_AND_ADDRESS = re.compile(rf"(.*)<\s*+({_PLAIN_ADDRESS})\s*+>", re.DOTALL)
_MESSAGE_ID = re.compile(r"<([^<>]++)>")


def words(value: str) -> str:
    """A field as one line of text, with RFC 2047 words decoded."""
    value = value[:_LONGEST_VALUE]
    if "=?" in value:
        value = _ENCODED_WORDS.sub(_decoded_words, value)
    return " ".join(value.split())


def _decoded_words(match: re.Match[str]) -> str:
    try:
        chunks = decode_header(match[0].replace("\n", ""))
    except HeaderParseError:
        return match[0]
    return "".join(
        decode(chunk, (charset or "").partition("*")[0]) if isinstance(chunk, bytes) else chunk
        for chunk, charset in chunks
    )


def parties(value: str) -> tuple[Party, ...]:
    """The people in an address list. A malformed one does not cost the others."""
    found = [_party(mailbox.strip()[-_LONGEST_MAILBOX:]) for mailbox in _MAILBOX.findall(value)]
    return tuple(filter(None, found))


@lru_cache(maxsize=16384)
def _party(mailbox: str) -> Party | None:
    if _BARE_ADDRESS.fullmatch(mailbox):
        return Party(mailbox.lower())
    if usual := _NAME_AND_ADDRESS.match(mailbox):
        name, address = usual[1].replace('\\"', '"'), usual[2]
    else:
        name, address = parseaddr(mailbox)
    if "@" not in address:
        return None
    name = words(name).strip("'\" ")
    return Party(address.lower(), "" if name.lower() == address.lower() else name)


def date(value: str) -> datetime | None:
    try:
        moment = parsedate_to_datetime(value)
    except ValueError, OverflowError:
        return None
    if moment.year not in _PLAUSIBLE_YEARS:
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def message_ids(value: str) -> list[str]:
    """The ids in a field, without their angle brackets, which some programs leave out."""
    if found := _MESSAGE_ID.findall(value):
        return ["".join(message_id.split()) for message_id in found]
    bare = value.split()
    return bare if len(bare) == 1 and "<" not in value else []


@lru_cache(maxsize=1024)
def with_parameters(value: str) -> tuple[str, dict[str, str]]:
    """A value such as `text/plain; charset=utf-8`: its first word in lower case, and the rest."""
    if not value:
        return "", {}
    message = Message()
    message["content-type"] = value[:_LONGEST_VALUE]
    try:
        pairs = message.get_params([])[1:]
        parameters = {name: collapse_rfc2231_value(text) for name, text in pairs}
    except TypeError, ValueError:  # How `email` answers ill-numbered RFC 2231 pieces.
        parameters = {}
    return "".join(value.partition(";")[0].lower().split()[:1]), parameters
