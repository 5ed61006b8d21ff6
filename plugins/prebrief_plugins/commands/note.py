from datetime import timedelta

from prebrief.api import Reply, UsageError
from prebrief.api.commands import Context, Example, clipped, command, day

BACK = timedelta(days=14)
ARRIVING_EARLY = timedelta(minutes=3)


@command(
    "TEXT",
    Example("note Dana wants the load test before the freeze", shows="Noted on Platform stand-up"),
    Example("note", shows="Note what?", in_help=False),
)
def note(context: Context, words: str) -> Reply:
    """Keep a note on the current or last meeting.

    It comes back before the next meeting with those people or on that topic.
    """
    if not words:
        raise UsageError("Note what?", "Try: note Priya wants a two-year term")
    now, meetings = context.now, context.meetings
    past = meetings.attended(now - BACK, now + ARRIVING_EARLY)
    if not past:
        raise UsageError(f"You have had no meeting in {BACK.days} days to put a note on.")
    meeting = max(past, key=lambda each: (bool(meetings.guests(each)), each.end > now, each.start))
    context.changes.note(words, meeting, meetings.guests(meeting))
    when = f"{day(meeting.start.date(), now.date())} {meeting.start:%H:%M}"
    return Reply.saying(f'Noted on {meeting.title}, {when}: "{clipped(words, 200)}"')
