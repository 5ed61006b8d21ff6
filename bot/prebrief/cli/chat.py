import asyncio
import io
import sys
from collections.abc import AsyncGenerator
from contextlib import nullcontext

import click

from prebrief import registry
from prebrief.cli.terminal import rendered
from prebrief.clock import system_clock
from prebrief.config import load_config
from prebrief.home import Home
from prebrief.logs import silence_logging
from prebrief.replies import Reply, printable
from prebrief.runtime.bot import Bot
from prebrief.runtime.listener import Listener
from prebrief.runtime.supervision import detached
from prebrief.runtime.watchdog import run_until_stopped

CHANNEL = "terminal"
_FAREWELLS = ("quit", "exit", "bye")


@click.command("chat")
@click.pass_obj
def command(home: Home) -> None:
    """Talk to the bot in this terminal. It reads no account, and can run beside `run`."""
    run_until_stopped(talk(home, Terminal(), briefs=sys.stdin.isatty()))


class Terminal:
    """A conversation over standard input and output."""

    encrypted = False

    def __init__(self, *, speaks_first: bool = False) -> None:
        self._owners_turn = asyncio.Event()
        if not speaks_first:
            self._owners_turn.set()

    async def incoming(self) -> AsyncGenerator[str]:
        await self._owners_turn.wait()
        async for text in _typed() if sys.stdin.isatty() else _piped():
            if text.strip(" /!").lower() in _FAREWELLS:
                return
            if text.strip():
                yield text

    async def send(self, reply: Reply, key: str, *, again: bool = False) -> None:
        print(rendered(reply), end="\n\n", flush=True)
        self._owners_turn.set()


async def talk(home: Home, terminal: Terminal, *, briefs: bool) -> None:
    silence_logging()
    config = load_config(home)
    listener = Listener(CHANNEL, home.store, home.zone(), system_clock, local=True)
    if not briefs:
        await listener.listen(terminal)
        return
    from prompt_toolkit.patch_stdout import patch_stdout

    async with Bot.open(home, config, system_clock) as bot:
        # A brief that arrives while the owner types is printed above the prompt.
        with patch_stdout(raw=True) if sys.stdin.isatty() else nullcontext():
            await bot.converse(listener, terminal)


async def _typed() -> AsyncGenerator[str]:
    from prompt_toolkit import PromptSession
    from prompt_toolkit.completion import WordCompleter

    commands = WordCompleter(registry.names(registry.Group.COMMANDS), sentence=True)
    session: PromptSession[str] = PromptSession(completer=commands, complete_while_typing=False)
    while True:
        try:
            yield await session.prompt_async("> ", placeholder=[("fg:ansigray", "help, or quit")])
        except EOFError, KeyboardInterrupt:
            return


async def _piped() -> AsyncGenerator[str]:
    # Unbuffered: a thread that is left waiting on a buffer would abort the interpreter's exit.
    stream = io.FileIO(sys.stdin.fileno(), closefd=False)
    while raw := await detached(stream.readline):
        text = raw.decode("utf-8-sig", "replace").strip()
        print(f"> {printable(text)}")
        yield text
