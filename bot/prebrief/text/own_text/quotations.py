"""Finding the lines that belong to earlier mails."""

import re

from prebrief.text.own_text.attributions import attribution_at, banner_at
from prebrief.text.own_text.header_blocks import header_block_at
from prebrief.text.own_text.marks import LONGEST_LINE, is_rule, text_end, text_start

_QUOTED = re.compile(r"\s{0,4}>")
# An escaped "From", as mbox leaves it, or a comparison such as ">90%".
_ONLY_LOOKS_QUOTED = re.compile(r"\s*+>(?:From |=|[$€£]?\d)")
_END_OF_FORWARD = re.compile(r"-{2,9} ?End (?:of )?forwarded message ?-{2,9}\s*", re.IGNORECASE)
_NARROWEST_WRAP = 70


def unquoted_runs(lines: list[str], start: int) -> list[range]:
    """The stretches, from `start` on, that are neither a quotation nor the lines that open one."""
    runs = []
    resume = start
    for index, line in enumerate(lines):
        # This test passes over nearly every line, which is what makes an import quick.
        if (":" in line or ">" in line or "--" in line or "：" in line) and index >= resume:
            quotation = _quotation_at(lines, index, resume)
            if quotation:
                runs.append(range(resume, quotation.start))
                resume = quotation.stop
                if resume == len(lines):
                    break
    return [*filter(None, runs), range(resume, len(lines))]


def _quotation_at(lines: list[str], index: int, floor: int) -> range | None:
    """The quotation that this line shows to be there. It starts no higher than `floor`."""
    line = lines[index]
    if len(line) <= LONGEST_LINE and (banner := banner_at(lines, index)):
        return _opened_by(lines, banner, floor)
    if _QUOTED.match(line) and not (index > floor and _ends_in_open_address(lines[index - 1])):
        end = _end_of_marked(lines, index)
        return None if end == index + 1 and _ONLY_LOOKS_QUOTED.match(line) else range(index, end)
    if block := header_block_at(lines, index, floor):
        return _opened_by(lines, block, floor)
    if attribution := attribution_at(lines, index, floor):
        if attribution.certain:
            return _opened_by(lines, attribution.lines, floor)
        if _is_marked(lines, text_start(lines, index + 1)):
            return attribution.lines
    return None


def _ends_in_open_address(line: str) -> bool:
    """Gmail may wrap an attribution just before the `>` that closes the address."""
    return "@" in line and line.rfind("<") > line.rfind(">")


def _opened_by(lines: list[str], opening: range, floor: int) -> range:
    """Only the opening if what follows is marked with `>`, since answers may lie in between."""
    start = opening.start
    above = text_end(lines, start) - 1
    if above >= floor and is_rule(lines[above]) and text_end(lines, above) <= floor:
        start = above
    following = text_start(lines, opening.stop)
    if _is_marked(lines, following):
        return range(start, following)
    for index in range(following, len(lines)):
        if "--" in lines[index] and _END_OF_FORWARD.fullmatch(lines[index]):
            return range(start, index + 1)
    return range(start, len(lines))


def _is_marked(lines: list[str], index: int) -> bool:
    return index < len(lines) and _QUOTED.match(lines[index]) is not None


def _end_of_marked(lines: list[str], index: int) -> int:
    while _is_marked(lines, index) or _is_spilled(lines, index):
        index += 1
    return index


def _is_spilled(lines: list[str], index: int) -> bool:
    """Whether this is the end of a quoted line, which a mail program wrapped and left unmarked."""
    if not _is_marked(lines, index + 1) or not (words := lines[index].split()):
        return False
    above = lines[index - 1].rstrip()
    return (
        len(above) + len(words[0]) >= _NARROWEST_WRAP
        and len(above) <= _NARROWEST_WRAP + 10
        and not above.endswith((".", "?", "!", ":"))
        and (not words[0][0].isupper() or above.endswith((",", ";")))
    )
