from dataclasses import replace

from prebrief.api import Reply
from prebrief.api.commands import Context, Example, command


@command(
    "",
    Example("unlearn", shows="Say yes"),
    Example("yes", shows="back to", after=("unlearn",), in_help=False),
)
def unlearn(context: Context, _: str) -> Reply:
    """Drop what I have learnt from the items that you opened or marked wrong."""
    if not context.sure:
        question = (
            "Drop all that I have learnt from you? It cannot be undone.\nSay yes to go ahead."
        )
        return replace(Reply.saying(question), on_yes="unlearn")
    context.changes.unlearn()
    return Reply.saying("I am back to the models that I came with.")
