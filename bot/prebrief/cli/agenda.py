import click

from prebrief import agenda
from prebrief.cli import options
from prebrief.clock import system_clock
from prebrief.home import Home
from prebrief.json_rows import occurrence_row
from prebrief.replies import printable
from prebrief.store import Store


@click.command("agenda")
@options.as_json
@options.range_start
@options.range_end
@click.pass_obj
def command(home: Home, as_json: bool, start: str | None, end: str | None) -> None:
    """List the meetings in a range, by default the coming week."""
    zone = home.zone()
    span = options.time_range(start, end, system_clock(), zone)
    with Store.open(home.store) as store:
        found = agenda.occurrences(store, *span, zone)
    if as_json:
        options.print_rows(map(occurrence_row, found))
        return
    for each in found:
        hours = "all day" if each.all_day else f"{each.start:%H:%M}-{each.end:%H:%M}"
        click.echo(printable(f"{each.start:%a %Y-%m-%d}  {hours:11}  {each.title}"))
