from contextlib import suppress

from prebrief.api import RefKind, Reply, UsageError
from prebrief.api.commands import Context, Example, command


@command(
    "",
    Example("undo", shows='Undid done:\n"Can you send', after=("prep", "done 1")),
    Example("undo", shows="nothing to undo", in_help=False),
)
def undo(context: Context, _: str) -> Reply:
    """Take back your last change. Say it again for the one before."""
    name, refs = context.changes.undo()
    subjects = []
    for ref in refs:
        with suppress(UsageError):  # It may be gone, or not to be shown on this chat.
            is_activity = ref.kind is RefKind.ACTIVITY
            subjects.append(
                context.activities.at(ref).name if is_activity else context.items.quotation(ref)
            )
    return Reply.saying("\n".join([f"Undid {name}{':' if subjects else '.'}", *subjects]))
