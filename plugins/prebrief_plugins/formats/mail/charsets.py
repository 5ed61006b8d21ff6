"""From the name that a mail gives its character set to text."""

import codecs
from functools import lru_cache

# Mail programs name the smaller set and send its superset.
_SUPERSETS = {
    "ascii": "utf-8",
    "iso8859-1": "cp1252",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "euc_kr": "cp949",
    "shift_jis": "cp932",
}


def decode(data: bytes, charset: str) -> str:
    return data.decode(_codec(charset), "replace")


@lru_cache(maxsize=256)
def _codec(charset: str) -> str:
    try:
        name = codecs.lookup(charset).name
        b"\xff".decode(name, "replace")  # Some of Python's codecs are not character sets.
    except (LookupError, ValueError):
        return "utf-8"
    return _SUPERSETS.get(name, name)
