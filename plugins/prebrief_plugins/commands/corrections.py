import re

from prebrief.api import Reply, UsageError
from prebrief.api.commands import Context, Example, command
from prebrief_plugins.commands.choosing import activity_named


@command(
    "N NAME",
    Example("rename 1 Harbor deal", shows='is now "Harbor deal"', after=("activities",)),
    Example("rename 1", shows="Try: rename", after=("activities",), in_help=False),
)
def rename(context: Context, words: str) -> Reply:
    """Give an activity a name of your own."""
    which, name = _two_parts(words, "rename 2 Harbor deal")
    activity, name = activity_named(context, which), name.strip('"“”')
    context.changes.rename(activity, name)
    return Reply.saying(f'"{activity.name}" is now "{name}".')


@command("N into N", Example("merge 2 into 1", shows="is now part of", after=("activities",)))
def merge(context: Context, words: str) -> Reply:
    """Make two activities one."""
    first, second = (activity_named(context, x) for x in _two_parts(words, "merge 2 into 1"))
    context.changes.merge(first, second)
    return Reply.saying(f'"{first.name}" is now part of "{second.name}".')


@command(
    "N... to ACTIVITY | new",
    Example("move 1 to new", shows="to a new activity", after=("find offsite",)),
    Example(
        "move 4 to 1",
        shows="Moved",
        after=("activities", "find offsite", "find pricing"),
        in_help=False,
    ),
)
def move(context: Context, words: str) -> Reply:
    """Put items in another activity, by its number or name. Later replies follow them."""
    numbers, target = _two_parts(words, "move 4 to 1")
    refs = list(context.refs(numbers).values())
    into = None if target.lower() == "new" else activity_named(context, target)
    context.changes.move([context.items.at(ref) for ref in refs], into)
    place = f'"{into.name}"' if into else "a new activity"
    return Reply.saying("\n".join([f"Moved to {place}:", *map(context.items.quotation, refs)]))


def _two_parts(words: str, example: str) -> tuple[str, str]:
    words = " ".join(words.split())
    found = re.fullmatch(r"([\d ,-]*\d) (?:into|to|with|as) (.+)", words, re.IGNORECASE)
    found = found or re.fullmatch(r"(\d+),? (.+)", words)
    found = found or re.fullmatch(r"(.+?) (?:into|to|with|as) (.+)", words, re.IGNORECASE)
    if not found:
        raise UsageError("That needs two things.", f"Try: {example}")
    return found[1], found[2]
