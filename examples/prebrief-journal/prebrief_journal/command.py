from prebrief.api import Reply, line
from prebrief.api.commands import Context, Example, command, period


@command(
    "[DAY]",
    Example("journal", shows="## 2027-03-11 Harbor renewal"),
    Example("journal 2027-01-01", shows="No meetings"),
    Example("journal whenever", shows="cannot read", in_help=False),
)
def journal(context: Context, words: str) -> Reply:
    """Draft a journal heading for each meeting of a day."""
    meetings = context.meetings.attended(*period(words or "today", context.now, ahead=False))
    if not meetings:
        return Reply.saying("No meetings then. Try another day.")
    return Reply(
        lines=tuple(line(f"## {each.start:%Y-%m-%d} {each.title}") for each in meetings),
        rows=tuple(context.meetings.row(each) for each in meetings),
    )
