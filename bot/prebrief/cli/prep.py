from dataclasses import replace
from itertools import count

import click

from prebrief import agenda
from prebrief.briefing import brief_for
from prebrief.cli import options
from prebrief.clock import system_clock
from prebrief.config import load_config
from prebrief.home import Home
from prebrief.replies import Reply
from prebrief.store import Store


@click.command("prep")
@options.as_json
@options.range_start
@options.range_end
@click.pass_obj
def command(home: Home, as_json: bool, start: str | None, end: str | None) -> None:
    """Show the brief for each meeting in a range."""
    zone, lead = home.zone(), load_config(home).briefs.lead
    span = options.time_range(start, end, system_clock(), zone)
    with Store.open(home.store) as store:
        for occurrence in agenda.starting(store, *span, zone):
            brief = brief_for(store, occurrence, now=occurrence.start, zone=zone, lead=lead)
            numbers = count(1)
            lines = [replace(x, number=next(numbers)) if x.ref else x for x in brief.reply.lines]
            text = Reply(tuple(lines)).plain_text()
            if as_json:
                options.print_rows([brief.as_row(text)])
            else:
                click.echo(text + "\n")
