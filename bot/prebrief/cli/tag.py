import json
import sys
from typing import Any

import click

from prebrief.cli.options import print_rows
from prebrief.json_rows import action_row
from prebrief.model import Kind, Passage


@click.command("tag")
@click.option("--terms", type=click.IntRange(min=0), metavar="N", help="Give the N best terms.")
def command(terms: int | None) -> None:
    """Find action items and terms in texts, with no store.

    Each line of input is {"id", "kind": "mail" | "chat" | "document", "subject", "text"}.
    """
    from prebrief.pipeline.tagging import actions_in
    from prebrief.text.terms import WordStatistics, extract_terms

    ids, passages, failed = [], [], False
    for number, line in enumerate(sys.stdin.buffer, 1):
        try:
            if line.strip():
                row = json.loads(line)
                passages.append(_passage(row))
                ids.append(row["id"])
        except ValueError, RecursionError:
            form = '{"id": 1, "kind": "mail" | "chat" | "document", "text": "..."}'
            click.echo(f"Line {number} was skipped. Write it as {form}.", err=True)
            failed = True
    found, _ = extract_terms(passages, WordStatistics(), count=terms)
    actions = actions_in(passages, [True] * len(passages))
    print_rows(
        {
            "id": each,
            "actions": [action_row(action) for action in its_actions],
            "terms": [term.text for term in its_terms],
        }
        for each, its_actions, its_terms in zip(ids, actions, found, strict=True)
    )
    sys.exit(failed)


def _passage(row: Any) -> Passage:
    match row:
        case {"id": _, "kind": str(kind), "text": str(text)}:
            return Passage(Kind(kind), str(row.get("subject") or ""), text)
    raise ValueError
