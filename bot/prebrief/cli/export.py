import sys
from collections.abc import Iterator
from datetime import tzinfo

import click

from prebrief.cli import options
from prebrief.clock import system_clock
from prebrief.home import Home
from prebrief.json_rows import JsonRow, action_row, item_row
from prebrief.store import Store, activities, analyses, items


@click.command("export")
@options.as_json
@click.option(
    "--format", "syntax", type=click.Choice(["turtle", "ntriples"]), help="Print the RDF graph."
)
@click.pass_obj
def command(home: Home, as_json: bool, syntax: str | None) -> None:
    """Print everything in the store, as JSON Lines or as RDF."""
    if as_json and syntax:
        raise click.UsageError("Give either --json or --format.")
    if syntax:
        from prebrief.graph.export import lines

        graph = lines(home.store, system_clock(), home.zone(), turtle=syntax == "turtle")
        # Both are UTF-8, whatever the terminal's encoding.
        sys.stdout.buffer.writelines(map(str.encode, graph))
        sys.stdout.buffer.flush()
    else:
        with Store.open(home.store) as store:
            options.print_rows(_rows(store, home.zone()))


def _rows(store: Store, zone: tzinfo) -> Iterator[JsonRow]:
    for page in items.pages(store):
        ids = [item.id for item in page]
        terms = analyses.terms_of(store, ids)
        actions = analyses.actions_of(store, page)
        activity = activities.activity_of(store, ids)
        for item in page:
            yield item_row(item, zone) | {
                "to": [each.address for each in item.to],
                "cc": [each.address for each in item.cc],
                "room": item.room or None,
                "thread": str(item.thread),
                "origin": item.origin.value,
                "own_text": item.own_text,
                "terms": [term.text for term in terms.get(item.id, ())],
                "actions": [action_row(action) for action in actions[item.id]],
                "activity": activity.get(item.id),
            }
