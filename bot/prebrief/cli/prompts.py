"""Asking the owner things at the terminal."""

import getpass
import os
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import click

from prebrief.home import Home
from prebrief.replies import printable
from prebrief.settings import Secret


class TerminalPrompter:
    def __init__(self, home: Home) -> None:
        self._home = home

    def say(self, text: str) -> None:
        click.echo(printable(text))

    def ask(self, question: str, *, default: str | None = None) -> str:
        suffix = " " if question.endswith("?") else ": "
        answer = click.prompt(question, default, prompt_suffix=suffix, show_default=bool(default))
        return str(answer).strip()

    def choose(self, question: str, options: Sequence[str]) -> str:
        click.echo()
        for number, option in enumerate(options, 1):
            self.say(f"  {number}. {option}")
        chosen: int = click.prompt(
            question, type=click.IntRange(1, len(options)), prompt_suffix=" "
        )
        return options[chosen - 1]

    def confirm(self, question: str, *, default: bool) -> bool:
        return click.confirm(question, default, prompt_suffix=" ")

    def ask_hidden(self, question: str) -> str:
        prompt = f"{question.rstrip('?:')} (not shown): "
        try:
            return getpass.getpass(prompt) if sys.stdin.isatty() else input(prompt)
        except EOFError:
            raise click.Abort from None

    def ask_secret(self, question: str) -> Secret:
        secret = self.ask_hidden(question)
        self._home.secrets.mkdir(mode=0o700, parents=True, exist_ok=True)
        handle, name = tempfile.mkstemp(prefix="", dir=self._home.secrets)
        with os.fdopen(handle, "w", encoding="utf-8") as file:
            file.write(secret + "\n")
        return Secret(file=Path(name))
