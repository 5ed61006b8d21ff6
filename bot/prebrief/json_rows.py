"""How things look in JSON output."""

from datetime import tzinfo

from prebrief.model import Action, Occurrence, StoredItem

JsonRow = dict[str, object]


def item_row(item: StoredItem, zone: tzinfo) -> JsonRow:
    return {
        "source_id": item.source_id,
        "kind": item.kind.value,
        "date": item.date.astimezone(zone).isoformat(),
        "subject": item.subject,
        "from": item.sender.address if item.sender else None,
    }


def action_row(action: Action) -> JsonRow:
    return {
        "start": action.start,
        "end": action.end,
        "quote": action.quote,
        "class": action.kind.value,
        "due": action.due and action.due.isoformat(),
    }


def occurrence_row(occurrence: Occurrence) -> JsonRow:
    start, end = occurrence.start, occurrence.end
    return {
        "uid": occurrence.uid,
        "start": (start.date() if occurrence.all_day else start).isoformat(),
        "end": (end.date() if occurrence.all_day else end).isoformat(),
        "all_day": occurrence.all_day,
        "title": occurrence.title,
    }
