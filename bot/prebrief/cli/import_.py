import asyncio
import os
import sys

import click

from prebrief.cli.progress import progress
from prebrief.clock import system_clock
from prebrief.config import load_config
from prebrief.home import Home
from prebrief.model import bare_address
from prebrief.pipeline.importing import import_path
from prebrief.pipeline.intake import Intake
from prebrief.pipeline.workers import Workers
from prebrief.replies import printable
from prebrief.runtime.watchdog import run_until_stopped
from prebrief.store import Store, analyses, items, people
from prebrief.store.background import BackgroundStore


@click.command("import")
@click.option("--me", multiple=True, metavar="ADDRESS", help="An address of yours. Remembered.")
@click.option("--no-analyse", is_flag=True, help="Stop once everything is searchable.")
@click.argument("paths", nargs=-1, type=click.Path(readable=False))
@click.pass_obj
def command(home: Home, me: tuple[str, ...], no_analyse: bool, paths: tuple[str, ...]) -> None:
    """Read mail, calendars, contacts, chat logs and documents, or folders of them.

    With no path, finish analysing what an earlier import stored.
    """
    failures = run_until_stopped(import_paths(home, me, paths, analyse=not no_analyse))
    for failure in failures:
        _tell(failure)
    sys.exit(bool(failures))


async def import_paths(
    home: Home, me: tuple[str, ...], paths: tuple[str, ...], *, analyse: bool
) -> list[str]:
    config, zone = load_config(home), home.zone()
    failures = []
    async with BackgroundStore(home.store, bulk=True) as db:
        await db.write(people.remember_owner, [*map(bare_address, me), *config.me])
        before = await db.run(items.count)
        with Workers() as workers:
            intake = Intake(db, workers, zone, system_clock, config.keep_days)
            with progress("Reading") as advance:
                for path in map(os.path.abspath, paths):
                    failures += await import_path(intake, path, advance)
            if owner := await db.write(_infer_owner):
                _tell(f"I take you to be {owner}. If not, run: prebrief import --me ADDRESS")
            if analyse:
                await _analyse(intake, config.activity_prior)
        after = await db.run(items.count)
    _tell(f"{max(after - before, 0):,} new, {after:,} items in all.")
    return failures


async def _analyse(intake: Intake, prior: str) -> None:
    backlog = await intake.db.run(analyses.backlog)
    if not backlog:
        return
    from prebrief.briefing import look_ahead
    from prebrief.pipeline.analysis import Analyser

    with progress("Analysing", backlog) as advance:
        await asyncio.gather(Analyser(intake, prior).finish(advance), intake.consolidate(backlog))
        await intake.db.run(look_ahead, intake.clock(), intake.zone, backlog)


def _infer_owner(store: Store) -> str | None:
    owner = None if people.owner_is_stated(store) else people.likeliest_owner(store)
    if owner:
        people.remember_owner(store, [owner], inferred=True)
    return owner


def _tell(text: str) -> None:
    click.echo(printable(text), err=True)
