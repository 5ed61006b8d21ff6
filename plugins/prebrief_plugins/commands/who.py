from collections.abc import Iterator
from datetime import timedelta

from prebrief.api import Line, Ref, RefKind, Reply, UsageError, heading, line
from prebrief.api.commands import Context, Example, clipped, command, day
from prebrief.api.records import Person
from prebrief_plugins.commands.choosing import person_named

SAMPLED_ITEMS = 100
BACK = timedelta(days=60)
AHEAD = timedelta(days=40)


@command(
    "NAME",
    Example("who priya", shows="Next meeting"),
    Example("who zeppelin", shows="nobody called", in_help=False),
)
def who(context: Context, words: str) -> Reply:
    """A person: their addresses, what you work on together, and what is open each way."""
    if not words:
        raise UsageError("Who?", "Try: who priya")
    name = words.removeprefix("is ").rstrip("?")
    person, *namesakes = context.people.called(name) or [person_named(context, name)]
    addresses = [each.address for each in person.addresses]
    lines = [heading(person.name), line(" · ".join(addresses))]
    if namesakes:
        lines.append(line("Others: " + ", ".join(each.label for each in namesakes[:3])))
    latest = context.people.latest_items(person, SAMPLED_ITEMS)
    activities = [each.name for each in context.activities.of(latest)[:3]]
    if activities:
        lines.append(line("Activities: " + " · ".join(activities)))
    lines += _meetings(context, person)
    open_items = context.items.open(person=person.id)
    for title, mine in (("You owe", True), ("Waiting on", False)):
        if listed := [context.items.open_line(each) for each in open_items if each.mine == mine]:
            lines += [line(), heading(title), *listed]
    if latest:
        lines += [line(), heading("Latest"), context.items.line(latest[0])]
    row = {"name": person.name, "addresses": addresses, "activities": activities}
    owed = sum(each.mine for each in open_items)
    return Reply(tuple(lines), (row | {"owed": owed, "awaited": len(open_items) - owed},))


def _meetings(context: Context, person: Person) -> Iterator[Line]:
    now, theirs = context.now, {each.address for each in person.addresses}
    shared = [
        meeting
        for meeting in context.meetings.attended(now - BACK, now + AHEAD)
        if any(each.party.address in theirs for each in meeting.attendees)
        or (meeting.organizer and meeting.organizer.address in theirs)
    ]
    sides = {
        "Last": [each for each in shared if each.start <= now][-1:],
        "Next": [each for each in shared if each.start > now][:1],
    }
    for side, found in sides.items():
        for meeting in found:
            when = f"{day(meeting.start.date(), now.date())} {meeting.start:%H:%M}"
            text = f"{side} meeting, {when}: {clipped(meeting.title, 60)}"
            yield line(text, ref=Ref(RefKind.MEETING, meeting=meeting.key))
