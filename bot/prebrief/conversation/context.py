"""What a command is handed.

Most of what it offers is imported on first use, so that a shell command loads only what it needs.
"""

from dataclasses import dataclass
from datetime import datetime, tzinfo
from typing import TYPE_CHECKING

from prebrief import registry
from prebrief.conversation.command import Command
from prebrief.conversation.situation import Situation
from prebrief.errors import UsageError
from prebrief.replies import Ref, Reply
from prebrief.store import Store, dialogue, numbers

if TYPE_CHECKING:
    from prebrief.conversation.views.activities import Activities
    from prebrief.conversation.views.changes import Changes
    from prebrief.conversation.views.items import Items
    from prebrief.conversation.views.meetings import Meetings
    from prebrief.conversation.views.people import People
    from prebrief.conversation.views.status import Status

NUMBERS_AT_ONCE = 100


@dataclass(frozen=True, slots=True)
class Context:
    """On a channel that is not encrypted, nothing here shows what arrived encrypted."""

    _store: Store
    _situation: Situation
    sure: bool = False
    """The owner has said yes to this command's `Reply.on_yes`."""

    @property
    def now(self) -> datetime:
        """In the owner's zone."""
        return self._situation.now.astimezone(self.zone)

    @property
    def zone(self) -> tzinfo:
        return self._situation.zone

    @property
    def limit(self) -> int | None:
        """How many results the owner asked for, with `--limit` in the shell."""
        return self._situation.limit

    @property
    def items(self) -> Items:
        from prebrief.conversation.views.items import Items

        return Items(self._store, self.now, self.zone)

    @property
    def meetings(self) -> Meetings:
        from prebrief.conversation.views.meetings import Meetings

        return Meetings(self._store, self.now, self.zone)

    @property
    def people(self) -> People:
        from prebrief.conversation.views.people import People

        return People(self._store, self.now, self.zone)

    @property
    def activities(self) -> Activities:
        from prebrief.conversation.views.activities import Activities

        return Activities(self._store, self.now, self.zone)

    @property
    def changes(self) -> Changes:
        from prebrief.conversation.views.changes import Changes

        return Changes(self._store, self.now, self.zone, self._situation.encrypted)

    def status(self) -> Status:
        from prebrief.conversation.views.status import status_of

        return status_of(self._store)

    def commands(self) -> dict[str, Command]:
        group = registry.Group.COMMANDS
        return {name: registry.load(group, name) for name in registry.names(group)}

    def sparql(self, query: str) -> list[dict[str, str]]:
        from prebrief.graph import run_query

        return run_query(
            self._store.path, query, self.zone, conceal=self._store.conceals, now=self.now
        )

    def next_page(self) -> Reply | None:
        lines, about = dialogue.unshown(self._store, self._situation.channel)
        return Reply(tuple(lines), about=about or 0) if lines else None

    def refs(self, typed: str) -> dict[int, Ref]:
        """What the numbers in "1 3", "1, 3" or "1-3" point at."""
        wanted: list[int] = []
        for word in typed.replace(",", " ").split():
            first, _, last = word.strip("#.").partition("-")
            if word.lower() == "and":
                continue
            if not (first + last).isdecimal() or not first or len(word) > 12:
                raise UsageError(f'"{word}" is not a number.', "Give one from a list or a brief.")
            wanted += range(int(first), int(last or first) + 1)[:NUMBERS_AT_ONCE]
        if not wanted:
            raise UsageError("Which one?", "Add its number from a list or a brief.")
        return {number: self._ref(number) for number in wanted}

    def ref(self, typed: str) -> Ref:
        first, *others = self.refs(typed).values()
        if others:
            raise UsageError("That takes one number at a time.")
        return first

    def _ref(self, number: int) -> Ref:
        if ref := numbers.ref_of(self._store, number):
            return ref
        raise UsageError(
            f"Nothing has the number {number}.", "Get a list with todo, find or today."
        )
