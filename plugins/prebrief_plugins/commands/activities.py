from prebrief.api import Ref, RefKind, Reply, StoredItem, heading, line
from prebrief.api.commands import Context, Example, command
from prebrief.api.records import Activity
from prebrief_plugins.commands.choosing import activity_named

LISTED = 14
WEEKS = 8
SAMPLED_ITEMS = 100
THREADS = 21
_BARS = "▁▂▃▄▅▆▇█"


@command("", Example("activities", shows="█"))
def activities(context: Context, _: str) -> Reply:
    """What you are working on, with who takes part and how busy the last eight weeks were."""
    found = context.activities.current(context.limit or LISTED)
    if not found:
        return Reply.saying("There are no activities yet. Say status to see what I have read.")
    lines, rows = [], []
    for each in found:
        people = context.activities.people(each, 3)
        weekly = context.activities.weekly_counts(each, WEEKS)
        parts = [f"{sparkline(weekly)} {each.name}", ", ".join(people)]
        lines.append(line(" · ".join(filter(None, parts)), ref=Ref(RefKind.ACTIVITY, each.id)))
        rows.append(_row(each) | {"people": people, "weekly": weekly})
    return Reply(tuple(lines), tuple(rows))


@command(
    "N | NAME",
    Example("activity 1", shows="items", after=("activities",)),
    Example("activity zeppelin", shows="No activity is called", in_help=False),
)
def activity(context: Context, words: str) -> Reply:
    """One activity and its latest threads."""
    return activity_reply(context, activity_named(context, words))


def activity_reply(context: Context, shown: Activity) -> Reply:
    threads: dict[int, StoredItem] = {}
    for item in context.activities.latest_items(shown, SAMPLED_ITEMS):
        threads.setdefault(item.thread, item)
    facts = [
        sparkline(context.activities.weekly_counts(shown, WEEKS)),
        f"{shown.size:,} item{'s' * (shown.size != 1)}",
        ", ".join(context.activities.people(shown, 5)),
    ]
    listed = [context.items.line(item) for item in list(threads.values())[:THREADS]]
    return Reply(
        (heading(shown.name), line(" · ".join(filter(None, facts))), *listed), (_row(shown),)
    )


def sparkline(counts: list[int]) -> str:
    """The lowest bar is kept for weeks with nothing."""
    most = max(*counts, 1)
    return "".join(_BARS[-(-count * (len(_BARS) - 1) // most)] for count in counts)


def _row(shown: Activity) -> dict[str, object]:
    return {"activity": shown.id, "name": shown.name, "items": shown.size}
