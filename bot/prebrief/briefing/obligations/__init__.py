"""Open items: who owes what to whom, and whether it has since been settled."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta, tzinfo

from prebrief.fingerprints import quote_fingerprint
from prebrief.model import Action, ActionClass, Address, StoredItem
from prebrief.replies import Ref, RefKind
from prebrief.store import Store, analyses, items, marks, obligations
from prebrief.store.marks import MarkKind


@dataclass(frozen=True, slots=True)
class OpenItem:
    item: StoredItem
    action: Action
    debtor: Address
    """Who owes it."""
    creditor: Address | None
    """To whom. None for a promise to a whole room."""
    due: date | None
    evidence: tuple[str, ...]
    """Why it is open, in short sentences."""

    @property
    def mine(self) -> bool:
        return self.debtor.is_owner

    @property
    def ref(self) -> Ref:
        return Ref(RefKind.ACTION, self.item.key, quote_fingerprint(self.action.quote))


def open_items(
    store: Store,
    *,
    now: datetime,
    zone: tzinfo,
    everything: bool = False,
    person: int | None = None,
) -> list[OpenItem]:
    """What the owner owes and waits on, the most pressing first."""
    since = now - timedelta(days=3650 if everything else 30)
    found = items.get(store, obligations.asking(store, since=since, before=now, limit=500))
    actions = analyses.actions_of(store, found)
    kinds = (MarkKind.DONE, MarkKind.NOT_A_REQUEST, MarkKind.SNOOZED)
    marked = {
        (mark.item_key, mark.part)
        for mark in marks.of_kinds(store, *kinds)
        if not mark.until or mark.until > now
    }
    listed = []
    for item in found:
        if not (item.sender and item.to):
            continue
        other = next((each for each in item.to if each.is_owner), item.to[0])
        thread = items.in_thread(store, item.thread, before=now, limit=50)
        for action in actions[item.id]:
            promise = action.kind is ActionClass.COMMITMENT
            debtor, creditor = (item.sender, other) if promise else (other, item.sender)
            if (
                action.kind is not ActionClass.INFORMATION_DELIVERY
                and debtor.is_owner != creditor.is_owner
                and person in (None, debtor.person, creditor.person)
                and (item.key, quote_fingerprint(action.quote)) not in marked
                and not any(each.id > item.id and each.sender == debtor for each in thread)
            ):
                listed.append(
                    OpenItem(item, action, debtor, creditor, action.due, ("No answer has come.",))
                )
    return listed
