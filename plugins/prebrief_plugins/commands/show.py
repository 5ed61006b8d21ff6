import re
from collections.abc import Iterator

from prebrief.api import (
    Action,
    ActionClass,
    Address,
    Line,
    RefKind,
    Reply,
    Span,
    StoredItem,
    Style,
    heading,
    line,
    marked_spans,
)
from prebrief.api.commands import Context, Example, clipped, command, full_name
from prebrief_plugins.commands.activities import activity_reply

SHOWN_CHARACTERS = 20_000
NEIGHBOURS = 3
NAMES = 5
BARELY_ANY_TEXT = 200
# A line ends at a break that its writer made: not one that wraps a long line.
_LINE = re.compile(
    r"(?:[^\n]{60,80}\n(?=[^\W\d_])){0,8}(?:[^\n]{1,500}(?=\s|$)|[^\n]{1,500})\n{0,2}"
)


@command(
    "N",
    Example("show 1", shows="«Can you send the revised pricing", after=("prep",)),
    Example("show 999", shows="Nothing has the number 999", in_help=False),
    Example("show", shows="Which one?", in_help=False),
)
def show(context: Context, words: str) -> Reply:
    """Read an item in its thread, with its requests and promises marked."""
    ref = context.ref(words)
    if ref.kind is RefKind.MEETING:
        return context.meetings.reply_for(context.meetings.brief(context.meetings.at(ref)))
    if ref.kind is RefKind.ACTIVITY:
        return activity_reply(context, context.activities.at(ref))
    item = context.items.at(ref)
    if ref.meeting:
        context.changes.opened(ref)
    lines = [*_head(context, item), line(), *_body(context, item), *_thread(context, item)]
    row = context.items.row(item) | {"own_text": item.own_text, "link": item.link or None}
    return Reply(tuple(lines), (row,), about=item.key)


def _head(context: Context, item: StoredItem) -> Iterator[Line]:
    yield heading(
        clipped(item.subject or (f"Chat: {item.room}" if item.room else "No subject"), 150)
    )
    when = item.date.astimezone(context.zone)
    people = _names(item.people[:1] if item.sender else ())
    people += f" to {_names(item.to)}" if item.to else ""
    people += f", cc {_names(item.cc)}" if item.cc else ""
    yield line(
        " · ".join(filter(None, [people.strip(), f"{when:%a} {when.day} {when:%b %Y, %H:%M}"]))
    )
    if item.attachments:
        yield line("Attached: " + clipped(", ".join(item.attachments), 200))
    if item.link:
        yield line(Span(item.link, Style.LINK))


def _names(addresses: tuple[Address, ...]) -> str:
    names = ["you" if each.is_owner else full_name(each) for each in addresses[:NAMES]]
    others = len(addresses) - NAMES
    return ", ".join(names) + (f" and {others} more" if others > 0 else "")


def _body(context: Context, item: StoredItem) -> Iterator[Line]:
    actions = [
        x for x in context.items.actions(item) if x.kind is not ActionClass.INFORMATION_DELIVERY
    ]
    yield from _lines(item.own_text, actions)
    # A bare forward is all quotation.
    quoted = context.items.quoted(item)
    if len(item.own_text) < BARELY_ANY_TEXT < len(quoted) and context.items.thread(item)[0] == item:
        yield line()
        yield from _lines(quoted, [])


def _lines(text: str, actions: list[Action]) -> Iterator[Line]:
    for found in _LINE.finditer(text, 0, SHOWN_CHARACTERS):
        start, words = found.start(), found[0].rstrip()
        marks = [(x.start - start, x.end - start) for x in actions if x.end > start]
        yield Line(marked_spans(words, marks))
        if found[0].endswith("\n\n"):
            yield line()
    if len(text) > SHOWN_CHARACTERS:
        yield line(Span("The rest is in the original.", Style.FAINT))


def _thread(context: Context, item: StoredItem) -> Iterator[Line]:
    thread = context.items.thread(item)
    at = thread.index(item)
    sides = {"Before": thread[max(at - NEIGHBOURS, 0) : at], "After": thread[at + 1 :][:NEIGHBOURS]}
    for side, neighbours in sides.items():
        if neighbours:
            yield from (line(), heading(f"{side} it in the thread"))
        for each in neighbours:
            yield context.items.line(each, clipped(each.own_text or each.subject, 80))
