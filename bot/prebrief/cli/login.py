import asyncio

import click

from prebrief.cli.prompts import TerminalPrompter
from prebrief.config import did_you_mean, load_config
from prebrief.errors import UsageError
from prebrief.home import Home
from prebrief.logs import silence_logging
from prebrief.runtime.accounts import load_accounts
from prebrief.runtime.lock import exclusive


@click.command("login")
@click.argument("name")
@click.pass_obj
def command(home: Home, name: str) -> None:
    """Log an account in again, where that needs you. Stop the bot first."""
    silence_logging()
    accounts = load_accounts(load_config(home), home).by_heading
    chosen = {key: each for key, each in accounts.items() if name in (key, each.environment.name)}
    if not chosen:
        mend = did_you_mean(name, list(accounts)) if accounts else "Add one with: prebrief init"
        raise UsageError(f"{home.config} has no account called {name!r}.", mend)
    owner, loop = TerminalPrompter(home), asyncio.new_event_loop()
    with exclusive(home):
        for heading, account in chosen.items():
            loop.run_until_complete(account.log_in(owner))
            owner.say(f"{heading}: {loop.run_until_complete(account.check())}")
