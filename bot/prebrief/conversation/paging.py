"""Fitting a reply to a phone screen: one page of it, numbered, with a hint of what to say next."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from prebrief.conversation.situation import Situation
from prebrief.replies import Line, RefKind, Reply, Span, Style, line
from prebrief.store import Store, dialogue, numbers

PAGE_ITEMS = 7
PAGE_CHARACTERS = 1100


def present(store: Store, reply: Reply, situation: Situation, *, whole: bool = False) -> Reply:
    """With `whole`, for where there is room, nothing is left for `more`."""
    page, rest = list(reply.lines), list(reply.overflow or ())
    if whole:
        page, rest = page + rest, []
    elif reply.overflow is None:
        cut = _page_length(page)
        page, rest = page[:cut], page[cut:]
    while page and not page[-1].spans:
        page.pop()
    refs = [each.ref for each in page if each.ref]
    is_list = bool(refs or rest) or reply.about is not None
    if not (is_list or reply.on_yes):
        return Reply(tuple(page), reply.rows)
    with store.transaction():
        given = numbers.assign(store, refs, situation.now)
        if is_list:
            about = refs[-1].key if refs else reply.about
            dialogue.keep_unshown(store, situation.channel, rest, about)
        if reply.on_yes:
            dialogue.ask(store, situation.channel, reply.on_yes, situation.now)
    return _numbered(reply, page, iter(given), more=bool(rest))


def preview(reply: Reply) -> Reply:
    """A reply that has its own page, as it would be shown first, with nothing recorded."""
    return _numbered(reply, reply.lines, count(1), more=bool(reply.overflow))


def _page_length(lines: Sequence[Line]) -> int:
    items = characters = 0
    for position, each in enumerate(lines):
        items += each.ref is not None
        characters += sum(len(span.text) for span in each.spans)
        if position and (items > PAGE_ITEMS or characters > PAGE_CHARACTERS):
            # A heading goes with what it heads.
            before = lines[position - 1]
            heads = not before.ref and [span.style for span in before.spans] == [Style.STRONG]
            return position - (heads and position > 1)
    return len(lines)


def _numbered(reply: Reply, page: Sequence[Line], given: Iterator[int], *, more: bool) -> Reply:
    lines = [replace(each, number=next(given)) if each.ref else each for each in page]
    hints = [] if reply.on_yes else _hints(lines) + ["more"] * more
    if hints:
        lines += [line(), line(Span(" · ".join(hints), Style.FAINT))]
    return Reply(tuple(lines), reply.rows)


def _hints(lines: Sequence[Line]) -> list[str]:
    first: dict[RefKind, int | None] = {}
    explainable = None
    for each in lines:
        if each.ref:
            first.setdefault(each.ref.kind, each.number)
            if each.ref.meeting and each.ref.kind is not RefKind.MEETING:
                explainable = each.number
    offers = {
        "prep": first.get(RefKind.MEETING),
        "activity": first.get(RefKind.ACTIVITY),
        "show": first.get(RefKind.ITEM) or first.get(RefKind.ACTION),
        "done": first.get(RefKind.ACTION),
        "why": explainable,
    }
    return [f"{word} {number}" for word, number in offers.items() if number]
