import asyncio

import click

from prebrief.cli.prompts import TerminalPrompter
from prebrief.home import Home
from prebrief.logs import silence_logging
from prebrief.operations.onboarding import onboard


@click.command("init")
@click.pass_obj
def command(home: Home) -> None:
    """Add accounts to config.toml, trying each one."""
    silence_logging()
    click.echo("I need a chat account of my own to brief you from, then your mail and calendar.")
    click.echo("Each is saved once it works. Ctrl-C at a question leads back to this menu.")
    # Not `asyncio.run`, which would swallow the first Ctrl-C at a prompt.
    asyncio.new_event_loop().run_until_complete(onboard(home, TerminalPrompter(home)))
