import time

import click

from prebrief.errors import PrebriefError
from prebrief.home import Home

STALE_SECONDS = 120


@click.command("health")
@click.pass_obj
def command(home: Home) -> None:
    """Exit with 0 only if a running bot is watching for meetings."""
    if not home.heartbeat.exists() or time.time() - home.heartbeat.stat().st_mtime > STALE_SECONDS:
        raise PrebriefError(
            "The event sensor has stopped: the bot is not running, or no chat is connected.",
            "Run: prebrief doctor",
        )
    click.echo("The event sensor is running.")
