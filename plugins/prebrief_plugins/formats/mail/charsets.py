"""From the name that a mail gives its character set to text."""

import codecs
from functools import lru_cache

_CODECS = {
    # Mail programs name the smaller set and send its superset.
    "ascii": "utf-8",
    "iso8859-1": "cp1252",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "euc_kr": "cp949",
    "shift_jis": "cp932",
    "iso2022_jp": "iso2022_jp_ext",
    # Names that Python does not know.
    "windows-874": "cp874",
    "iso-8859-8-i": "iso8859-8",
    # These can yield half a character, which cannot be stored.
    **dict.fromkeys(("utf-7", "unicode-escape", "raw-unicode-escape", "punycode"), "utf-8"),
}


def decode(data: bytes, charset: str) -> str:
    return data.decode(_codec(charset), "replace")


@lru_cache(maxsize=256)
def _codec(charset: str) -> str:
    try:
        name = codecs.lookup(_CODECS.get(charset.lower(), charset)).name
        b"\xff".decode(name, "replace")  # Some of Python's codecs are not character sets.
    except LookupError, ValueError:
        return "utf-8"
    return _CODECS.get(name, name)
