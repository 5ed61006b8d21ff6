"""Asking the owner things at the terminal."""

import getpass
import os
import re
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import click

from prebrief.home import Home
from prebrief.replies import printable
from prebrief.settings import Secret

_QUOTED = re.compile(r"""^(['"])([^'"]*)\1$""")


class TerminalPrompter:
    def __init__(self, home: Home) -> None:
        self._home = home

    def say(self, text: str) -> None:
        click.echo(printable(text))

    def ask(self, question: str, *, default: str | None = None) -> str:
        suffix = " " if question.endswith("?") else ": "
        answer = click.prompt(question, default, prompt_suffix=suffix, show_default=bool(default))
        # A path that is dragged into a terminal comes in quotes.
        return _QUOTED.sub(r"\2", str(answer).strip())

    def choose(self, question: str, options: Sequence[str]) -> str:
        click.echo()
        for number, option in enumerate(options, 1):
            self.say(f"  {number}. {option}")
        numbered = {str(number): option for number, option in enumerate(options, 1)}
        while (answer := self.ask(question).lower().rstrip(".")) not in numbered:
            named = [each for each in options if answer in re.findall(r"\w+", each.lower())]
            if len(named) == 1:
                return named[0]
            self.say(f"Type a number from 1 to {len(options)}.")
        return numbered[answer]

    def confirm(self, question: str, *, default: bool) -> bool:
        return click.confirm(question, default, prompt_suffix=" ")

    def ask_hidden(self, question: str) -> str:
        prompt = f"{question.rstrip('?:')} (not shown): "
        try:
            return getpass.getpass(prompt) if sys.stdin.isatty() else input(prompt)
        except EOFError, KeyboardInterrupt:
            raise click.Abort from None

    def ask_secret(self, question: str) -> Secret:
        secret = self.ask_hidden(question)
        self._home.secrets.mkdir(mode=0o700, parents=True, exist_ok=True)
        handle, name = tempfile.mkstemp(prefix="", dir=self._home.secrets)
        with os.fdopen(handle, "w", encoding="utf-8") as file:
            file.write(secret + "\n")
        return Secret(file=Path(name))
