"""HTML as the plain text that a reader would see."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from selectolax.lexbor import LexborNode

_UNSEEN = frozenset({"head", "title", "script", "style", "template", "svg", "-comment"})
_PARAGRAPHS = frozenset({"p", "h1", "h2", "h3", "h4", "h5", "h6", "table", "ul", "ol", "pre"})
_BLOCKS = _PARAGRAPHS | {"div", "tr", "li", "dt", "dd", "blockquote", "hr", "section", "article"}
_SPACE = re.compile(r"[ \t\r\n\f]+")


def html_text(markup: str) -> str:
    """The text of a page or mail. Lines in a quoted block start with `> `."""
    from selectolax.lexbor import LexborHTMLParser

    lines: list[str] = []
    pieces: list[str] = []
    depth = 0
    root = LexborHTMLParser(markup).body
    stack: list[tuple[LexborNode, bool]] = [(root, False)] if root else []
    while stack:
        node, leaving = stack.pop()
        tag = node.tag
        if tag == "-text":
            pieces.append(_SPACE.sub(" ", node.text_content or ""))
            continue
        if tag in _BLOCKS or tag == "br":
            line = "".join(pieces).strip()
            pieces.clear()
            if line or tag == "br":
                lines.append("> " * min(depth, 8) + line)
            if leaving and tag in _PARAGRAPHS:
                lines.append("")
        if tag == "blockquote":
            depth += -1 if leaving else 1
        if not leaving and tag not in _UNSEEN and tag != "br":
            stack.append((node, True))
            stack.extend((child, False) for child in reversed(list(node.iter(include_text=True))))
    return "\n".join([*lines, "".join(pieces)]).strip()
