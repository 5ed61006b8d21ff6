"""Mail, chat, documents and notes, and what is open in them."""

from collections.abc import Callable
from datetime import timedelta
from typing import TYPE_CHECKING

from prebrief import wording
from prebrief.conversation.views import View
from prebrief.errors import UsageError
from prebrief.fingerprints import quote_fingerprint
from prebrief.json_rows import JsonRow, item_row
from prebrief.model import Action, Kind, Origin, StoredItem, Term
from prebrief.replies import Line, Ref, RefKind, Span, line
from prebrief.search import Results, search
from prebrief.store import analyses, items

if TYPE_CHECKING:
    from prebrief.briefing import OpenItem

THREAD_ITEMS = 200
_SOURCES = {Kind.DOCUMENT: "Document", Kind.EVENT: "Event", Kind.NOTE: "Your note"}


class Items(View):
    def search(self, query: str, limit: int) -> Results:
        return search(self._store, query, self._now, limit)

    def at(self, ref: Ref) -> StoredItem:
        if ref.kind not in (RefKind.ITEM, RefKind.ACTION):
            raise UsageError(f"That number is for a whole {ref.kind}.", "Give a message's number.")
        if item := items.by_key(self._store, ref.key):
            return item
        if self._store.conceals:
            raise UsageError("That item is gone, or may be shown only over an encrypted chat.")
        raise UsageError("That item has since been deleted.")

    def thread(self, item: StoredItem) -> list[StoredItem]:
        """The item among its neighbours, oldest first."""
        horizon = item.date + timedelta(days=366)
        found = items.in_thread(self._store, item.thread, before=horizon, limit=THREAD_ITEMS)
        return found if item in found else [item, *found]

    def quoted(self, item: StoredItem) -> str:
        """What it holds besides its own text: quotations, forwards and signature."""
        return items.rest_of(self._store, item.id)

    def terms(self, item: StoredItem) -> list[Term]:
        return analyses.terms_of(self._store, [item.id]).get(item.id, [])

    def actions(self, item: StoredItem) -> list[Action]:
        if item.id in analyses.thoroughly_read(self._store, [item.id]):
            return analyses.actions_of(self._store, [item])[item.id]
        from prebrief.pipeline.tagging import actions_in

        return actions_in([item.passage(self._zone)], [True])[0]

    def quotation(self, ref: Ref) -> str:
        """The words that a numbered line stands for, cut short."""
        item = self.at(ref)
        actions = self.actions(item) if ref.part else []
        quotes = (each.quote for each in actions if quote_fingerprint(each.quote) == ref.part)
        return f'"{wording.clipped(next(quotes, item.subject or item.own_text), 100)}"'

    def open(
        self,
        wanted: Callable[[OpenItem], bool] = bool,
        *,
        everything: bool = False,
        person: int | None = None,
    ) -> list[OpenItem]:
        """What the owner owes and waits on. `everything` includes what has gone quiet."""
        from prebrief.briefing import open_items

        now, zone = self._now, self._zone
        return open_items(
            self._store, now=now, zone=zone, everything=everything, person=person, wanted=wanted
        )

    def open_line(self, open_item: OpenItem) -> Line:
        from prebrief.briefing import open_line

        return open_line(open_item, self._now, self._zone)

    def byline(self, item: StoredItem) -> str:
        """Such as "Priya, mail, Tue"."""
        day = wording.day(item.date.astimezone(self._zone).date(), self._now.date())
        if item.kind in _SOURCES or not item.sender:
            return f"{_SOURCES.get(item.kind, item.kind.capitalize())}, {day}"
        name = wording.short_name(item.sender)
        if item.origin in (Origin.BULK, Origin.AUTOMATIC):
            name = wording.clipped(item.sender.name or item.sender.address, 30)
        return f"{name}, {item.kind}, {day}"

    def line(self, item: StoredItem, *said: str | Span) -> Line:
        """A numbered line for the item, with these words or else its subject."""
        said = said or (wording.clipped(item.subject or item.own_text, 80),)
        return line(f"{self.byline(item)}: ", *said, ref=Ref(RefKind.ITEM, item.key))

    def row(self, item: StoredItem) -> JsonRow:
        return item_row(item, self._zone)
