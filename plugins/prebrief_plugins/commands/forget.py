from dataclasses import replace

from prebrief.api import Reply, UsageError
from prebrief.api.commands import Context, Example, command
from prebrief.api.records import Forgetting
from prebrief_plugins.commands.choosing import ambiguous


@command(
    "N | [person | room] NAME",
    Example("forget tom", shows="cannot be undone"),
    Example("forget 1", shows="Say yes", after=("find offsite",)),
    Example("yes", shows="Forgot Tom Becker", after=("forget tom",), in_help=False),
    Example("forget me", shows="That is you", in_help=False),
)
def forget(context: Context, words: str) -> Reply:
    """Delete an item, or all of a person or a room, and keep it from coming back.

    I ask first. The originals in your accounts are not touched.
    """
    if not words:
        raise UsageError("Forget what?", "Give an item's number, a person or a room.")
    what, label, exactly = _target(context, words)
    if context.sure:
        count = context.changes.forget(what)
        return Reply.saying(f"Forgot {label}: {_items(count)} deleted.")
    count = context.changes.would_forget(what)
    question = Reply.saying(
        f"Forget {label}? That deletes {_items(count)} here, and what replies quote of them."
        " It cannot be undone.\nSay yes to go ahead."
    )
    return replace(question, on_yes=f"forget {exactly}")


def _items(count: int) -> str:
    return f"{count:,} item{'s' * (count != 1)}"


def _target(context: Context, words: str) -> tuple[Forgetting, str, str]:
    """What to forget, what to call it, and words that can mean nothing else."""
    if words.isdecimal():
        ref = context.ref(words)
        return Forgetting(item=context.items.at(ref)), context.items.quotation(ref), words
    kind, _, name = words.partition(" ")
    kind, name = (
        (kind.lower(), name) if name and kind.lower() in ("person", "room") else ("", words)
    )
    people = context.people.called(name) if kind != "room" else []
    if people and all(person.addresses[0].is_owner for person in people):
        raise UsageError("That is you.", "To delete everything, delete the store.")
    people = [person for person in people if not person.addresses[0].is_owner]
    addresses = {each.address for person in people for each in person.addresses}
    rooms = context.people.rooms_called(name) if kind != "person" else []
    choices = [
        (Forgetting(person=person.addresses), person.label, f"person {person.addresses[0].address}")
        for person in people
    ]
    choices += [
        (Forgetting(room=x), f"the room {x}", f"room {x}") for x in rooms if x not in addresses
    ]
    if not choices:
        raise UsageError(f'I know no person or room called "{name}".', "Try who or find first.")
    if len(choices) > 1:
        raise ambiguous(name, [f"forget {exactly}" for _, _, exactly in choices])
    return choices[0]
