"""How a command is declared."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from prebrief.replies import Reply

if TYPE_CHECKING:
    from prebrief.conversation.context import Context

Handler = Callable[["Context", str], Reply]


class Example(NamedTuple):
    """Both help and a test: said to the sample week, `text` gets a reply that has `shows`."""

    text: str
    shows: str
    after: tuple[str, ...] = ()
    """What to say first, such as the list that gives a number its meaning."""
    in_help: bool = True


class Command(NamedTuple):
    run: Handler
    arguments: str
    """As help shows them. Empty: it takes none, and more words make the message a search."""
    examples: tuple[Example, ...]

    @property
    def summary(self) -> str:
        return self.description.partition("\n")[0]

    @property
    def description(self) -> str:
        paragraphs = (self.run.__doc__ or "").split("\n\n")
        return "\n".join(" ".join(paragraph.split()) for paragraph in paragraphs)


def command(arguments: str, *examples: Example) -> Callable[[Handler], Command]:
    """Declare a command. Its docstring is its help, and its entry point gives its name.

    The function gets a `Context` and the rest of the message. It runs on a thread of its own.
    """
    return lambda run: Command(run, arguments, examples)
