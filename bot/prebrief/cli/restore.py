from pathlib import Path

import click

from prebrief.home import Home
from prebrief.operations.backups import restore


@click.command("restore")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.pass_obj
def command(home: Home, file: Path) -> None:
    """Put a backup in place. Stop the bot first."""
    kept = restore(home, file)
    click.echo(f"Restored into {home.data}.")
    if kept:
        click.echo(f"What was there before is in {kept}. Delete that once all is well.")
