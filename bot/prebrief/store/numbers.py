"""The numbers on listed lines. All channels share them, and one is reused only when long unseen."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from prebrief.replies import Ref, RefKind
from prebrief.store.connection import Store
from prebrief.store.times import seconds

HIGHEST = 999
OUT_OF_SIGHT_AFTER = timedelta(days=3)
OUT_OF_SIGHT_LINES = 50


def assign(store: Store, refs: Sequence[Ref], now: datetime) -> list[int]:
    """A number for each ref: the one it has, or else the lowest that is far out of sight."""
    turn = store.value("SELECT coalesce(max(turn), 0) FROM numbers")
    given = []
    for ref in refs:
        turn += 1
        number = _number_of(store, ref) or _free_number(store, turn, now)
        row = (number, ref.kind.value, ref.key, ref.part, ref.meeting, seconds(now), turn)
        store.db.execute("INSERT OR REPLACE INTO numbers VALUES (?, ?, ?, ?, ?, ?, ?)", row)
        given.append(number)
    return given


def _number_of(store: Store, ref: Ref) -> int | None:
    # An action is the same wherever it is listed. An item is not: `wrong` needs its meeting.
    number: int | None = store.value(
        "SELECT number FROM numbers WHERE kind = ?1 AND key = ?2 AND part = ?3"
        " AND (meeting = ?4 OR kind = 'action')",
        *(ref.kind.value, ref.key, ref.part, ref.meeting),
    )
    return number


def _free_number(store: Store, turn: int, now: datetime) -> int:
    unseen, highest = store.db.execute(
        "SELECT min(number) FILTER (WHERE shown < ? AND turn < ?), coalesce(max(number), 0)"
        " FROM numbers",
        (seconds(now - OUT_OF_SIGHT_AFTER), turn - OUT_OF_SIGHT_LINES),
    ).fetchone()
    if unseen or highest < HIGHEST:
        return int(unseen or highest + 1)
    return int(store.value("SELECT number FROM numbers ORDER BY turn LIMIT 1"))


def ref_of(store: Store, number: int) -> Ref | None:
    query = "SELECT kind, key, part, meeting FROM numbers WHERE number = ?"
    row = store.db.execute(query, (min(number, HIGHEST + 1),)).fetchone()
    return Ref(RefKind(row[0]), *row[1:]) if row else None
