"""The chat's commands, from the shell."""

import sys

import click

from prebrief.cli import options
from prebrief.cli.terminal import rendered
from prebrief.clock import system_clock
from prebrief.conversation import Situation, dispatch
from prebrief.conversation.paging import present
from prebrief.home import Home
from prebrief.store import Store

CHANNEL = "shell"
# So that `find budget -draft` passes `-draft` on as a word.
WORDS_AS_TYPED = {"ignore_unknown_options": True, "help_option_names": ["--help"]}


def shell_command(name: str) -> click.Command:
    command = dispatch.load(name)
    examples = [f"  prebrief {each.text}" for each in command.examples if each.in_help]
    paragraphs = [*command.description.split("\n"), "\n".join(["\b", *examples])]

    @click.command(name, help="\n\n".join(paragraphs), context_settings=WORDS_AS_TYPED)
    @options.as_json
    @click.option(
        "--limit", type=click.IntRange(1, 100_000), metavar="N", help="At most N results."
    )
    @click.option("--yes", is_flag=True, help="Go ahead without asking.")
    @click.argument("words", nargs=-1, metavar=command.arguments)
    @click.pass_obj
    def run(
        home: Home, as_json: bool, limit: int | None, yes: bool, words: tuple[str, ...]
    ) -> None:
        if words and not command.arguments:
            raise click.UsageError(f"{name} takes no words.")
        ask(home, name, words, as_json=as_json, limit=limit, sure=yes)

    return run


def ask(
    home: Home,
    name: str,
    words: tuple[str, ...],
    *,
    as_json: bool,
    limit: int | None = None,
    sure: bool = False,
) -> None:
    situation = Situation(CHANNEL, system_clock(), home.zone(), False, local=True, limit=limit)
    with Store.open(home.store) as store:
        reply = dispatch.run(store, name, " ".join(words), situation, sure=sure)
        if reply.on_yes:
            click.echo(reply.plain_text().rpartition("\n")[0], err=True)
            if not sys.stdin.isatty():
                raise click.UsageError("Add --yes to go ahead.")
            click.confirm("Go ahead?", abort=True, err=True)
            reply = dispatch.run_confirmed(store, reply.on_yes, situation)
        if not as_json:
            click.echo(rendered(present(store, reply, situation, whole=True)), color=True)
        elif reply.rows:
            options.print_rows(reply.rows[:limit])
        else:
            click.echo(reply.plain_text(), err=True)
