"""What the bot says, as data. Each chat renders it, so nobody's text is ever read as markup."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum

# Control characters end an XML stream or drive a terminal, and direction overrides disguise text.
_UNSAFE = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def printable(text: str) -> str:
    """`text` without the characters that a chat or a terminal would act on."""
    return _UNSAFE.sub("", text)


class Style(StrEnum):
    PLAIN = "plain"
    STRONG = "strong"
    MARKED = "marked"  # a search match or an action item
    FAINT = "faint"
    LINK = "link"  # the text is the address


@dataclass(frozen=True, slots=True)
class Span:
    """A run of text within one line. It is made safe here, so that no renderer can forget to."""

    text: str
    style: Style = Style.PLAIN

    def __post_init__(self) -> None:
        object.__setattr__(self, "text", printable(self.text.replace("\n", " ")))


def marked_spans(text: str, marks: Iterable[tuple[int, int]]) -> tuple[Span, ...]:
    """`text` with these stretches marked. They come in order."""
    spans, position = [], 0
    for start, end in marks:
        start = max(start, position)
        spans += [Span(text[position:start]), Span(text[start:end], Style.MARKED)]
        position = max(end, position)
    return tuple(span for span in (*spans, Span(text[position:])) if span.text)


class RefKind(StrEnum):
    ITEM = "item"
    ACTION = "action"
    MEETING = "meeting"
    ACTIVITY = "activity"


@dataclass(frozen=True, slots=True)
class Ref:
    """What a numbered line points at. It holds no text, and outlives re-analysis."""

    kind: RefKind
    key: int = 0
    """An item's key or an activity's id."""
    part: int = 0
    """Which of the item's actions, as the fingerprint of its quote."""
    meeting: str = ""
    """The key of the occurrence that it is, or that it was listed for."""


@dataclass(frozen=True, slots=True)
class Line:
    """A line with no spans is blank. One with a `ref` gets its number just before it is shown."""

    spans: tuple[Span, ...] = ()
    ref: Ref | None = None
    number: int | None = None

    @property
    def label(self) -> str:
        return "" if self.number is None else f"{self.number}. "


def line(*parts: str | Span, ref: Ref | None = None) -> Line:
    return Line(tuple(Span(part) if isinstance(part, str) else part for part in parts), ref)


def heading(text: str) -> Line:
    return line(Span(text, Style.STRONG))


@dataclass(frozen=True, slots=True)
class Reply:
    lines: tuple[Line, ...]
    rows: tuple[Mapping[str, object], ...] = ()
    """The same answer for programs: the shell prints these under `--json`."""
    overflow: tuple[Line, ...] | None = None
    """What to keep for `more`. None: a long reply is cut into pages where it must be."""
    about: int | None = None
    """The key of the item that its first lines quote, so that they go if the item does."""
    on_yes: str = ""
    """This reply asks a question: the command to run if the owner's next word is yes."""

    @classmethod
    def saying(cls, text: str) -> Reply:
        return cls(tuple(line(part) for part in text.split("\n")))

    def plain_text(self) -> str:
        return "\n".join(each.label + "".join(map(_plain, each.spans)) for each in self.lines)


def _plain(span: Span) -> str:
    return f"«{span.text}»" if span.style is Style.MARKED else span.text
