"""Replies in a terminal."""

import os
import sys

from prebrief.replies import Reply, Style

_CODES = {Style.STRONG: "1", Style.MARKED: "1;33", Style.FAINT: "2", Style.LINK: "4"}


def rendered(reply: Reply) -> str:
    """In colour for a terminal, and otherwise as a plain chat would show it."""
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR"):
        return reply.plain_text()
    return "\n".join(
        _styled(each.label, Style.FAINT) + "".join(_styled(x.text, x.style) for x in each.spans)
        for each in reply.lines
    )


def _styled(text: str, style: Style) -> str:
    return f"\x1b[{_CODES[style]}m{text}\x1b[0m" if text and style in _CODES else text
