"""Options and output that several shell commands share."""

import json
import sys
from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta, tzinfo

import click

YEARS = range(1800, 3000)

as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON Lines.")
range_start = click.option("--from", "start", metavar="TIME", help="An ISO 8601 date or time.")
range_end = click.option("--to", "end", metavar="TIME", help="The end, itself not included.")


def time_from(text: str, option: str, zone: tzinfo) -> datetime:
    try:
        when = datetime.fromisoformat(text.strip())
    except ValueError:
        when = None
    if when is None or when.year not in YEARS:
        mend = f"Write it like 2027-03-14 or 2027-03-14T09:30, from {YEARS[0]} to {YEARS[-1]}."
        raise click.BadParameter(f"{text!r} is not a date or time. {mend}", param_hint=option)
    return when if when.tzinfo else when.replace(tzinfo=zone)


def time_range(
    start: str | None, end: str | None, now: datetime, zone: tzinfo
) -> tuple[datetime, datetime]:
    """The range that --from and --to give. It starts now and lasts a week unless told."""
    first = time_from(start, "--from", zone) if start else now
    last = time_from(end, "--to", zone) if end else first + timedelta(days=7)
    if last < first:
        raise click.BadParameter("it comes before --from.", param_hint="--to")
    return first, last


def print_rows(rows: Iterable[Mapping[str, object]]) -> None:
    # Escaped to ASCII, so that nobody's text can hold a terminal code or a line separator.
    sys.stdout.writelines(json.dumps(row) + "\n" for row in rows)
    sys.stdout.flush()
