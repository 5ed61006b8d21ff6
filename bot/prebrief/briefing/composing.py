"""The lines of a brief, fitted to a phone screen."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta, tzinfo
from itertools import groupby

from prebrief import wording
from prebrief.briefing.contents import MOST_ITEMS, Background, Contents
from prebrief.briefing.obligations import OpenItem
from prebrief.briefing.quoting import with_its_lead_up
from prebrief.model import Kind
from prebrief.replies import Line, Ref, RefKind, Span, Style, heading, line
from prebrief.store.sources import Health

MOST_CHARACTERS = 860
"""With the caller's line of hints, that makes about 900."""
NUMBER_WIDTH = 4
QUOTE_LENGTHS = (150, 110, 80)
"""Quotations are cut shorter until every open item fits."""
BACKGROUND_QUOTE_LENGTH = 120
TITLE_LENGTH = 70
LONGEST_LINK = 120
_SINGLE = (Kind.NOTE, Kind.DOCUMENT, Kind.EVENT)


@dataclass(frozen=True, slots=True)
class Page:
    lines: tuple[Line, ...]
    overflow: tuple[Line, ...]
    open_items: tuple[OpenItem, ...]
    """Those that `lines` show."""


def compose(
    contents: Contents, failing: Sequence[Health], now: datetime, lead: timedelta | None
) -> Page:
    """`now` is in the owner's zone."""
    top = [_headline(contents, now, lead), _particulars(contents, now)]
    bottom = _caveats(contents, failing, now)
    room = MOST_CHARACTERS - _length([*top, *bottom, line()])
    shown = contents.open_items[:MOST_ITEMS]
    for length in QUOTE_LENGTHS:
        entries = [
            ("You owe" if each.mine else "Waiting on", _open_line(each, now, length))
            for each in contents.open_items
        ]
        if _length(_sections(entries[: len(shown)])) <= room:
            break
    entries += [
        (
            "Your notes" if each.related.item.kind is Kind.NOTE else _news(contents, now),
            _background_line(each, now),
        )
        for each in contents.background
    ]
    key = contents.meeting.occurrence.key
    entries = [
        (title, replace(x, ref=x.ref and replace(x.ref, meeting=key))) for title, x in entries
    ]
    count = min(len(entries), MOST_ITEMS)
    while count > 1 and _length(_sections(entries[:count])) > room:
        count -= 1
    lines = [*top, *_sections(entries[:count]), *([line(), *bottom] if bottom else [])]
    return Page(tuple(lines), tuple(_sections(entries[count:])[1:]), tuple(shown[:count]))


def open_line(open_item: OpenItem, now: datetime, zone: tzinfo) -> Line:
    return _open_line(open_item, now.astimezone(zone), QUOTE_LENGTHS[0])


def _open_line(open_item: OpenItem, now: datetime, length: int) -> Line:
    item, today = open_item.item, now.date()
    said = item.date.astimezone(now.tzinfo).date()
    if open_item.mine:
        who = wording.short_name(item.sender or open_item.debtor)
        if open_item.is_promise and open_item.creditor:
            who += f" to {wording.short_name(open_item.creditor)}"
        source = f"{who}, {item.kind}, {wording.day(said, today)}"
    else:
        verb = "promised" if open_item.is_promise else "asked"
        source = f"{wording.short_name(open_item.debtor)}, {verb} {wording.days_ago(said, today)}"
    quote = with_its_lead_up(item, open_item.action, length) if open_item.is_vague else None
    parts = [Span(f'{source}: "{quote or wording.clipped(open_item.action.quote, length)}"')]
    if open_item.is_vague and not quote and (subject := wording.subject(item)):
        parts.append(Span(f" ({subject})", Style.FAINT))
    if open_item.due:
        style = Style.STRONG if open_item.due <= today else Style.PLAIN
        parts += [Span(" "), Span(f"({wording.deadline(open_item.due, today)})", style)]
    return line(*parts, ref=open_item.ref)


def _background_line(background: Background, now: datetime) -> Line:
    related, item = background.related, background.related.item
    when = wording.day(item.date.astimezone(now.tzinfo).date(), now.date())
    quote = background.quote and f'"{wording.clipped(background.quote, BACKGROUND_QUOTE_LENGTH)}"'
    if item.kind is Kind.DOCUMENT:
        text = f"{wording.subject(item)}, changed {when}"
    elif item.kind is Kind.EVENT:
        text = f"{wording.subject(item)}, meeting, {when}"
    elif item.kind is Kind.NOTE:
        text = f"{wording.subject(item)}, {when}: {quote}"
    else:
        who = wording.short_name(item.sender) if item.sender else "Someone"
        text = f"{who}, {item.kind}, {when}: {quote or wording.subject(item)}"
    writer = item.sender and item.kind not in _SINGLE and item.sender.person
    others = dict.fromkeys(wording.short_name(x) for x in related.people if x.person != writer)
    shared = [", ".join(related.terms[:2]), f"with {', '.join(list(others)[:2])}" if others else ""]
    note = f" ({'; '.join(filter(None, shared))})" if any(shared) else ""
    return line(text, Span(note, Style.FAINT), ref=Ref(RefKind.ITEM, item.key))


def _news(contents: Contents, now: datetime) -> str:
    if contents.previous is None:
        return "Background"
    return f"New since {wording.day(contents.previous.astimezone(now.tzinfo).date(), now.date())}"


def _headline(contents: Contents, now: datetime, lead: timedelta | None) -> Line:
    occurrence = contents.meeting.occurrence
    start = occurrence.start.astimezone(now.tzinfo)
    if occurrence.all_day:
        when = wording.day(start.date(), now.date())
    else:
        when = wording.starting(start, now, lead)
    owed = sum(each.mine for each in contents.open_items)
    awaited = len(contents.open_items) - owed
    counts = [f"you owe {owed}"] * bool(owed) + [f"waiting on {awaited}"] * bool(awaited)
    if not counts and contents.background:
        counts = [
            "nothing open",
            f"{len(contents.background)} {'new' if contents.previous else 'related'}",
        ]
    if not counts:
        nothing = "nothing new" if contents.previous else "nothing related"
        counts = ["some items are held back" if contents.held_back else nothing]
    title = wording.clipped(occurrence.title, TITLE_LENGTH) or "Meeting"
    return heading(f"{title} {when}: {', '.join(counts)}")


def _particulars(contents: Contents, now: datetime) -> Line:
    occurrence = contents.meeting.occurrence
    start, end = (each.astimezone(now.tzinfo) for each in (occurrence.start, occurrence.end))
    parts = ["All day" if occurrence.all_day else f"{start:%H:%M}-{end:%H:%M}"]
    parts.append(wording.listed(contents.meeting.coming()))
    if occurrence.link and len(occurrence.link) <= LONGEST_LINK:
        return line(" · ".join([*filter(None, parts), ""]), Span(occurrence.link, Style.LINK))
    return line(" · ".join(filter(None, [*parts, wording.clipped(occurrence.location, 40)])))


def _caveats(contents: Contents, failing: Sequence[Health], now: datetime) -> list[Line]:
    found = []
    if contents.held_back:
        found.append("Encrypted items are held back, because this chat is not encrypted.")
    if since := min(filter(None, (each.failing_since for each in failing)), default=None):
        local = since.astimezone(now.tzinfo)
        names = wording.clipped(", ".join(each.name for each in failing), 60)
        when = f"{wording.day(local.date(), now.date())} {local:%H:%M}"
        found.append(f"May be out of date: {names} failing since {when}. Say status.")
    return [line(Span(text, Style.FAINT)) for text in found]


def _sections(entries: Sequence[tuple[str, Line]]) -> list[Line]:
    lines = []
    for title, group in groupby(entries, key=lambda entry: entry[0]):
        lines += [line(), heading(title), *(each for _, each in group)]
    return lines


def _length(lines: Sequence[Line]) -> int:
    return sum(
        sum(len(span.text) for span in each.spans) + NUMBER_WIDTH * bool(each.ref) + 1
        for each in lines
    )
