"""Which thread a new item belongs to. For mail, the order of arrival makes no difference."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from prebrief.model import Kind
from prebrief.store.connection import Store
from prebrief.store.rows import FORWARD, Row
from prebrief.store.times import IDS_PER_SECOND

SUBJECT_SPAN = 45 * 86_400 * IDS_PER_SECOND
SUBJECT_NEIGHBOURS = 6
PRIVATE_PAUSE = 30 * 60 * IDS_PER_SECOND
ROOM_PAUSE = 10 * 60 * IDS_PER_SECOND
ROOM_NEIGHBOURS = 20
SPEAKERS_IN_ONE_CONVERSATION = 3
_CALLED = re.compile(r"@?([^\s:,]{2,40})[:,]\s")


class Arrival(NamedTuple):
    id: int
    row: Row
    sender: int | None
    recipients: list[int]


class _Mail(NamedTuple):
    thread: int
    sender: int | None
    recipients: list[int]
    relation: str


def join(store: Store, new: Arrival) -> int:
    """The thread for `new`. Threads that it shows to be one are merged."""
    threads = set(_by_reference(store, new.row))
    if new.row.kind == Kind.MAIL and new.row.topic is not None:
        threads.update(_by_subject(store, new))
    elif new.row.kind == Kind.CHAT and not new.row.answers:
        threads.update(_by_conversation(store, new))
    thread = min(threads, default=new.id)
    for other in threads - {thread}:
        store.db.execute("UPDATE items SET thread = ? WHERE thread = ?", (thread, other))
    return thread


def _by_reference(store: Store, row: Row) -> Iterator[int]:
    answering = "SELECT thread FROM answers CROSS JOIN items ON id = item WHERE answers.name = ?"
    yield from store.values(answering, row.name)
    for name in row.answers:
        named = store.values("SELECT thread FROM items WHERE name = ? LIMIT 1", name)
        yield from named or store.values(f"{answering} LIMIT 1", name)


def _by_subject(store: Store, new: Arrival) -> Iterator[int]:
    """For replies that carry no references: the nearest mail with that subject and those people."""
    mail = _Mail(0, new.sender, new.recipients, new.row.relation)
    if mail.relation and not new.row.answers:
        earlier = _neighbours(store, new, new.id - SUBJECT_SPAN, new.id, "ORDER BY id DESC")
        yield from [each.thread for each in earlier if _follows(mail, each)][:1]
    for later in _neighbours(store, new, new.id, new.id + SUBJECT_SPAN, "ORDER BY id"):
        if later.relation and _follows(later, mail):
            yield later.thread
        elif not later.relation and later.sender == mail.sender:
            break  # The same subject has been started afresh, like next week's report.


def _neighbours(store: Store, new: Arrival, first: int, last: int, order: str) -> Iterator[_Mail]:
    for thread, sender, to, cc, relation in store.db.execute(
        "SELECT thread, sender, to_addresses, cc_addresses, iif(parents = '[]', relation, '')"
        f" FROM items WHERE topic = ? AND id BETWEEN ? AND ? {order} LIMIT {SUBJECT_NEIGHBOURS}",
        (new.row.topic, first, last),
    ):
        yield _Mail(thread, sender, json.loads(to) + json.loads(cc), relation)


def _follows(reply: _Mail, earlier: _Mail) -> bool:
    present = {earlier.sender, *earlier.recipients}
    if reply.relation == FORWARD and reply.sender in present:
        return True
    # The owner is on nearly every mail, so one shared person proves nothing.
    shared = present.intersection([reply.sender, *reply.recipients])
    return len(shared) > 1 or (earlier.sender in reply.recipients and reply.sender in present)


def _by_conversation(store: Store, new: Arrival) -> list[int]:
    """A chat message continues what was just said, unless the room is too busy to tell."""
    pause = PRIVATE_PAUSE if new.recipients else ROOM_PAUSE
    recent = store.db.execute(
        "SELECT thread, sender, byline FROM items CROSS JOIN texts ON item = id"
        " WHERE topic = ? AND id BETWEEN ? AND ? ORDER BY id DESC LIMIT ?",
        (new.row.topic, new.id - pause, new.id, ROOM_NEIGHBOURS),
    ).fetchall()
    if called := _CALLED.match(new.row.own):
        name = called[1].casefold()
        for thread, _, byline in recent:
            if name in re.split(r"[\s@:/]", byline.casefold()):
                return [thread]
    if len({sender for _, sender, _ in recent}) > SPEAKERS_IN_ONE_CONVERSATION:
        recent = [each for each in recent if each[1] == new.sender]
    return [thread for thread, _, _ in recent[:1]]
