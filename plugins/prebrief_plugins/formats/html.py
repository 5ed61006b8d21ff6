"""HTML as the plain text that a reader would see."""

import re
from typing import TYPE_CHECKING

from prebrief.api import Unreadable

if TYPE_CHECKING:
    from selectolax.lexbor import LexborNode

MAX_NESTING = 2000
"""The parser's time grows with the square of the depth."""
_MOST_QUOTE_MARKS = 8

_UNSEEN = frozenset({"title", "script", "style", "template", "svg", "select", "-comment"})
_PARAGRAPHS = frozenset({"p", "h1", "h2", "h3", "h4", "h5", "h6", "table", "ul", "ol", "pre"})
_BLOCKS = _PARAGRAPHS | {
    *("div", "tr", "li", "dt", "dd", "blockquote", "hr", "section", "article", "aside", "nav"),
    *("header", "footer", "main", "address", "caption", "figcaption", "center", "summary"),
}
_BLOCK_TAG = re.compile(r"<(/?)(?:div|blockquote|table|ul|ol|dl|section|center)\b", re.IGNORECASE)
_HIDDEN = re.compile(r"display: ?none", re.IGNORECASE)
_NO_MARGIN = re.compile(r"margin(?:-bottom)?: ?0(?:px|in|cm|pt)?(?:;|$)")
_INDENT_ONLY = re.compile(r"border: ?(?:medium )?none; ?padding: ?0(?:px)?(?:;|$)")
_SPACE = re.compile(r"[ \t\r\n\f]+")
_INVISIBLE = re.compile("[\u200b\ufeff\u034f\xad]")


def html_text(markup: str) -> str:
    """The text of a page or mail. Lines in a quoted block start with `> `.

    Raises `Unreadable` if blocks are nested more than `MAX_NESTING` deep.
    """
    from selectolax.lexbor import LexborHTMLParser

    _check_nesting(markup)
    page = _Page()
    body = LexborHTMLParser(markup).body
    # Not by recursion: a long thread nests deeper than Python's stack allows.
    pending: list[LexborNode | _Block] = [body] if body else []
    while pending:
        node = pending.pop()
        if isinstance(node, _Block):
            page.close(node)
        elif (tag := node.tag) == "-text":
            page.write(node.text_content or "")
        elif tag == "br":
            page.end_line(even_if_empty=True)
        elif tag not in _UNSEEN and not _is_hidden(attributes := node.attributes):
            if tag in _BLOCKS:
                pending.append(page.open(_Block(tag, attributes)))
            elif tag in ("td", "th"):
                page.write(" ")
            pending.extend(reversed(list(node.iter(include_text=True))))
    return page.text()


def _check_nesting(markup: str) -> None:
    if markup.count("<") <= MAX_NESTING:
        return
    depth = 0
    for closing in _BLOCK_TAG.findall(markup):
        depth = max(0, depth - 1) if closing else depth + 1
        if depth > MAX_NESTING:
            raise Unreadable(f"its HTML is nested more than {MAX_NESTING:,} deep.")


def _is_hidden(attributes: dict[str, str | None]) -> bool:
    return "hidden" in attributes or _HIDDEN.search(attributes.get("style") or "") is not None


class _Block:
    __slots__ = ("quoted", "spaced", "tag")

    def __init__(self, tag: str, attributes: dict[str, str | None]) -> None:
        classes, style = attributes.get("class") or "", attributes.get("style") or ""
        self.tag = tag
        # Gmail and Apple Mail also use a blockquote for their Indent button.
        self.quoted = tag == "blockquote" and not _INDENT_ONLY.search(style)
        # Outlook makes each line a paragraph, and takes the margins away.
        self.spaced = tag in _PARAGRAPHS and "Mso" not in classes and not _NO_MARGIN.search(style)


class _Page:
    def __init__(self) -> None:
        self._lines: list[str] = []
        self._pieces: list[str] = []
        self._bullet = ""
        self._quote_depth = 0
        self._preformatted = 0

    def write(self, text: str) -> None:
        if not self._preformatted:
            self._pieces.append(text)
            return
        *whole, last = text.split("\n")
        for line in whole:
            self._pieces.append(line)
            self.end_line(even_if_empty=True)
        self._pieces.append(last)

    def open(self, block: _Block) -> _Block:
        self._break(block)
        self._quote_depth += block.quoted
        self._preformatted += block.tag == "pre"
        if block.tag == "li":
            self._bullet = "- "
        elif block.tag == "hr":
            self._add("_" * 32)
        return block

    def close(self, block: _Block) -> None:
        self._break(block)
        self._quote_depth -= block.quoted
        self._preformatted -= block.tag == "pre"
        if block.tag == "li":
            self._bullet = ""

    def end_line(self, *, even_if_empty: bool = False) -> None:
        line = "".join(self._pieces)
        self._pieces.clear()
        if not self._preformatted:
            line = _SPACE.sub(" ", line).lstrip(" ")
        if line or even_if_empty:
            line = _INVISIBLE.sub("", line).replace("\xa0", " ")
            # With its space, this line marks a signature.
            self._add(line if line == "-- " else line.rstrip())

    def text(self) -> str:
        self.end_line()
        return "\n".join(self._lines).strip()

    def _break(self, block: _Block) -> None:
        if self._pieces:
            self.end_line()
        if block.spaced:
            self._add("")

    def _add(self, line: str) -> None:
        marks = "> " * min(self._quote_depth, _MOST_QUOTE_MARKS)
        if line:
            self._lines.append(marks + self._bullet + line)
            self._bullet = ""
        elif self._lines and self._lines[-1].strip("> "):
            self._lines.append(marks.rstrip())
