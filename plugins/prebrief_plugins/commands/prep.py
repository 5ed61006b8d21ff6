from datetime import timedelta

from prebrief.api import Occurrence, Reply
from prebrief.api.commands import Context, Example, command, plain_period

JUST_STARTED = timedelta(minutes=10)
AHEAD = timedelta(days=40)
BACK = timedelta(days=30)


@command(
    "[next | N | TIME | WORDS]",
    Example("prep", shows="You owe"),
    Example("prep offsite", shows="Offsite planning"),
    Example("prep tomorrow 10:00", shows="Offsite planning"),
    Example("prep 1", shows="Offsite planning", after=("tomorrow",), in_help=False),
    Example("prep zeppelin", shows="No meeting", in_help=False),
)
def prep(context: Context, words: str) -> Reply:
    """The brief for your next meeting, or for the one that you name."""
    return context.meetings.reply_for(context.meetings.brief(meeting_named(context, words)))


def meeting_named(context: Context, words: str) -> Occurrence:
    meetings, now = context.meetings, context.now
    if words.isdecimal():
        return meetings.at(context.ref(words))
    if words.lower() in ("", "next"):
        found = [x for x in meetings.attended(now, now + AHEAD) if x.start > now - JUST_STARTED]
        found = [each for each in found[:5] if meetings.guests(each)] or found
        problem = f"You have no meeting in the next {AHEAD.days} days."
    elif when := plain_period(words, now, ahead=True):
        found = meetings.attended(when.start, max(when.end, when.start + timedelta(minutes=1)))
        found.sort(key=lambda each: (each.end <= now, each.start < when.start))
        problem = f'No meeting is at "{words}".'
    else:
        found = matching(context, words)
        problem = f'No meeting of the coming weeks fits "{words}".'
    if not found:
        raise meetings.none_found(problem, "Say week to see what there is.")
    return found[0]


def matching(context: Context, words: str) -> list[Occurrence]:
    """The meetings whose title or guests have these words: coming ones first, then the latest."""
    now, wanted = context.now, words.casefold().split()

    def fits(meeting: Occurrence) -> bool:
        guests = (f"{each.party.name} {each.party.address}" for each in meeting.attendees)
        text = " ".join([meeting.title, *guests]).casefold()
        return all(word in text for word in wanted)

    found = list(filter(fits, context.meetings.between(now - BACK, now + AHEAD)))
    return sorted(found, key=lambda each: (each.end <= now, abs(each.start - now)))
