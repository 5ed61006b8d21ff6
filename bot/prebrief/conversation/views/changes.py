"""All that a command can change. Each change is on disk by the time that its method returns."""

import secrets
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, astuple
from datetime import datetime, tzinfo
from typing import Any, NamedTuple

from prebrief.conversation.views import View
from prebrief.errors import UsageError
from prebrief.model import Item, Kind, Occurrence, Party, StoredItem
from prebrief.replies import Ref, RefKind
from prebrief.store import (
    Store,
    activities,
    filing,
    forgetting,
    items,
    marks,
    people,
    places,
    sources,
    undoable,
)
from prebrief.store.activities import Activity, Correction
from prebrief.store.forgetting import Forgetting
from prebrief.store.marks import MarkKind, Mute, MuteKind
from prebrief.store.rows import row_for


class Undone(NamedTuple):
    command: str
    refs: list[Ref]
    """The lines that it was about."""


class Changes(View):
    def __init__(self, store: Store, now: datetime, zone: tzinfo, encrypted: bool) -> None:
        super().__init__(store, now, zone)
        self._encrypted = encrypted

    @contextmanager
    def _undoable(self, command: str, refs: Sequence[Ref] = ()) -> Iterator[dict[str, Any]]:
        """One transaction. Within it, fill in what `undo` will need."""
        change: dict[str, Any] = {"command": command, "refs": [astuple(ref) for ref in refs]}
        with self._store.concealing(False), self._store.transaction():
            yield change
            undoable.push(self._store, change)

    def mark(self, command: str, kinds: dict[Ref, MarkKind], until: datetime | None = None) -> None:
        with self._undoable(command, list(kinds)) as change:
            change["marks"] = [
                marks.add(self._store, kind, ref, self._now, until) for ref, kind in kinds.items()
            ]
        self._relearn(set(kinds.values()))

    def opened(self, ref: Ref) -> None:
        """The owner chose to read this item of a brief, so it was worth listing."""
        with self._store.transaction():
            marks.add(self._store, MarkKind.OPENED, ref, self._now)
        self._relearn([MarkKind.OPENED])

    def mutes(self) -> list[Mute]:
        return marks.mutes(self._store, self._now)

    def set_mute(self, command: str, mute: Mute, *, muted: bool) -> None:
        with self._undoable(command) as change:
            same = (x for x in self.mutes() if (x.kind, x.target) == (mute.kind, mute.target))
            before = next(same, None)
            until = before.until.isoformat() if before and before.until else None
            change["mute"] = [mute.kind, mute.target, before is not None, until]
            self._apply_mute(mute, muted)

    def _apply_mute(self, mute: Mute, muted: bool) -> None:
        if muted:
            marks.mute(self._store, mute.kind, mute.target, mute.until)
        else:
            marks.unmute(self._store, mute.kind, mute.target)

    def note(self, text: str, meeting: Occurrence, guests: Sequence[Party]) -> None:
        identity = secrets.token_hex(8)
        owner = next((Party(each.address) for each in people.owner(self._store)), None)
        note = Item(
            kind=Kind.NOTE,
            identity=identity,
            source_id=identity,
            date=self._now,
            subject=meeting.title,
            sender=owner,
            to=tuple(guests),
            room=meeting.uid,
            parents=(meeting.key,),
            encrypted=self._encrypted,
        )
        row = row_for(note, text)
        with self._undoable("note") as change:
            filing.put(self._store, [row])
            change["note"] = row.key

    def rename(self, activity: Activity, name: str) -> None:
        with self._undoable("rename", [Ref(RefKind.ACTIVITY, activity.id)]) as change:
            change["correction"] = asdict(activities.rename(self._store, activity.id, name))

    def merge(self, activity: Activity, into: Activity) -> None:
        refs = [Ref(RefKind.ACTIVITY, each.id) for each in (activity, into)]
        with self._undoable("merge", refs) as change:
            change["correction"] = asdict(activities.merge(self._store, activity.id, into.id))

    def move(self, moved: Sequence[StoredItem], into: Activity | None) -> None:
        """With None, into a new activity."""
        with self._undoable("move", [Ref(RefKind.ITEM, each.key) for each in moved]) as change:
            ids = [each.id for each in moved]
            change["correction"] = asdict(
                activities.move(self._store, ids, into.id if into else None)
            )

    def undo(self) -> Undone:
        with self._store.concealing(False), self._store.transaction():
            change = undoable.pop(self._store)
            if change is None:
                raise UsageError("There is nothing to undo.")
            unmarked = marks.remove(self._store, change.get("marks", []))
            if "mute" in change:
                kind, target, muted, until = change["mute"]
                until = until and datetime.fromisoformat(until)
                self._apply_mute(Mute(MuteKind(kind), target, until), muted)
            if "note" in change and (note := items.by_key(self._store, change["note"])):
                filing.delete(self._store, [note.id])
            if "correction" in change:
                activities.undo(self._store, Correction(**change["correction"]))
        if unmarked:
            self._relearn(unmarked)
        refs = [Ref(RefKind(kind), *rest) for kind, *rest in change["refs"]]
        return Undone(change["command"], refs)

    def would_forget(self, what: Forgetting) -> int:
        with self._store.concealing(False):
            return len(forgetting.doomed(self._store, what))

    def forget(self, what: Forgetting) -> int:
        """This cannot be undone. Gives the number of items that went."""
        with self._store.concealing(False):
            count = forgetting.forget(self._store, what)
        self._relearn(list(MarkKind))
        return count

    def unlearn(self) -> None:
        """Go back to the shipped models. What was marked stays so, but teaches no more."""
        from prebrief.briefing import learning

        learning.reset(self._store)

    def accept_empty(self, name: str) -> int:
        """Let the items of a source that came back empty go, and say how many it held."""
        with self._store.concealing(False), self._store.transaction():
            source = sources.id_of(self._store, name)
            held = places.held_by(self._store, source)
            places.remove(self._store, source, list(places.known(self._store, source)))
            sources.succeeded(self._store, source, self._now)
        return held

    def _relearn(self, kinds: Collection[MarkKind]) -> None:
        from prebrief.briefing import learning

        learning.relearn(self._store, self._zone, kinds)
