"""Telling what a mail's writer wrote from what came along with it."""

import re

__all__ = ["split_own_text"]

_CUT = re.compile(
    r"\n(?:-- ?\n|[ \t]*+-{3,}+ ?(?:Original Message|Forwarded)|_{20,}+\n|From: .*\n(?:Sent|Date): )"
)
_QUOTED = re.compile(r"^(?:>.*|On .{5,200}\s?.{0,80}wrote:)(?:\n|$)", re.MULTILINE)


def split_own_text(text: str) -> tuple[str, str]:
    """What the writer wrote, and all the rest: quotations, forwards, signatures and footers."""
    cut = _CUT.search("\n" + text)
    top, tail = (text[: cut.start()], text[cut.start() :]) if cut else (text, "")
    return _QUOTED.sub("", top).strip(), ("".join(_QUOTED.findall(top)) + tail).strip()
