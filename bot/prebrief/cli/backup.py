from pathlib import Path

import click

from prebrief.errors import UsageError
from prebrief.home import Home
from prebrief.operations.backups import back_up


@click.command("backup")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.pass_obj
def command(home: Home, file: Path) -> None:
    """Write the store, config, secrets and keys to a zip file. Safe while the bot runs."""
    if not file.absolute().parent.is_dir():
        raise UsageError(f"There is no folder {file.parent}.", "Make it first.")
    back_up(home, file.absolute())
    click.echo(f"Wrote {file}. It holds your messages and keys unencrypted: keep it private.")
