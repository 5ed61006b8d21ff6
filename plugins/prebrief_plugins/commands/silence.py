from collections.abc import Iterator

from prebrief.api import RefKind, Reply, UsageError
from prebrief.api.commands import Context, Example, command
from prebrief.api.records import Mute, MuteKind
from prebrief_plugins.commands.choosing import ambiguous, future, moment_in_words
from prebrief_plugins.commands.prep import matching

_WORDS = {
    MuteKind.SERIES: "meeting",
    MuteKind.SENDER: "sender",
    MuteKind.ROOM: "room",
    MuteKind.ACTIVITY: "activity",
}


@command(
    "[N | meeting, sender, room or activity NAME]",
    Example("mute meeting stand-up", shows="Muted meeting Platform stand-up"),
    Example("mute sender tom", shows="Muted sender Tom Becker"),
    Example("mute", shows="sender Tom Becker", after=("mute sender tom",)),
    Example("mute zeppelin", shows="nothing called", in_help=False),
)
def mute(context: Context, words: str) -> Reply:
    """Keep a meeting series, sender, room or activity out of briefs. Alone, it lists them."""
    if not words:
        listed = [f"- {_label(context, each)}" for each in _current(context)]
        return Reply.saying("\n".join(["Muted:", *listed]) if listed else "Nothing is muted.")
    chosen = _one(context, words, list(_candidates(context, words)), "I know nothing called")
    context.changes.set_mute(f"mute {_WORDS[chosen.kind]}", chosen, muted=True)
    return Reply.saying(f"Muted {_label(context, chosen)}.")


@command(
    "N | NAME",
    Example("unmute tom", shows="Unmuted sender Tom Becker", after=("mute sender tom",)),
    Example("unmute tom", shows="Nothing muted", in_help=False),
)
def unmute(context: Context, words: str) -> Reply:
    """Let something back into briefs."""
    named = set(_candidates(context, words)) if words else set()
    found = [
        each
        for each in _current(context)
        if each in named
        or (not words.isdecimal() and words.casefold() in _label(context, each).casefold())
    ]
    chosen = _one(context, words, found, "Nothing muted is called")
    context.changes.set_mute(f"unmute {_WORDS[chosen.kind]}", chosen, muted=False)
    return Reply.saying(f"Unmuted {_label(context, chosen)}.")


@command(
    "[until WHEN]",
    Example("pause until monday", shows="Paused until"),
    Example("pause 2 hours", shows="Paused until"),
    Example("pause", shows="until you say resume", in_help=False),
)
def pause(context: Context, words: str) -> Reply:
    """Post nothing unasked for a while. Commands still work."""
    until = future(context, words) if words else None
    context.changes.set_mute("pause", Mute(MuteKind.EVERYTHING, until=until), muted=True)
    return Reply.saying(
        f"Paused until {moment_in_words(context, until) if until else 'you say resume'}."
    )


@command(
    "",
    Example("resume", shows="Briefs are on again", after=("pause",)),
    Example("resume", shows="not paused", in_help=False),
)
def resume(context: Context, _: str) -> Reply:
    """End a pause."""
    if all(each.kind is not MuteKind.EVERYTHING for each in context.changes.mutes()):
        return Reply.saying("Briefs are not paused.")
    context.changes.set_mute("resume", Mute(MuteKind.EVERYTHING), muted=False)
    return Reply.saying("Briefs are on again.")


def _current(context: Context) -> list[Mute]:
    return [each for each in context.changes.mutes() if each.kind in _WORDS]


def _one(context: Context, words: str, found: list[Mute], nothing: str) -> Mute:
    found = list(dict.fromkeys(found))
    if not found:
        raise UsageError(f'{nothing} "{words}".', "Say mute to see what is muted, or help mute.")
    if len(found) > 1:
        raise ambiguous(words, [_label(context, each) for each in found])
    return found[0]


def _candidates(context: Context, words: str) -> Iterator[Mute]:
    first, _, rest = words.partition(" ")
    kinds = [kind for kind, word in _WORDS.items() if word == first.lower() and rest]
    name = rest if kinds else words
    found = _numbered(context, name) if name.isdecimal() else _named(context, name)
    fitting = [each for each in found if not kinds or each.kind in kinds]
    # An activity is often named after its meeting, which is then the likelier meaning.
    if not name.isdecimal():
        fitting = [each for each in fitting if each.kind is not MuteKind.ACTIVITY] or fitting
    yield from fitting[:1] if name.isdecimal() else fitting


def _numbered(context: Context, number: str) -> Iterator[Mute]:
    """What a number can stand for, likeliest first."""
    ref = context.ref(number)
    if ref.kind is RefKind.ACTIVITY:
        yield Mute(MuteKind.ACTIVITY, str(context.activities.at(ref).id))
    elif ref.kind is not RefKind.MEETING:
        item = context.items.at(ref)
        if item.sender and not item.sender.is_owner:
            yield Mute(MuteKind.SENDER, item.sender.address)
        if item.room:
            yield Mute(MuteKind.ROOM, item.room)
        yield from (Mute(MuteKind.ACTIVITY, str(x.id)) for x in context.activities.of([item]))
    if ref.meeting:
        yield Mute(MuteKind.SERIES, context.meetings.at(ref).uid)


def _named(context: Context, name: str) -> Iterator[Mute]:
    for meeting in matching(context, name):
        if all(word in meeting.title.casefold() for word in name.casefold().split()):
            yield Mute(MuteKind.SERIES, meeting.uid)
    people = context.people.called(name)
    yield from (Mute(MuteKind.SENDER, person.addresses[0].address) for person in people)
    # A one-to-one chat is named after the other person, who has been offered already.
    addresses = {each.address for person in people for each in person.addresses}
    rooms = [room for room in context.people.rooms_called(name) if room not in addresses]
    yield from (Mute(MuteKind.ROOM, room) for room in rooms)
    yield from (Mute(MuteKind.ACTIVITY, str(each.id)) for each in context.activities.called(name))


def _label(context: Context, muted: Mute) -> str:
    names = []
    if muted.kind is MuteKind.SERIES:
        names = [each.title for each in matching(context, "") if each.uid == muted.target]
    elif muted.kind is MuteKind.SENDER:
        names = [person.label for person in context.people.called(muted.target)]
    elif muted.kind is MuteKind.ACTIVITY:
        names = [each.name for each in context.activities.with_ids([int(muted.target)])]
    return f"{_WORDS[muted.kind]} {names[0] if names else muted.target}"
