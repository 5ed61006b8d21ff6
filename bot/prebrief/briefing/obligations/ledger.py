"""Replaying messages in order, to see which matters they raise and which they settle."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta

from prebrief.briefing.names import bearers, called
from prebrief.briefing.obligations import settling
from prebrief.briefing.obligations.asks import Ask
from prebrief.briefing.obligations.messages import Message
from prebrief.briefing.obligations.settling import Outcome
from prebrief.model import Address, Kind

MOST_FROM_A_MESSAGE = 4
CHAT_REPLY_WITHIN = timedelta(hours=24)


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

    def is_near(self, message: Message) -> bool:
        """Whether `message` is in a conversation where this was raised."""
        item = message.item
        return any(
            ask.item.thread == item.thread
            or (
                item.room != ""
                and item.room == ask.item.room
                and not item.parents
                and not (message.is_in_a_room and message.author in self.heard_from)
                and item.date - self.mentioned.item.date < CHAT_REPLY_WITHIN
            )
            for ask in self.asks
        )

    def is_answered_by(self, message: Message) -> bool:
        """Whether a message nearby is its writer's reply to this."""
        item = message.item
        if item.kind is Kind.MAIL:
            return True
        if item.parents:
            raised = [self.mentioned.item, *(ask.item for ask in self.asks)]
            return any(each.source_id == item.parents[-1] for each in raised)
        if message.is_in_a_room:
            names, creditor = called(item.own_text), self.first.creditor
            to_another = (
                item.own_text.startswith("@") and creditor and not bearers(names, [creditor])
            )
            if to_another or item.thread != self.mentioned.item.thread:
                return creditor is not None and bool(bearers(names, [creditor]))
        return message.author not in self.heard_from


class Ledger:
    """The matters that are open after the messages heard so far."""

    def __init__(self, dismissed: Mapping[tuple[int, int], datetime]) -> None:
        self.matters: list[Matter] = []
        self._dismissed = dismissed
        self._last_speaker: dict[str, Message] = {}

    def hear(self, message: Message, asks: Iterable[Ask] = ()) -> None:
        if not message.is_by_a_person:
            return  # An absence notice threads like an answer, but nobody has read the request.
        self._pass_the_turn(message)
        earlier = [each for each in self.matters if each.asks[-1].item.id < message.item.id]
        near = [matter for matter in earlier if matter.is_near(message)]
        outcomes = [(matter, self._outcome(matter, message, near)) for matter in earlier]
        for matter, outcome in outcomes:
            if outcome is Outcome.SETTLED:
                self.matters.remove(matter)
            elif outcome is Outcome.PUT_OFF:
                matter.put_off = matter.mentioned = message
                matter.heard_from.clear()
        for ask in asks:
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
        author, nearby = message.author, matter in near
        if not nearby and not _reaches_other_side(matter, message):
            return Outcome.UNTOUCHED
        direct = nearby and matter.is_answered_by(message)
        rivals = [each.first for each in near if each is not matter and _same_sides(each, matter)]
        if author == matter.creditor:
            latest = not any(each.item.id > matter.asks[-1].item.id for each in rivals)
            released = settling.by_creditor(
                matter.asks, rivals, message, nearby=nearby, direct=direct and latest
            )
            return Outcome.SETTLED if released else Outcome.UNTOUCHED
        if not nearby:
            return settling.from_elsewhere(matter.asks, message)
        if matter.falls_to(author):
            if matter.first.creditor and not _reaches_other_side(matter, message):
                return Outcome.UNTOUCHED  # Forwarding a request answers nobody.
            outcome = settling.by_debtor(matter.asks, rivals, message, direct=direct)
            if outcome is Outcome.PUT_OFF and len(matter.debtors) > 1 and message.item.sender:
                matter.debtors = (message.item.sender,)
            return outcome
        # Someone else may give the answer, but their excuses put nothing off.
        if matter.first.is_promise or not _may_stand_in(matter, message):
            return Outcome.UNTOUCHED
        replies = direct and (message.item.kind is Kind.MAIL or bool(message.item.parents))
        outcome = settling.by_debtor(
            matter.asks, rivals, message, direct=replies and matter.first.wants_an_answer
        )
        return Outcome.SETTLED if outcome is Outcome.SETTLED else Outcome.UNTOUCHED

    def _enter(self, ask: Ask) -> None:
        for matter in reversed(self.matters):
            dismissed = self._dismissal(matter)
            # A reminder that comes after `done` shows that it was not, and starts afresh.
            if _continues(matter, ask) and not (dismissed and dismissed < ask.item.date):
                matter.asks.append(ask)
                matter.mentioned = ask.message
                matter.heard_from.clear()
                if ask.is_promise:
                    matter.debtors = ask.debtors
                return
        raised_here = sum(each.first.message is ask.message for each in self.matters)
        if raised_here < MOST_FROM_A_MESSAGE and not (
            ask.is_promise and (ask.is_a_plan or not ask.words)
        ):
            self.matters.append(Matter([ask], ask.debtors, ask.message))

    def _dismissal(self, matter: Matter) -> datetime | None:
        return next(filter(None, (self._dismissed.get(ask.mark_key) for ask in matter.asks)), None)


def _reaches_other_side(matter: Matter, message: Message) -> bool:
    if message.author == matter.creditor:
        return message.is_in_a_room or any(map(matter.falls_to, message.readers))
    if not matter.falls_to(message.author):
        return False
    return message.is_in_a_room or matter.creditor is None or matter.creditor in message.readers


def _may_stand_in(matter: Matter, message: Message) -> bool:
    if message.is_in_a_room:
        return bool(message.item.parents) or matter.first.wants_an_answer
    return matter.creditor in message.readers


def _same_sides(one: Matter, other: Matter) -> bool:
    return one.creditor == other.creditor and any(other.falls_to(x.person) for x in one.debtors)


def _continues(matter: Matter, ask: Ask) -> bool:
    """Whether `ask` is the same matter again: a promise to see to it, or a reminder of it."""
    if not any(matter.falls_to(debtor.person) for debtor in ask.debtors):
        return False
    if ask.creditor and matter.creditor is not None and ask.creditor.person != matter.creditor:
        return False
    if matter.asks[-1].message is ask.message:
        return ask.words <= matter.first.words or ask.text.startswith(("or ", "if so", "if not"))
    if not matter.is_near(ask.message):
        return any(
            settling.is_about(each, ask.words, delivers=ask.is_reminder) for each in matter.asks
        )
    shared = ask.words & frozenset().union(*(each.words for each in matter.asks))
    if ask.is_promise:
        return bool(shared) or (matter.put_off is ask.message and len(ask.words) < 3)
    if not ask.words:
        return True
    if ask.is_reminder:
        return bool(shared or ask.words & matter.first.context)
    return settling.is_about(matter.first, ask.words)
