from prebrief.api import Reply, UsageError
from prebrief.api.commands import Context, Example, command


@command("SOURCE", Example("emptied work", shows="No source has come back empty"))
def emptied(context: Context, words: str) -> Reply:
    """Confirm that you emptied a source yourself, so that its items can go."""
    waiting = [each.name for each in context.status().accounts if each.emptied]
    if not waiting:
        raise UsageError("No source has come back empty.", "Say status to see them all.")
    name = next((each for each in waiting if each.casefold() == words.strip('"').casefold()), None)
    if name is None:
        raise UsageError("Which source?", f"Say: emptied {waiting[0]}")
    held = context.changes.accept_empty(name)
    return Reply.saying(f'Let go of the {held:,} that "{name}" held.')
