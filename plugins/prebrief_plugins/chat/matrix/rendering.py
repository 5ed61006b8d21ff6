"""A reply as the content of Matrix messages. Every character of its text is escaped."""

import json
from collections.abc import Iterator
from dataclasses import replace
from html import escape

from prebrief.api import Line, Reply, Span, Style
from prebrief_plugins.matrix.values import Json

MESSAGE_BYTES = 40_000
"""Encryption makes a message a third larger, and a server takes no event above 65,536 bytes."""

_MARKUP = {
    Style.STRONG: "<strong>{0}</strong>",
    Style.MARKED: "<strong><u>{0}</u></strong>",
    Style.FAINT: '<span data-mx-color="#808080">{0}</span>',
    Style.LINK: '<a href="{0}">{0}</a>',
}


def render(reply: Reply) -> list[Json]:
    """One message, or several if it is too long for one."""
    return list(_messages(reply.lines))


def _messages(lines: tuple[Line, ...]) -> Iterator[Json]:
    content = {
        # Not m.notice, which does not notify.
        "msgtype": "m.text",
        "body": Reply(lines).plain_text(),
        "format": "org.matrix.custom.html",
        "formatted_body": "<br>".join(
            line.label + "".join(map(_html, line.spans)) for line in lines
        ),
        # Without this, "@room" or a name in a quotation would ping.
        "m.mentions": {},
    }
    if len(json.dumps(content)) <= MESSAGE_BYTES:
        yield content
        return
    if len(lines) == 1:
        lines = _halves(lines[0])
    yield from _messages(lines[: len(lines) // 2])
    yield from _messages(lines[len(lines) // 2 :])


def _halves(line: Line) -> tuple[Line, Line]:
    spans = line.spans
    if len(spans) == 1:
        text, style = spans[0].text, spans[0].style
        spans = (Span(text[: len(text) // 2], style), Span(text[len(text) // 2 :], style))
    return replace(line, spans=spans[: len(spans) // 2]), Line(spans[len(spans) // 2 :])


def _html(span: Span) -> str:
    if span.style is Style.LINK and not span.text.startswith(("https://", "http://")):
        return escape(span.text)
    return _MARKUP.get(span.style, "{0}").format(escape(span.text))
