import re
from datetime import datetime

from prebrief.api import Ref, RefKind, Reply, UsageError
from prebrief.api.commands import Context, Example, command
from prebrief.api.records import MarkKind
from prebrief_plugins.commands.choosing import future, moment_in_words

_VERDICTS = {
    MarkKind.DONE: "Done",
    MarkKind.SNOOZED: "Snoozed",
    MarkKind.NOT_A_REQUEST: "Not a request",
    MarkKind.UNRELATED: "Not related",
}
# A number is part of the time if a unit or a month follows it, as in "snooze 1 2 days".
_UNIT = r"(?:day|week|month|hour|[ap]m|jan|feb|mar|apr|may|ju[nl]|aug|sep|oct|nov|dec)"
_NUMBER = r"#?\d{1,3}(?:-\d{1,3})?(?![^\s,])"
_NUMBERS = re.compile(rf"{_NUMBER}(?:[\s,]+{_NUMBER}(?!\s+{_UNIT}))*", re.IGNORECASE)


@command(
    "N...",
    Example("done 1", shows='Done: "Can you send the revised pricing', after=("prep",)),
    Example("done 1 3", shows="seat count", after=("prep",)),
    Example("done 1", shows="not an open item", after=("today",), in_help=False),
)
def done(context: Context, words: str) -> Reply:
    """Close open items."""
    return _mark(context, "done", dict.fromkeys(_open_refs(context, words), MarkKind.DONE))


@command(
    "N... [WHEN]",
    Example("snooze 1 friday", shows="Snoozed until", after=("prep",)),
    Example("snooze 1 2 for 3 days", shows="SLA wording", after=("prep",)),
    Example("snooze 1 whenever", shows="cannot read", after=("prep",), in_help=False),
)
def snooze(context: Context, words: str) -> Reply:
    """Hide open items for a while, by default until tomorrow."""
    listed = _NUMBERS.match(words)
    numbers, when = (listed[0], words[listed.end() :].strip()) if listed else (words, "")
    refs = _open_refs(context, numbers)
    until = future(context, when or "tomorrow")
    kinds = dict.fromkeys(refs, MarkKind.SNOOZED)
    return _mark(context, "snooze", kinds, until)


@command(
    "N...",
    Example("wrong 1", shows="Not a request", after=("prep",)),
    Example("wrong 4", shows="Not related", after=("prep",)),
)
def wrong(context: Context, words: str) -> Reply:
    """Say that a line is not a request, or not related. I learn from it."""
    kinds = {}
    for number, ref in context.refs(words).items():
        if ref.kind is not RefKind.ACTION and not (ref.kind is RefKind.ITEM and ref.meeting):
            raise UsageError(f"{number} is neither an open item nor part of a brief.", "Try mute.")
        kinds[ref] = MarkKind.NOT_A_REQUEST if ref.kind is RefKind.ACTION else MarkKind.UNRELATED
    return _mark(context, "wrong", kinds)


def _open_refs(context: Context, words: str) -> list[Ref]:
    refs = context.refs(words)
    for number, ref in refs.items():
        if ref.kind is not RefKind.ACTION:
            raise UsageError(f"{number} is not an open item.", "List those with todo or waiting.")
    return list(refs.values())


def _mark(
    context: Context, name: str, kinds: dict[Ref, MarkKind], until: datetime | None = None
) -> Reply:
    ending = f" until {moment_in_words(context, until)}" if until else ""
    # Quoted first: if any of them is gone, none is marked.
    said = [
        f"{_VERDICTS[kind]}{ending}: {context.items.quotation(ref)}" for ref, kind in kinds.items()
    ]
    context.changes.mark(name, kinds, until)
    return Reply.saying("\n".join(said))
