"""Replaying messages in order, to see which matters they raise and which they settle."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta

from prebrief.briefing.names import bearers, called
from prebrief.briefing.obligations.asks import HINT, Ask
from prebrief.briefing.obligations.judging import Judge
from prebrief.briefing.obligations.messages import Message
from prebrief.briefing.obligations.settling import Distance, Hearing
from prebrief.model import Address, Kind
from prebrief.text.actions.exchange import Outcome, Party

MOST_FROM_A_MESSAGE = 4
CHAT_REPLY_WITHIN = timedelta(hours=20)
CHAT_MEMORY = timedelta(days=7)
"""For how long "any news?" or "done" in a one-to-one chat can mean an earlier request."""


@dataclass(eq=False)
class Matter:
    """A request with the promises and reminders that follow it, or a promise on its own."""

    asks: list[Ask]
    debtors: tuple[Address, ...]
    mentioned: Message
    """The last message that kept it alive."""
    put_off: Message | None = None
    heard_from: set[int | None] = field(default_factory=set)
    """Who has had their turn in its conversation since it was last mentioned."""

    @property
    def first(self) -> Ask:
        return self.asks[0]

    @property
    def creditor(self) -> int | None:
        return self.first.creditor.person if self.first.creditor else None

    @property
    def due(self) -> date | None:
        return next((ask.action.due for ask in reversed(self.asks) if ask.action.due), None)

    def falls_to(self, person: int | None) -> bool:
        return any(debtor.person == person for debtor in self.debtors)

    def is_within_earshot(self, message: Message) -> bool:
        """Whether the side that is not the owner's writes or reads `message`."""
        other = self.creditor if self.debtors[0].is_owner else self.debtors[0].person
        return (
            message.is_in_a_room
            or other in (None, message.author, *message.readers)
            or len(self.debtors) > 1
            or self.is_near(message)
        )

    def is_near(self, message: Message) -> bool:
        """Whether `message` is in a conversation where this was raised."""
        item = message.item
        if any(ask.item.thread == item.thread for ask in self.asks):
            return True
        if not item.room or item.parents or all(ask.item.room != item.room for ask in self.asks):
            return False
        if message.is_in_a_room:
            return message.author not in self.heard_from and self._is_fresh_at(message)
        return item.date - self.mentioned.item.date < CHAT_MEMORY

    def is_answered_by(self, message: Message) -> bool:
        """Whether a message nearby is its writer's reply to this."""
        item, creditor = message.item, self.first.creditor
        if item.kind is Kind.MAIL:
            return True
        if item.parents:
            raised = [self.mentioned.item, *(ask.item for ask in self.asks)]
            return any(each.source_id == item.parents[-1] for each in raised)
        is_apart = item.own_text.startswith("@") or item.thread != self.mentioned.item.thread
        if message.is_in_a_room and is_apart:
            return creditor is not None and bool(bearers(called(item.own_text), [creditor]))
        return message.author not in self.heard_from and self._is_fresh_at(message)

    def _is_fresh_at(self, message: Message) -> bool:
        return message.item.date - self.mentioned.item.date < CHAT_REPLY_WITHIN

    def mention(self, message: Message) -> None:
        self.mentioned = message
        self.heard_from.clear()


class Ledger:
    """The matters that are open after the messages heard so far."""

    def __init__(self, judge: Judge, dismissed: Mapping[tuple[int, int], datetime]) -> None:
        self.matters: list[Matter] = []
        self._judge = judge
        self._dismissed = dismissed
        self._last_speaker: dict[str, Message] = {}

    def hear(self, message: Message, asks: Iterable[Ask] = ()) -> None:
        if not message.is_said_by_a_person:
            return
        self._pass_the_turn(message)
        earlier = [
            each
            for each in self.matters
            if each.asks[-1].item.id < message.item.id and each.is_within_earshot(message)
        ]
        near = [matter for matter in earlier if matter.is_near(message)]
        outcomes = [(matter, self._outcome(matter, message, near)) for matter in earlier]
        for matter, outcome in outcomes:
            if outcome is Outcome.SETTLED:
                self.matters.remove(matter)
            elif outcome is Outcome.PUT_OFF:
                matter.put_off = message
                # Of several who were asked, the one who takes it up owes it.
                matter.debtors = tuple(x for x in matter.debtors if x.person == message.author)
                matter.mention(message)
            elif matter in near and _changes_the_subject(matter, message):
                matter.heard_from.update(each.person for each in matter.debtors)
        # "Use the side door" and "I can do forty" are the answer itself, and raise nothing.
        settles = any(outcome is Outcome.SETTLED for _, outcome in outcomes)
        is_an_answer = any(outcome is not Outcome.UNTOUCHED for _, outcome in outcomes)
        for ask in asks:
            if not (is_an_answer and (ask.is_bare or ask.is_a_fragment)) and not (
                settles and ask.is_an_offer
            ):
                self._enter(ask)

    def still_open(self) -> list[Matter]:
        return [each for each in self.matters if self._dismissal(each) is None]

    def _pass_the_turn(self, message: Message) -> None:
        """A turn is all that one person writes in a room before another does."""
        room = message.item.room
        previous = self._last_speaker.get(room)
        if room and previous and previous.author != message.author:
            for matter in self.matters:
                raised = matter.mentioned.item
                if raised.room == room and raised.id < previous.item.id:
                    matter.heard_from.add(previous.author)
        self._last_speaker[room] = message

    def _outcome(self, matter: Matter, message: Message, near: list[Matter]) -> Outcome:
        writer, nearby = _part_in(matter, message), matter in near
        if writer is None or (writer is Party.BYSTANDER and not nearby):
            return Outcome.UNTOUCHED
        is_reply = nearby and matter.is_answered_by(message)
        is_reply |= frozenset() < message.announced <= matter.first.sense
        others = [each for each in near if each is not matter]
        if writer is Party.CREDITOR:
            is_reply &= not any(_overtakes(each, matter) for each in others)
        elif writer is Party.BYSTANDER:
            is_reply &= message.item.kind is Kind.MAIL or bool(message.item.parents)
        distance = Distance.REPLY if is_reply else Distance.NEAR if nearby else Distance.FAR
        rivals = [each.first for each in others if _same_sides(each, matter)]
        return Hearing(matter.asks, rivals, message, writer, distance).outcome(self._judge)

    def _enter(self, ask: Ask) -> None:
        for matter in filter(lambda each: _continues(each, ask), reversed(self.matters)):
            dismissed = self._dismissal(matter)
            # A reminder that comes after `done` shows that it was not, and starts afresh.
            if not (dismissed and dismissed < ask.item.date):
                matter.asks.append(ask)
                matter.mention(ask.message)
                if ask.is_promise:
                    matter.debtors = ask.debtors
                return
        raised_here = sum(each.first.message is ask.message for each in self.matters)
        if raised_here < MOST_FROM_A_MESSAGE and ask.stands_alone:
            self.matters.append(Matter([ask], ask.debtors, ask.message))

    def _dismissal(self, matter: Matter) -> datetime | None:
        return next(filter(None, (self._dismissed.get(ask.mark_key) for ask in matter.asks)), None)


def _part_in(matter: Matter, message: Message) -> Party | None:
    """Who its writer is to the matter. None if it misses the other side, as a forward does."""
    to_all = message.is_in_a_room
    if message.author == matter.creditor:
        return Party.CREDITOR if to_all or any(map(matter.falls_to, message.readers)) else None
    reaches_the_creditor = to_all or matter.creditor in message.readers
    if matter.falls_to(message.author):
        return Party.DEBTOR if reaches_the_creditor or matter.creditor is None else None
    return Party.BYSTANDER if reaches_the_creditor and not matter.first.is_promise else None


def _changes_the_subject(matter: Matter, message: Message) -> bool:
    """Whether the next reply is to this instead: a bystander's question, or a new topic."""
    if message.author != matter.creditor:
        return message.is_in_a_room and not matter.falls_to(message.author) and bool(message.asks)
    return message.item.thread != matter.mentioned.item.thread and bool(message.words)


def _overtakes(other: Matter, matter: Matter) -> bool:
    """Whether what the creditor of `matter` says next is more likely about `other`."""
    ours, theirs = matter.asks[-1].item.id, other.first.item.id
    if other.falls_to(matter.creditor):
        return theirs >= ours
    return theirs > ours and _same_sides(other, matter)


def _same_sides(one: Matter, other: Matter) -> bool:
    return one.creditor == other.creditor and any(other.falls_to(x.person) for x in one.debtors)


def _adds_much(matter: Matter, ask: Ask) -> bool:
    """Whether most of what `ask` names is new, as "the hall's price" is after "the bus's price"."""
    named = {word for word in ask.words if ask.weights[word] > HINT}
    return 2 * len(named - matter.first.weights.keys()) >= len(named) > 0


def _continues(matter: Matter, ask: Ask) -> bool:
    """Whether `ask` is the same matter again: a promise to see to it, or a reminder of it."""
    if not any(matter.falls_to(debtor.person) for debtor in ask.debtors):
        return False
    if ask.creditor and matter.creditor is not None and ask.creditor.person != matter.creditor:
        return False
    if matter.asks[-1].message is ask.message:
        return ask.words <= matter.first.words or ask.carries_on(matter.asks[-1])
    if not (ask.is_promise or ask.is_reminder) and _adds_much(matter, ask):
        return False
    if not matter.is_near(ask.message):
        return any(each.is_named_by(ask.words, HINT * ask.is_reminder) for each in matter.asks)
    shared = ask.words & frozenset().union(*(each.words for each in matter.asks))
    if ask.is_promise:
        # In a room people speak of many things at once, so there it must be a reply.
        is_a_reply = not ask.message.is_in_a_room or bool(ask.item.parents)
        is_all_it_says = is_a_reply and len(ask.message.asks) == 1
        return matter.put_off is ask.message and (bool(shared) or is_all_it_says or ask.is_vague)
    if not ask.words:
        return ask.is_reminder or ask.item.thread == matter.mentioned.item.thread
    if ask.is_reminder:
        return bool(shared or ask.words & matter.first.context)
    return matter.first.is_named_by(ask.words)
