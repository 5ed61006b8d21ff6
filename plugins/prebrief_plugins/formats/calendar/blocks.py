"""Cuts a calendar into its events and zones.

icalendar reads a file whole or not at all, and remembers the zones of one file when it reads the
next. So it is given one line at a time, and a fault costs no more than the event that has it.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from icalendar.parser import Contentline

from prebrief.api import Unreadable
from prebrief_plugins.formats.encoding import decoded

_AFTER_NAME = re.compile(r"[^\w-]")
_QUOTE_AFTER_VALUE = re.compile(r'(:\d{8}T\d{6}Z?)"$')


class Property(NamedTuple):
    value: str
    parameters: dict[str, str]


@dataclass
class Block:
    """A component, as the lines that it was written in."""

    name: str
    lines: list[tuple[str, str]] = field(default_factory=list)
    """Each with the name of its property."""
    parts: list[Block] = field(default_factory=list)
    closed: bool = False

    def has(self, name: str) -> bool:
        return any(found == name for found, _ in self.lines)

    def all(self, name: str) -> list[Property]:
        """The properties of this name that have a value."""
        parsed = (_parsed(line) for found, line in self.lines if found == name)
        return [each for each in parsed if each.value]

    def text(self, name: str) -> str:
        return next((each.value for each in self.all(name)), "")

    def walk(self, name: str) -> list[Block]:
        return [part for part in self.parts if part.name == name]

    def written(self) -> Iterator[str]:
        yield f"BEGIN:{self.name}"
        yield from (line for _, line in self.lines)
        for part in self.parts:
            yield from part.written()
        yield f"END:{self.name}"

    def only(self, names: frozenset[str]) -> Block:
        """A copy with these properties and no parts."""
        kept = [(name, line) for name, line in self.lines if name in names]
        return Block(self.name, kept)


def calendars_in(data: bytes) -> list[Block]:
    # Lines are folded by bytes, so a fold may fall inside a character.
    calendars = calendars_of(decoded(re.sub(rb"\r{0,2}\n[ \t]", b"", data)))
    if not calendars:
        raise Unreadable("It is not a calendar.", "Export it again as iCalendar (.ics).")
    return calendars


def calendars_of(text: str) -> list[Block]:
    root = Block("VCALENDAR", closed=True)  # for events that stand outside any calendar
    stack = [root]
    for line in map(str.strip, re.sub(r"\n{1,2}[ \t]", "", text).split("\n")):
        name = _AFTER_NAME.split(line, maxsplit=1)[0].upper()
        if name not in ("BEGIN", "END"):
            stack[-1].lines.append((name, line))
            continue
        component = line.partition(":")[2].strip().upper()
        # The depth goes by the name, so that a missing END does not swallow what follows.
        depth = {"VCALENDAR": 1, "VEVENT": 2, "VTIMEZONE": 2, "VTODO": 2}.get(component, 3)
        if name == "BEGIN":
            del stack[depth:]
            stack[-1].parts.append(Block(component))
            stack.append(stack[-1].parts[-1])
        elif component in (names := [block.name for block in stack[1:]]):
            depth = names.index(component) + 1
            stack[depth].closed = True
            del stack[depth:]
    if len(stack) > 2:
        stack[1].parts.pop()  # the file ends in the middle of it
    return root.walk("VCALENDAR") + ([root] if root.walk("VEVENT") else [])


@lru_cache(maxsize=256)
def _parsed(line: str) -> Property:
    if line.count('"') == 2 and ":" not in line.partition('"')[0]:
        line = _QUOTE_AFTER_VALUE.sub(r'"\1', line)
    try:
        _, parameters, value = Contentline(line).parts()  # type: ignore[no-untyped-call]
    except ValueError:
        value = ""
    if not value:  # broken parameters, such as a quote that is never closed
        return Property(line.partition(":")[2].strip() if line[-1] != ":" else "", {})
    # A comma outside quotes makes a list, though names of people and zones have them.
    joined = {
        str(key): each if isinstance(each, str) else ", ".join(each)
        for key, each in parameters.items()
    }
    return Property(value.strip(), joined)
