"""Cutting text into sentences, where a line break may be a wrap or a real end."""

import re
from collections.abc import Iterator

Span = tuple[int, int]

# Mail is wrapped at 65 to 80 columns. A line that had room for the next word was ended on purpose.
_NARROWEST_WRAP = 60
_WIDEST_WRAP = 100
_LONGEST_GREETING = 30

_BULLET = re.compile(r"[ \t]*+(?:[-*•·‣▪◦–+]|\(?\d{1,2}[.)]|\(?[a-z]\)|\[[ x]\])[ \t]++(?=\S)")
_STOP = re.compile(
    r"""[.?!。？！…](?<![.?!…].)[.?!…]*+["'”’)\]]*+(?:\s++|(?<=[。？！])|(?=[A-Z][a-z]++ ))"""
)
_ABBREVIATION = re.compile(
    r"(?<![\w'’])(?:[A-HJ-Z]|(?:[A-Za-z]\.)+[A-Za-z]|(?i:mrs?|ms|dr|prof|st|vs|cf|eg|ie|approx"
    r"|incl|excl|esp|attn|dept|fig|ext|tel|rev|sen|gov|messrs))\Z"
)
# These may also end a sentence, so the next word decides.
_FINAL_ABBREVIATION = re.compile(
    r"(?i)\b(?:[ap]\.m|etc|inc|corp|ltd|co|jr|sr|mon|tues?|wed|thu|thurs?|fri|sat|sun|jan|feb|mar"
    r"|apr|jun|jul|aug|sept?|oct|nov|dec|min|hrs?|vol|sec|ref|nos?(?=\.\s*\d))\.\s*\d?\Z"
)
_OPENER = re.compile(
    r"(?:Please|Pls|Can|Could|Would|Will|Do|Does|Did|Is|Are|Let|Thanks?|The|This|That|There|We|You"
    r"|It|If|What|When|Where|Who|Why|How|Also|Here|Any|My|Our|Best|Regards|Cheers)\b"
)
_UNFINISHED = re.compile(
    r"\b(?:the|an|a|of|to|for|with|and|or|but|from|by|at|your|our|my|their|if|whether)\Z"
)


def sentences(text: str) -> Iterator[Span]:
    """The start and end of each sentence, heading, greeting and list item, less its bullet."""
    for start, end in _runs_of_wrapped_lines(text):
        for stop in _STOP.finditer(text, start, end):
            if stop.end() < end and _ends_sentence(text, stop):
                yield start, stop.start() + len(stop[0].rstrip())
                start = stop.end()
        yield start, end


def is_list_item(text: str, start: int) -> bool:
    """Whether the sentence that begins at `start` follows a bullet or a number."""
    window = max(0, start - 20)
    bullet = _BULLET.match(text, max(window, text.rfind("\n", window, start) + 1))
    return bullet is not None and bullet.end() == start


def _runs_of_wrapped_lines(text: str) -> Iterator[Span]:
    start = end = position = 0
    previous = ""
    wrapped = False
    for raw in text.split("\n"):
        line = raw.strip()
        if line:
            bullet = _BULLET.match(raw)
            first = position + len(raw) - len(raw.lstrip())
            wrapped = bool(previous) and not bullet and _is_wrap(previous, line, wrapped)
            if not wrapped:
                if end:
                    yield start, end
                start = position + bullet.end() if bullet else first
            end = first + len(line)
        previous = line
        position += len(raw) + 1
    if end:
        yield start, end


def _is_wrap(line: str, following: str, continues_a_wrap: bool) -> bool:
    width = len(line) + len(following.partition(" ")[0])
    if following[0].islower():
        if width >= _NARROWEST_WRAP or continues_a_wrap:
            return True
        if line[-1] == ",":
            return len(line) > _LONGEST_GREETING
    elif _OPENER.match(following) or (not line[-1].isalnum() and line[-1] not in ",.)'\"&"):
        return False
    elif width >= _NARROWEST_WRAP and len(line) <= _WIDEST_WRAP:
        is_signature = following.isalpha() and line[-1] != ","
        if not is_signature:
            return True
    return _UNFINISHED.search(line, max(0, len(line) - 8)) is not None


def _ends_sentence(text: str, stop: re.Match[str]) -> bool:
    mark, at, after = stop[0], stop.start(), stop.end()
    if not mark[-1].isspace() and mark[0] == "." and not text[max(0, at - 3) : at].islower():
        return False
    if mark[0] not in ".…":
        is_quotation = mark.rstrip()[-1] in "\"'”’)]"
        return not (is_quotation and text[after].islower())
    if mark.startswith(("..", "…")):
        return not text[after].islower()
    window = max(0, at - 8)
    if _FINAL_ABBREVIATION.search(text, window, after + text[after].isdigit()):
        return text.startswith(("I ", "I'", "I’"), after) or bool(_OPENER.match(text, after))
    return _ABBREVIATION.search(text, window, at) is None
