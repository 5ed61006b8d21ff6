"""Fetching the few messages that decide what is open, and replaying them."""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache

from prebrief.briefing.names import bearers, ways_to_call
from prebrief.briefing.obligations.addressing import Company, asks_in
from prebrief.briefing.obligations.asks import Ask
from prebrief.briefing.obligations.judging import Judge
from prebrief.briefing.obligations.ledger import Ledger, Matter
from prebrief.briefing.obligations.messages import Message, message_of
from prebrief.model import OWNER, Address, Kind
from prebrief.store import Store, analyses, items, obligations, people, related
from prebrief.store.times import first_id

SHELF_LIFE = timedelta(days=30)
MESSAGES_PER_ASK = 4
"""How many of the owner's messages are looked through for each one that may be taken up."""
EARLIER_IN_THREAD = 3
LATER_IN_THREAD = 20
ELSEWHERE = 10
WORDS_LOOKED_FOR = 6


@dataclass(frozen=True, slots=True)
class Scope:
    """Which messages may raise a matter."""

    as_of: datetime
    limit: int
    """The most messages that ask or promise. The newest are kept."""
    everything: bool = False
    """Also those that have lain untouched for longer than `SHELF_LIFE`."""
    people: Collection[int] | None = None
    """Only what passes between the owner and these."""
    also: Collection[int] = ()
    """Items to look at whoever is on them."""

    @property
    def since(self) -> datetime | None:
        return None if self.everything else self.as_of - SHELF_LIFE


def messages_in(store: Store, scope: Scope) -> list[int]:
    """The latest messages that may concern the owner, oldest first."""
    owner = people.owner(store)
    if not owner:
        return []
    since = scope.since

    def latest(query: str) -> list[int]:
        limit = scope.limit * MESSAGES_PER_ASK
        return related.latest(store, query, since=since, before=scope.as_of, limit=limit)

    with_owner = related.involving(owner)
    others = people.addresses_of(store, scope.people or ())
    found = []
    if scope.people is None or others:
        found += latest(f"{with_owner} AND {related.involving(others)}" if others else with_owner)
    chat = related.of_kind(Kind.CHAT)
    if related.latest(store, chat, since=since, before=scope.as_of, limit=1):
        # In a room nobody is a recipient: the owner speaks, is answered, or is named.
        said = obligations.in_rooms(store, latest(f"{chat} AND {related.written_by(owner)}"))
        names = sorted({name for each in owner for name in ways_to_call(each.address, each.name)})
        found += said + obligations.answering(store, said, before=scope.as_of)
        found += latest(f"{chat} AND {related.saying(names)}")
    found += [each for each in scope.also if since is None or each >= first_id(since)]
    return sorted(set(found))


def asking_messages(
    store: Store, scope: Scope, among: Sequence[int], snoozed: Iterable[int]
) -> list[int]:
    """The messages that may raise a matter. `snoozed` has the keys of items, however old."""
    asking = obligations.asking(store, among, scope.limit)
    # An older request lives on through a reply, a reminder, or a deadline that is still near.
    older = obligations.preceding(store, among[-scope.limit * 2 :], EARLIER_IN_THREAD)
    older += related.ids_of(store, snoozed)
    if since := scope.since:
        older += obligations.due_since(store, since.date(), before=since, limit=scope.limit)
    return asking + obligations.asking(store, set(older) - set(asking), scope.limit // 2)


class Correspondence:
    """The messages that have been read so far, as of one moment."""

    def __init__(self, store: Store, as_of: datetime) -> None:
        self._store = store
        self._as_of = as_of
        self.judge = Judge(store)
        self._messages: dict[int, Message] = {}
        self._asks: dict[Message, list[Ask]] = {}
        self._owner = people.owner(store)
        self._speakers = cache(lambda room: obligations.speakers(store, room, before=as_of))

    def read(self, ids: Iterable[int]) -> list[Message]:
        """These messages, oldest first."""
        wanted = sorted(set(ids))
        new = items.get(self._store, [each for each in wanted if each not in self._messages])
        actions = analyses.actions_of(self._store, new)
        read = analyses.thoroughly_read(self._store, actions)
        self._messages |= {x.id: message_of(x, tuple(actions[x.id]), x.id in read) for x in new}
        return [self._messages[each] for each in wanted if each in self._messages]

    def forget(self, ids: Iterable[int]) -> None:
        for item_id in ids:
            del self._messages[item_id]

    def open_matters(
        self, asking: Iterable[int], dismissed: Mapping[tuple[int, int], datetime]
    ) -> list[Matter]:
        """What these messages raise and their own conversations do not settle."""
        asks = {each: found for each in self.read(asking) if (found := self._asks_in(each))}
        ids = {message.item.id for message in asks}
        for message in asks:
            ids.update(
                obligations.following(
                    self._store, message.item, before=self._as_of, limit=LATER_IN_THREAD
                )
            )
        heard = [(message, _ties(message)) for message in self.read(ids)]
        matters = []
        # A ledger weighs each message against each matter, so strangers get ledgers of their own.
        for raising in _by_other_side(asks):
            ties = {tie for message in raising for tie in _ties(message, asks[message])}
            ledger = Ledger(self.judge, dismissed)
            for message, its_ties in heard:
                if not ties.isdisjoint(its_ties):
                    ledger.hear(message, asks[message] if message in raising else ())
            matters += ledger.still_open()
        return matters

    def survives_elsewhere(self, matter: Matter) -> bool:
        """Whether no message in any other conversation settles it either."""
        raised = [ask for ask in matter.asks if ask.message is matter.first.message]
        words = [word for ask in raised for word in ask.spellings()[:WORDS_LOOKED_FOR]]
        if not words:
            return True
        sides = [debtor.person for debtor in matter.debtors] + [matter.creditor]
        both = people.addresses_of(self._store, [each for each in sides if each is not None])
        query = f"{related.saying(words)} AND {related.written_by(both)}"
        if others := [each for each in both if not each.is_owner]:
            query += f" AND ({related.involving(others)} OR {related.of_kind(Kind.CHAT)})"
        later = related.earliest(
            self._store, query, after=matter.asks[-1].item.id, before=self._as_of, limit=ELSEWHERE
        )
        ledger = Ledger(self.judge, {})
        ledger.matters.append(matter)
        for message in self.read(later):
            if not matter.is_near(message):
                ledger.hear(message)
        return bool(ledger.matters)

    def _asks_in(self, message: Message) -> list[Ask]:
        if message not in self._asks:
            concerns_owner = message.is_in_a_room or OWNER in {message.author, *message.readers}
            self._asks[message] = (
                list(asks_in(message, self._company(message))) if concerns_owner else []
            )
        return self._asks[message]

    def _company(self, message: Message) -> Company:
        item = message.item
        present: Sequence[Address] = item.to + item.cc
        if message.is_in_a_room:
            present = self._speakers(item.room)
        if message.is_in_a_room or any(each.is_owner for each in present):
            present = [*present, *self._owner]
        needs_parent = message.is_in_a_room or len(item.to) > 1
        parent = items.parent_of(self._store, item) if needs_parent else None
        return Company(present, parent.sender if parent else None, self._contact_named)

    def _contact_named(self, name: str) -> list[Address]:
        found = bearers([name], obligations.contacts_named(self._store, name))
        return found if len(found) == 1 else []


def _other_side(asks: Iterable[Ask]) -> set[Hashable]:
    parties = (each for ask in asks for each in (*ask.debtors, ask.creditor))
    return {each.person for each in parties if each and not each.is_owner}


def _ties(message: Message, asks: Sequence[Ask] = ()) -> set[Hashable]:
    """What connects a message, or what it asks, to others: a thread, any room, a person."""
    people = _other_side(asks) if asks else {message.author, *message.readers}
    in_a_room = message.is_in_a_room or bool(asks)
    return {("thread", message.item.thread), *people, *["room"] * in_a_room}


def _by_other_side(asks: Mapping[Message, Sequence[Ask]]) -> list[set[Message]]:
    """The asking messages, in groups that share no person but the owner, and no room."""
    groups: list[tuple[set[Hashable], set[Message]]] = []
    for message, found in asks.items():
        sides, members = _other_side(found) | ({message.item.room} - {""}), {message}
        for group in [each for each in groups if not sides.isdisjoint(each[0])]:
            groups.remove(group)
            sides |= group[0]
            members |= group[1]
        groups.append((sides, members))
    return [members for _, members in groups]
