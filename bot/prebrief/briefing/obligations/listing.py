"""The open matters that the owner should see, with the evidence for each."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta, tzinfo

from prebrief import wording
from prebrief.briefing.feedback import RequestFeedback
from prebrief.briefing.obligations.gathering import (
    SHELF_LIFE,
    Correspondence,
    Scope,
    asking_messages,
    messages_in,
)
from prebrief.briefing.obligations.ledger import Matter
from prebrief.briefing.silenced import Silenced
from prebrief.fingerprints import quote_fingerprint
from prebrief.model import Action, ActionClass, Address, StoredItem
from prebrief.replies import Ref, RefKind
from prebrief.store import Store, activities, analyses, items, marks, obligations
from prebrief.store.marks import MarkKind

MOST_ASKING_MESSAGES = 250
MOST_LOOKED_AHEAD = 1000
MOST_REREAD = 30
LONGEST_REREAD = 600
"""Characters. Oblique requests, which a skim misses, are lost in longer messages anyway."""
PASSING_LIFE = timedelta(days=2)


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
    mentions: tuple[StoredItem, ...]
    """`item`, and the promises and reminders that followed it."""
    others: tuple[Address, ...]
    """Everyone on the side that is not the owner's."""
    is_vague: bool
    """Whether the quotation, like "Can you send it?", needs what went before to be understood."""

    @property
    def mine(self) -> bool:
        return self.debtor.is_owner

    @property
    def is_promise(self) -> bool:
        return self.action.kind is ActionClass.COMMITMENT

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
    wanted: Callable[[OpenItem], bool] = bool,
) -> list[OpenItem]:
    """What the owner owes and waits on, the most pressing first.

    Each that is `wanted` costs a search of all other conversations, so ask for no more.
    """
    people = None if person is None else [person]
    # What was said in this very second counts too.
    scope = Scope(now + timedelta(seconds=1), MOST_ASKING_MESSAGES, everything, people)
    found = Survey(store, scope, zone).open_items(
        lambda each: (
            (person is None or any(other.person == person for other in each.others))
            and wanted(each)
        )
    )
    return [each for each in found if not (store.conceals and each.item.encrypted)]


def look_ahead(store: Store, now: datetime, zone: tzinfo, arrivals: int) -> None:
    """Do the full model's share of the next `todo` or brief now, while nobody is waiting."""
    # One person's items reach further back than `todo` does, so after many arrivals this does too.
    limit = min(max(arrivals, MOST_ASKING_MESSAGES), MOST_LOOKED_AHEAD)
    Survey(store, Scope(now, limit), zone).open_items(bool)


class Survey:
    """Works out what is open. It judges by encrypted messages even while they are concealed."""

    def __init__(self, store: Store, scope: Scope, zone: tzinfo) -> None:
        self._store = store
        self._scope = scope
        self._zone = zone
        self._today = scope.as_of.astimezone(zone).date()
        self._conceals = store.conceals
        self._silenced = Silenced.at(store, scope.as_of)
        self._feedback = RequestFeedback.load(store)
        said = marks.of_kinds(store, MarkKind.DONE, MarkKind.NOT_A_REQUEST, MarkKind.SNOOZED)
        self._dismissed = {(m.item_key, m.part): m.made for m in said if m.until is None}
        self._snoozed = {(m.item_key, m.part): m.until for m in said if m.until is not None}

    def open_items(self, wanted: Callable[[OpenItem], bool]) -> list[OpenItem]:
        """Those that are `wanted`, the most pressing first. Encrypted ones are among them."""
        with self._store.concealing(False):
            latest = messages_in(self._store, self._scope)
            skimmed = items.get(
                self._store, obligations.skimmed(self._store, latest[-MOST_REREAD:])
            )
            self._read_thoroughly([x for x in skimmed if len(x.own_text) <= LONGEST_REREAD])
            snoozed = (key for key, _ in self._snoozed)
            asking = asking_messages(self._store, self._scope, latest, snoozed)
            correspondence = Correspondence(self._store, self._scope.as_of)
            while True:
                found = list(self._candidates(correspondence, asking, wanted))
                reread = self._read_thoroughly([x for each in found for x in each.mentions])
                if not reread:
                    correspondence.judge.save()
                    return sorted(found, key=self._urgency)
                correspondence.forget(reread)

    def _candidates(
        self, correspondence: Correspondence, asking: list[int], wanted: Callable[[OpenItem], bool]
    ) -> Iterator[OpenItem]:
        matters = correspondence.open_matters(asking, self._dismissed)
        activity = activities.activity_of(self._store, [each.first.item.id for each in matters])
        for matter in matters:
            item = matter.first.item
            sender = item.sender.id if item.sender else None
            if (
                not self._silenced.covers(sender, item.room, activity.get(item.id))
                and (self._scope.everything or self._is_current(matter))
                and not self._feedback.rejects(matter.first.action.quote)
                and wanted(self._described(matter))
                and correspondence.survives_elsewhere(matter)
            ):
                yield self._described(matter)

    def _read_thoroughly(self, shown: list[StoredItem]) -> list[int]:
        """Old mail was only skimmed, and the full model may read it otherwise."""
        read = analyses.thoroughly_read(self._store, [item.id for item in shown])
        skimmed = {item.id: item.passage(self._zone) for item in shown if item.id not in read}
        if skimmed:
            from prebrief.text.actions.finder import find_actions

            actions = dict(
                zip(skimmed, find_actions(list(skimmed.values()), thorough=True), strict=True)
            )
            with self._store.transaction():
                analyses.save_actions(self._store, actions, thorough=True)
        return list(skimmed)

    def _woken(self, matter: Matter) -> datetime | None:
        return max(filter(None, (self._snoozed.get(x.mark_key) for x in matter.asks)), default=None)

    def _is_current(self, matter: Matter) -> bool:
        woken = self._woken(matter)
        if woken and woken > self._scope.as_of:
            return False
        last = max(filter(None, [matter.mentioned.item.date, woken])).astimezone(self._zone).date()
        life = PASSING_LIFE if all(ask.is_passing for ask in matter.asks) else SHELF_LIFE
        return self._today - max(last, matter.due or last) <= life

    def _described(self, matter: Matter) -> OpenItem:
        first = matter.first
        asks = [first, *(x for x in matter.asks[1:] if not (self._conceals and x.item.encrypted))]
        due = next((ask.action.due for ask in reversed(asks) if ask.action.due), None)
        debtor = next((each for each in matter.debtors if each.is_owner), matter.debtors[0])
        others = tuple(filter(None, [first.creditor])) if debtor.is_owner else matter.debtors
        mentions = {ask.item.id: ask.item for ask in asks}
        later = {ask.item: ask.is_promise for ask in asks if ask.item != first.item}
        evidence = [f"{self._did(first.item, 'promised' if first.is_promise else 'asked')}."]
        evidence.append(first.reason)
        evidence += [
            f"{self._did(item, 'took it on' if is_promise else 'asked again')}."
            for item, is_promise in later.items()
        ]
        put_off = matter.put_off and matter.put_off.item
        if put_off and put_off.id not in mentions and not (self._conceals and put_off.encrypted):
            evidence.append(f"{self._did(put_off, 'replied')}, but only put it off.")
        if due:
            evidence.append(f"The text gives a deadline: {due:%a} {due.day} {due:%b}.")
        evidence.append("No later message answers, delivers or withdraws it.")
        return OpenItem(
            *(first.item, first.action, debtor, first.creditor, due),
            *(tuple(evidence), tuple(mentions.values()), others, first.is_vague),
        )

    def _did(self, item: StoredItem, what: str) -> str:
        who = wording.short_name(item.sender) if item.sender else "Someone"
        when = wording.day(item.date.astimezone(self._zone).date(), self._today)
        return f"{who} {what} ({item.kind}, {when})"

    def _urgency(self, open_item: OpenItem) -> tuple[bool, int, int, int]:
        """What is due about now comes first, and then what was mentioned last."""
        days = abs((open_item.due - self._today).days) if open_item.due else wording.WEEK
        latest = open_item.mentions[-1].id
        return not open_item.mine, min(days, wording.WEEK), -latest, open_item.action.start
