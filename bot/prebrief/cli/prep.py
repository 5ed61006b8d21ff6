import click

from prebrief import agenda
from prebrief.briefing import brief_for
from prebrief.cli import options
from prebrief.cli.asking import WORDS_AS_TYPED, ask
from prebrief.cli.terminal import rendered
from prebrief.clock import system_clock
from prebrief.conversation.briefs import brief_row
from prebrief.home import Home
from prebrief.store import Store


@click.command("prep", context_settings=WORDS_AS_TYPED)
@options.as_json
@options.range_start
@options.range_end
@click.argument("words", nargs=-1, metavar="[next | N | TIME | WORDS]")
@click.pass_obj
def command(
    home: Home, as_json: bool, start: str | None, end: str | None, words: tuple[str, ...]
) -> None:
    """The brief for your next meeting, or for the one that you name.

    With --from or --to: the brief for each meeting in that range, as it stood at its start.
    """
    if not (start or end):
        ask(home, "prep", words, as_json=as_json)
        return
    if words:
        raise click.UsageError("Name a meeting or give a range, not both.")
    from prebrief.config import load_config

    zone, lead = home.zone(), load_config(home).briefs.lead
    span = options.time_range(start, end, system_clock(), zone)
    with Store.open(home.store) as store:
        for occurrence in agenda.starting(store, *span, zone):
            brief = brief_for(store, occurrence, now=occurrence.start, zone=zone, lead=lead)
            if as_json:
                options.print_rows([brief_row(brief)])
            else:
                # With no numbers: they are not recorded, so `done 1` would hit something else.
                click.echo(rendered(brief.reply) + "\n", color=True)
