import asyncio
import logging
import os
import signal
import threading
from contextlib import suppress

import click

from prebrief.clock import system_clock
from prebrief.config import Config, load_config
from prebrief.errors import ConfigError
from prebrief.home import Home
from prebrief.logs import start_logging
from prebrief.runtime.accounts import Accounts, load_accounts
from prebrief.runtime.bot import Bot
from prebrief.runtime.lock import exclusive

STOP_SECONDS = 4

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
        asyncio.run(_serve(home, config, load_accounts(config, home)))
        home.heartbeat.unlink(missing_ok=True)
    log.info("Stopped.")


async def _serve(home: Home, config: Config, accounts: Accounts) -> None:
    serving = asyncio.current_task()
    assert serving is not None

    def stop() -> None:
        serving.cancel()
        # Every write is a transaction, so whatever has not ended by then can be cut off.
        deadline = threading.Timer(STOP_SECONDS, os._exit, (0,))
        deadline.daemon = True
        deadline.start()

    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, stop)
    with suppress(asyncio.CancelledError):
        async with Bot.open(home, config, system_clock) as bot:
            log.info("Running. Sources: %s.", ", ".join(accounts.sources) or "none")
            await bot.serve(accounts)
