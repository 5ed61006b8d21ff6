import asyncio
import logging
from contextlib import suppress

import click

from prebrief import registry
from prebrief.clock import system_clock
from prebrief.config import Config, load_config
from prebrief.errors import ConfigError
from prebrief.home import Home
from prebrief.logs import start_logging
from prebrief.runtime.accounts import Accounts, load_accounts
from prebrief.runtime.bot import Bot
from prebrief.runtime.lock import exclusive
from prebrief.runtime.watchdog import guard_event_loop, interrupting, run_until_stopped

log = logging.getLogger(__name__)


@click.command("run")
@click.option("--verbose", "-v", is_flag=True, help="Log more. Logs never hold message text.")
@click.pass_obj
def command(home: Home, verbose: bool) -> None:
    """Read your accounts, post briefs and answer commands, until stopped."""
    start_logging(verbose=verbose)
    config = load_config(home)
    if not config.sources and not config.chats:
        raise ConfigError(f"{home.config} names no account.", "Add some with: prebrief init")
    if not config.chats:
        log.warning("No chat is set up, so briefs are posted nowhere. Add one with: prebrief init")
    with exclusive(home):
        with interrupting():
            accounts = load_accounts(config, home)
            registry.formats()  # With one that fails to load, mail would lose its attachments.
        with suppress(KeyboardInterrupt):
            run_until_stopped(_serve(home, config, accounts), status=0)
        home.heartbeat.unlink(missing_ok=True)
    log.info("Stopped.")


async def _serve(home: Home, config: Config, accounts: Accounts) -> None:
    async with Bot.open(home, config, system_clock) as bot:
        log.info("Running. Sources: %s.", ", ".join(accounts.sources) or "none")
        guard = asyncio.create_task(guard_event_loop())
        try:
            await bot.serve(accounts)
        finally:
            guard.cancel()
