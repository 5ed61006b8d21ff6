from prebrief.api import Reply
from prebrief.api.commands import Context, Example, command


@command(
    "",
    Example("more", shows="8. ", after=("find in:mail",)),
    Example("more", shows="no more", in_help=False),
)
def more(context: Context, _: str) -> Reply:
    """The next page of the last list."""
    return context.next_page() or Reply.saying("There is no more. Try another search, or todo.")
