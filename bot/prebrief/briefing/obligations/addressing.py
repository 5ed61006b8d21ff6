"""From a message's requests and promises to who owes what to whom."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from prebrief.briefing.names import bearers, called
from prebrief.briefing.obligations.asks import CONTEXT_CHARACTERS, Ask, ask_of
from prebrief.briefing.obligations.messages import Message
from prebrief.model import OWNER, Action, ActionClass, Address

MOST_RECIPIENTS = 6
"""What goes to more people than this, and names none of them, is an announcement."""


@dataclass(frozen=True, slots=True)
class Company:
    """Who a message can be speaking to."""

    present: Sequence[Address]
    """The recipients of a mail, or the people in a room."""
    answered: Address | None
    """The writer of the message that it replies to."""
    look_up: Callable[[str], Sequence[Address]]
    """Finds a name among people who are not known to be present."""


def asks_in(message: Message, company: Company) -> Iterator[Ask]:
    """Its requests and promises that have the owner on one side and someone else on the other."""
    writer = message.item.sender
    if writer is None:
        return
    for action in message.asks:
        listeners, reason = _listeners(message, action, company)
        listeners = [each for each in listeners if each.person != writer.person]
        if not writer.is_owner:
            listeners.sort(key=lambda each: not each.is_owner)
        is_promise = action.kind is ActionClass.COMMITMENT
        if listeners and (writer.is_owner or listeners[0].is_owner):
            debtors, creditor = ([writer], listeners[0]) if is_promise else (listeners, writer)
            ask = ask_of(message, action, tuple(debtors), creditor, reason)
        elif writer.is_owner and is_promise and message.is_in_a_room:
            ask = ask_of(message, action, (writer,), None, "It was said to the room.")
        else:
            continue
        if ask.leaves_something_owed:
            yield ask


def _listeners(message: Message, action: Action, company: Company) -> tuple[list[Address], str]:
    item = message.item
    if item.room and item.to:
        return list(item.to), "It was said in a one-to-one chat."
    if len(item.to) == 1 and not item.cc:
        return list(item.to), "It was addressed in To."
    named = _named(message, action, company)
    if named is not None:
        return named, "It was addressed by name."
    if message.is_in_a_room:
        return [company.answered] if company.answered else [], "It was said as a reply."
    recipients = list({each.person: each for each in item.to}.values())
    if len(recipients) > MOST_RECIPIENTS:
        return [], ""
    answered = company.answered and company.answered.person
    if any(each.person == answered for each in recipients):
        # A reply to all puts everyone in To, but speaks to the one that it answers.
        recipients = [each for each in recipients if each.person == answered]
    return recipients, "It was addressed in To."


def _named(message: Message, action: Action, company: Company) -> list[Address] | None:
    """Those named in the clause, else earlier in its paragraph, else in the greeting."""
    text = message.item.own_text
    paragraph = text[max(0, text.rfind("\n\n", 0, action.start)) : action.start].strip()
    greeting = text.lstrip().partition("\n")[0][:CONTEXT_CHARACTERS]
    if action.addressee and (found := bearers([action.addressee], company.present)):
        return found
    if action.addressee and not (message.is_in_a_room or message.author == OWNER):
        return []  # Whoever that is, the owner does not go by that name.
    for part in (action.quote, paragraph[-CONTEXT_CHARACTERS * 2 :], greeting):
        if found := bearers(called(part), company.present):
            return found
    if action.addressee and message.is_in_a_room:
        return list(company.look_up(action.addressee))
    return None
