from datetime import datetime, timedelta

from prebrief.api import Line, Occurrence, Ref, RefKind, Reply, heading, line
from prebrief.api.commands import Context, Example, clipped, command, period
from prebrief.api.records import OpenCount


@command("", Example("today", shows="Harbor renewal (you owe 2, waiting on 1)"))
def today(context: Context, _: str) -> Reply:
    """Today's meetings, with what is open for each."""
    return _agenda(context, *period("today", context.now, ahead=True), "today")


@command("", Example("tomorrow", shows="Offsite planning"))
def tomorrow(context: Context, _: str) -> Reply:
    """Tomorrow's meetings."""
    return _agenda(context, *period("tomorrow", context.now, ahead=True), "tomorrow")


@command("", Example("week", shows="Offsite planning"))
def week(context: Context, _: str) -> Reply:
    """The meetings of the next seven days."""
    end = period("today", context.now, ahead=True).start + timedelta(days=7)
    return _agenda(context, context.now, end, "in the next seven days")


def _agenda(context: Context, start: datetime, end: datetime, when: str) -> Reply:
    meetings = [
        each
        for each in context.meetings.between(start, end)
        if not context.meetings.is_declined(each)
    ]
    if not meetings:
        advice = "Say prep for the next one."
        return Reply.saying(
            str(context.meetings.none_found(f"You have no meetings {when}.", advice))
        )
    ahead = [each for each in meetings if not each.all_day and each.end > context.now]
    counts = context.meetings.open_counts(ahead)
    lines: list[Line] = []
    rows = []
    last_day = None
    for meeting in meetings:
        day = max(meeting.start, start).date()
        if day != last_day:
            lines.append(heading(f"{day:%A} {day.day} {day:%B}"))
            last_day = day
        count = counts.get(meeting.key, OpenCount(0, 0))
        lines.append(_line(meeting, count))
        rows.append(context.meetings.row(meeting) | {"owed": count.owed, "awaited": count.awaited})
    return Reply(tuple(lines), tuple(rows))


def _line(meeting: Occurrence, count: OpenCount) -> Line:
    hours = "All day" if meeting.all_day else f"{meeting.start:%H:%M}-{meeting.end:%H:%M}"
    parts = [f"you owe {count.owed}"] * bool(count.owed)
    parts += [f"waiting on {count.awaited}"] * bool(count.awaited)
    open_items = f" ({', '.join(parts)})" if parts else ""
    title = clipped(meeting.title, 80) or "Untitled"
    return line(f"{hours} {title}{open_items}", ref=Ref(RefKind.MEETING, meeting=meeting.key))
