import asyncio
import secrets
import sys
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import click

from prebrief.api.chats import Chat
from prebrief.clock import system_clock
from prebrief.config import load_config
from prebrief.errors import ConfigError
from prebrief.home import Home
from prebrief.logs import describe, silence_logging
from prebrief.operations import checks
from prebrief.operations.onboarding import CHECK_SECONDS
from prebrief.pipeline.intake import Intake
from prebrief.pipeline.workers import Workers
from prebrief.replies import Reply, printable
from prebrief.runtime.accounts import Accounts, channel_of, load_accounts
from prebrief.runtime.feed import StoredFeed
from prebrief.runtime.lock import AlreadyRunning, exclusive
from prebrief.store import Store, outbox, places
from prebrief.store.background import BackgroundStore

TEST_BRIEF = "This is a test brief. Real ones come here before each meeting that needs one."
PROBLEMS_SHOWN = 10

Check = Callable[[], Awaitable[str]]


@click.command("doctor")
@click.option("--send-test", is_flag=True, help="Also send a test brief on each chat.")
@click.pass_obj
def command(home: Home, send_test: bool) -> None:
    """Check the config, the store, the models, the clock and each account."""
    silence_logging()
    sys.exit(not asyncio.run(_examine(home, send_test)))


async def _examine(home: Home, send_test: bool) -> bool:
    try:
        config = load_config(home)
        accounts = load_accounts(config, home)
    except ConfigError as error:
        return _report("config", str(error), passed=False)
    _report("config", str(home.config) if home.config.exists() else "none yet: run prebrief init")
    passed = await _run("store", partial(asyncio.to_thread, checks.check_store, home))
    local: dict[str, Callable[[], str]] = {"models": checks.check_models}
    if passed:
        _list_problems(home)
        local["privacy"] = partial(checks.check_privacy, home)
        local["you"] = partial(checks.check_owner, home, [*config.me, *accounts.owner_addresses])
        local["clock"] = partial(checks.check_clock, home, system_clock())
    for name, check in local.items():
        passed &= await _run(name, partial(asyncio.to_thread, check))
    for heading, account in accounts.by_heading.items():
        passed &= await _run(heading, account.check, CHECK_SECONDS)
    if send_test:
        passed &= await _run("test brief", partial(_send_test, home, accounts), CHECK_SECONDS)
    return passed


async def _run(name: str, check: Check, seconds: float | None = None) -> bool:
    try:
        return _report(name, await asyncio.wait_for(check(), seconds))
    except Exception as error:
        return _report(name, describe(error), passed=False)


def _report(name: str, finding: str, *, passed: bool = True) -> bool:
    verdict = click.style("ok  ", fg="green") if passed else click.style("FAIL", fg="red")
    click.echo(f"{verdict}  {name}: {printable(finding)}")
    return passed


def _list_problems(home: Home) -> None:
    with Store.open(home.store) as store:
        problems = places.all_problems(store)
    for problem in problems[:PROBLEMS_SHOWN]:
        click.echo(f"      set aside: {printable(problem)}")
    if len(problems) > PROBLEMS_SHOWN:
        click.echo(f"      and {len(problems) - PROBLEMS_SHOWN:,} more")


async def _send_test(home: Home, accounts: Accounts) -> str:
    if not accounts.chats:
        raise ConfigError("There is no chat to send it on.", "Add one with: prebrief init")
    async with BackgroundStore(home.store) as db:
        try:
            with exclusive(home), Workers() as workers:
                intake = Intake(db, workers, home.zone(), system_clock)
                for name, chat in accounts.chats.items():
                    await _send(chat, await StoredFeed.open(intake, channel_of(name)))
        except AlreadyRunning:
            # Two processes must not share one device's encryption state.
            await db.write(outbox.post, TEST_BRIEF, system_clock(), occasion=secrets.token_hex())
            return "handed to the running bot, which sends it within seconds"
    return f"sent on {', '.join(accounts.chats)}"


async def _send(chat: Chat[Any], feed: StoredFeed) -> None:
    async with chat.connect(feed) as conversation:
        await conversation.send(Reply.saying(TEST_BRIEF), secrets.token_hex(8))
