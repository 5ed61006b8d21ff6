import tempfile
from pathlib import Path

import click

from prebrief.cli.chat import Terminal, talk
from prebrief.cli.import_ import import_paths
from prebrief.clock import system_clock
from prebrief.home import Home
from prebrief.runtime.watchdog import run_until_stopped
from prebrief.sample import OWNER, write_sample_week


@click.command("demo")
def command() -> None:
    """Try prebrief on a made-up week. Your own data is not touched."""
    click.echo(
        "You are Alex Rivera. I am reading your mail, chat, documents and calendar.\n"
        "After the brief, try: show 1, done 1, why 4, todo, find pricing, who priya\n",
        err=True,
    )
    with tempfile.TemporaryDirectory(prefix="prebrief-demo-") as folder:
        home, week = Home.at(Path(folder, "home")), Path(folder, "week")
        write_sample_week(week, system_clock().astimezone(home.zone()))
        run_until_stopped(_demo(home, week))


async def _demo(home: Home, week: Path) -> None:
    await import_paths(home, (OWNER,), (str(week),), analyse=True)
    await talk(home, Terminal(speaks_first=True), briefs=True)
