"""Small things that several rules look for in a line."""

import re

LONGEST_LINE = 400
"""A longer line is prose, whatever it holds."""

ADDRESS = re.compile(r"\w@[\w-]")
TIME = re.compile(r"\d[:h]\d\d(?!\d)|kl\. ?\d\d?\.\d\d|\d時\d")
DATE = re.compile(r"(?<!\d)(?:(?:19|20)\d\d|\d\d?[/.-]\d\d?[/.-]\d\d)(?!\d)")
_RULE = re.compile(r"[\s|+]*+[-_=*~—─][-_=*~—─+|\s]{2,}+")


def is_rule(line: str) -> bool:
    return _RULE.fullmatch(line) is not None


def text_end(lines: list[str], end: int) -> int:
    """`end`, moved up past blank lines."""
    while end and not lines[end - 1].strip():
        end -= 1
    return end


def text_start(lines: list[str], start: int) -> int:
    """`start`, moved down past blank lines."""
    while start < len(lines) and not lines[start].strip():
        start += 1
    return start
