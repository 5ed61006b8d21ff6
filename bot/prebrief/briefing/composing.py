"""The lines of a brief."""

from datetime import datetime, tzinfo

from prebrief.briefing import wording
from prebrief.briefing.obligations import OpenItem
from prebrief.briefing.ranking import Related
from prebrief.replies import Line, Ref, RefKind, line


def open_line(open_item: OpenItem, now: datetime, zone: tzinfo) -> Line:
    item, today = open_item.item, now.astimezone(zone).date()
    who = wording.short_name(item.sender or open_item.debtor)
    when = wording.day(item.date.astimezone(zone).date(), today)
    due = f" ({wording.deadline(open_item.due, today)})" if open_item.due else ""
    quote = wording.clipped(open_item.action.quote, 140)
    return line(f'{who}, {item.kind}, {when}: "{quote}"{due}', ref=open_item.ref)


def background_line(related: Related, now: datetime, zone: tzinfo) -> Line:
    item = related.item
    when = wording.day(item.date.astimezone(zone).date(), now.astimezone(zone).date())
    text = wording.clipped(item.subject or item.own_text, 80)
    return line(f"{item.kind}, {when}: {text}", ref=Ref(RefKind.ITEM, item.key))
