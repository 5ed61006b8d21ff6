from prebrief.api import Ref, RefKind, Reply, UsageError, heading, line
from prebrief.api.commands import Context, Example, command


@command(
    "N",
    Example("why 4", shows="- ", after=("prep",)),
    Example("why 1", shows="revised pricing", after=("prep",), in_help=False),
    Example("why 1", shows="matched", after=("find offsite",), in_help=False),
)
def why(context: Context, words: str) -> Reply:
    """The evidence that put an item in a brief or a list."""
    ref = context.ref(words)
    if ref.kind in (RefKind.MEETING, RefKind.ACTIVITY):
        raise UsageError(f"That number is for a whole {ref.kind}.", f"Try: show {words}")
    item, evidence = context.items.at(ref), _evidence(context, ref)
    if terms := [term.text for term in context.items.terms(item)[:5]]:
        evidence.append(f"Its terms: {', '.join(terms)}.")
    evidence += [f'Its activity: "{each.name}".' for each in context.activities.of([item])]
    title = heading(f"{context.items.byline(item)}: {context.items.quotation(ref)}")
    row = context.items.row(item) | {"evidence": evidence}
    return Reply((title, *(line(f"- {each}") for each in evidence)), (row,), about=item.key)


def _evidence(context: Context, ref: Ref) -> list[str]:
    found: list[str] = []
    if ref.kind is RefKind.ACTION:
        found += _why_open(context, ref)
    if ref.meeting:
        related = context.meetings.brief(context.meetings.at(ref)).related
        found += [
            reason for each in related if each.item.key == ref.key for reason in each.evidence
        ]
        return found or ["It no longer counts as related to that meeting."]
    return found or ["It matched what you asked for."]


def _why_open(context: Context, ref: Ref) -> tuple[str, ...]:
    item = context.items.at(ref)
    # With only two people in it, nobody else's matters need working out.
    others = {each.person for each in item.people if not each.is_owner}
    person = others.pop() if len(others) == 1 and item.to else None
    for everything in (False, True):
        for each in context.items.open(
            lambda each: (each.ref.key, each.ref.part) == (ref.key, ref.part),
            everything=everything,
            person=person,
        ):
            return each.evidence
    return ("It is no longer open.",)
