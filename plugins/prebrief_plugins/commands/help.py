from difflib import get_close_matches

from prebrief.api import Reply, Span, Style, UsageError, heading, line
from prebrief.api.commands import Context, Example, command

_FIRST = ("today", "prep", "todo", "waiting", "find", "show", "done", "note", "who", "status")


@command(
    "[COMMAND]",
    Example("help find", shows="from:"),
    Example("help", shows="prep", in_help=False),
    Example("help fnid", shows="find", in_help=False),
)
def help_(context: Context, words: str) -> Reply:
    """List the commands, or explain one with examples."""
    commands = context.commands()
    name = words.lower().lstrip("/!")
    if not name:
        lines = [line(Span(each, Style.STRONG), f": {commands[each].summary}") for each in _FIRST]
        others = ", ".join(each for each in commands if each not in (*_FIRST, "help"))
        lines += [line(), line(f"Also: {others}.")]
        lines.append(line("Say help find, and so on, for examples. Anything else is a search."))
        rows = tuple({"command": key, "summary": each.summary} for key, each in commands.items())
        return Reply(tuple(lines), rows, overflow=())
    if name not in commands:
        close = get_close_matches(name, commands, n=1)
        mend = f"Try: help {close[0]}" if close else "Say help for the list."
        raise UsageError(f'There is no command "{words}".', mend)
    found = commands[name]
    lines = [
        heading(f"{name} {found.arguments}".strip()),
        *map(line, found.description.split("\n")),
    ]
    if found.arguments:
        lines += [line(), *(line(each.text) for each in found.examples if each.in_help)]
    return Reply(tuple(lines))
