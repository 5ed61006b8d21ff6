"""The shell. Each command is a module that is loaded only when it is called."""

import importlib
import os
import sys
from pathlib import Path

import click

from prebrief import registry
from prebrief.errors import PrebriefError, UsageError
from prebrief.home import Home
from prebrief.replies import printable
from prebrief.tuning import tune_process

_MODULES = {
    "demo": "demo",
    "import": "import_",
    "chat": "chat",
    "init": "init",
    "login": "login",
    "doctor": "doctor",
    "run": "run",
    "health": "health",
    "backup": "backup",
    "restore": "restore",
    "agenda": "agenda",
    "prep": "prep",
    "export": "export",
    "tag": "tag",
}


class _Commands(click.Group):
    """The shell's own commands, and then every command of the chat."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(dict.fromkeys([*_MODULES, *registry.names(registry.Group.COMMANDS)]))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in _MODULES:
            module = importlib.import_module(f"{__name__}.{_MODULES[cmd_name]}")
            command: click.Command = module.command
            return command
        if cmd_name in registry.names(registry.Group.COMMANDS):
            from prebrief.cli.asking import shell_command

            return shell_command(cmd_name)
        return None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--home",
    envvar="PREBRIEF_HOME",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder for the store and config.toml. Also PREBRIEF_HOME.",
)
@click.version_option(package_name="prebrief")
@click.pass_context
def shell(context: click.Context, home: Path | None) -> None:
    """Briefs you before each meeting, from your own mail, chat and documents."""
    context.obj = Home.at(home)


def main() -> None:
    os.umask(0o077)
    tune_process()
    try:
        shell(prog_name="prebrief")
    except PrebriefError as error:
        click.echo(printable(str(error)), err=True)
        sys.exit(2 if isinstance(error, UsageError) else 1)
    except Exception as error:
        if os.environ.get("PREBRIEF_DEBUG"):
            raise
        from prebrief.logs import describe

        click.echo(f"prebrief stopped: {describe(error)}", err=True)
        sys.exit(1)
