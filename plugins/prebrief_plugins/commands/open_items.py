from prebrief.api import Reply, heading
from prebrief.api.commands import Context, Example, command
from prebrief.api.records import OpenItem
from prebrief_plugins.commands.choosing import person_named


@command(
    "[all | NAME]",
    Example("todo", shows="revised pricing"),
    Example("todo priya", shows="revised pricing"),
    Example("todo zeppelin", shows="nobody called", in_help=False),
)
def todo(context: Context, words: str) -> Reply:
    """What you owe. With all, also what has gone quiet for over a month."""
    return _listing(context, words, mine=True)


@command("[all | NAME]", Example("waiting", shows="seat count"))
def waiting(context: Context, words: str) -> Reply:
    """What you have asked for or been promised."""
    return _listing(context, words, mine=False)


def _listing(context: Context, words: str, *, mine: bool) -> Reply:
    everything = words.lower() == "all"
    name = words.removeprefix("on ").removeprefix("for ")
    person = person_named(context, name).id if words and not everything else None
    found = context.items.open(lambda each: each.mine == mine, everything=everything, person=person)
    if not found:
        older = "" if everything else f" For older items: {'todo' if mine else 'waiting'} all"
        return Reply.saying(("You owe nothing." if mine else "You are waiting on nothing.") + older)
    title = heading(f"You owe {len(found)}" if mine else f"Waiting on {len(found)}")
    rows = tuple(_row(context, each) for each in found)
    return Reply((title, *map(context.items.open_line, found)), rows)


def _row(context: Context, open_item: OpenItem) -> dict[str, object]:
    return context.items.row(open_item.item) | {
        "quote": open_item.action.quote,
        "class": open_item.action.kind.value,
        "owner": "me" if open_item.mine else open_item.debtor.address,
        "due": open_item.due and open_item.due.isoformat(),
    }
