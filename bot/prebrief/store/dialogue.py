"""Where the talk stands on each channel: what `more` would show, and what `yes` would do."""

import json
from collections.abc import Iterable
from datetime import datetime, timedelta

from prebrief.replies import Line, Ref, RefKind, Span, Style
from prebrief.store.connection import Store
from prebrief.store.times import seconds

QUESTION_LASTS = timedelta(minutes=15)


def keep_unshown(store: Store, channel: str, lines: Iterable[Line], about: int | None) -> None:
    """`about` is the key of the item that lines with no ref of their own quote."""
    store.db.execute("DELETE FROM unshown WHERE channel = ?", (channel,))
    rows = []
    for line in lines:
        ref = line.ref and (line.ref.kind, line.ref.key, line.ref.part, line.ref.meeting)
        about = line.ref.key if line.ref else about
        spans = [(span.text, span.style) for span in line.spans]
        rows.append((channel, about, json.dumps([spans, ref])))
    store.db.executemany("INSERT INTO unshown VALUES (?, ?, ?)", rows)


def unshown(store: Store, channel: str) -> tuple[list[Line], int | None]:
    """The lines, and the key of the item that the first is about."""
    query = "SELECT item_key, line FROM unshown WHERE channel = ? ORDER BY rowid"
    rows = store.db.execute(query, (channel,)).fetchall()
    lines = [
        Line(
            tuple(Span(text, Style(style)) for text, style in spans),
            Ref(RefKind(ref[0]), *ref[1:]) if ref else None,
        )
        for spans, ref in (json.loads(line) for _, line in rows)
    ]
    return lines, rows[0][0] if rows else None


def ask(store: Store, channel: str, command: str, now: datetime) -> None:
    row = (channel, command, seconds(now))
    store.db.execute("INSERT OR REPLACE INTO questions VALUES (?, ?, ?)", row)


def take_question(store: Store, channel: str, now: datetime) -> str | None:
    """The command that waits for a yes. It waits for one message only."""
    query = "SELECT command, asked FROM questions WHERE channel = ?"
    if not (row := store.db.execute(query, (channel,)).fetchone()):
        return None
    with store.transaction():
        store.db.execute("DELETE FROM questions WHERE channel = ?", (channel,))
    return str(row[0]) if row[1] > seconds(now - QUESTION_LASTS) else None
