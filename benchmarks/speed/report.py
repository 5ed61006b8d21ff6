"""The results so far, as a file and as Markdown."""

import json
import os
import platform
import re
import sqlite3
from pathlib import Path

from benchmarks.speed.figures import HUGE, LARGE, Figure
from benchmarks.speed.rows import ROWS
from benchmarks.speed.rows.importing import PER_MESSAGE

LEGEND = (
    "Two times are the median and the 95th percentile, and the second is judged."
    " Bold figures miss their reach."
)


def load(file):
    """By size and then by row: its figures, its failure if any, and when and how it ran."""
    return json.loads(file.read_text()) if file.exists() else {}


def record(file, size, row, result):
    results = load(file)
    results.setdefault(str(size), {})[row] = result
    file.write_text(json.dumps(results, indent=1))


def hardware():
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    return (
        f"{len(os.sched_getaffinity(0))} cores of {model[1] if model else platform.machine()},"
        f" {memory:.0f} GB, {platform.system()}, Python {platform.python_version()},"
        f" SQLite {sqlite3.sqlite_version}"
    )


def markdown(results, sizes, rows):
    figures = {
        (row, size): _figures(results, size, row)
        for row in ROWS
        for size in sizes
        if row in rows and row in results.get(str(size), {})
    }
    tables = [*_command_tables(figures, sizes), _summary(figures, sizes)]
    failures = [
        f"**{row} failed at {size:,}:** {failure.splitlines()[0]}"
        for row, size in figures
        if (failure := results[str(size)][row]["failure"])
    ]
    return "\n\n".join([*tables, *failures, f"{hardware()}. {LEGEND}"])


def _figures(results, size, row):
    result = results[str(size)][row]
    figures = [Figure(**each) for each in result["figures"]]
    if size == HUGE:
        smaller = results.get(str(LARGE), {}).get(row, {}).get("figures", ())
        figures += [
            Figure(f"{PER_MESSAGE} ÷ that at {LARGE:,}", ours.value / other["value"], "×", "≤ 1.5")
            for ours in figures
            for other in smaller
            if ours.measure == other["measure"] == PER_MESSAGE
        ]
    return figures


def _summary(figures, sizes):
    lines = {}
    for (row, size), found in figures.items():
        for each in found:
            if not each.detail:
                lines.setdefault((row, each.measure), {})[size] = each
    body = [
        [
            row,
            measure,
            *(_cell(by_size.get(size)) for size in sizes),
            _reaches(by_size),
        ]
        for (row, measure), by_size in lines.items()
    ]
    return _table(["Row", "Measure", *(f"{size:,}" for size in sizes), "Reach"], body)


def _reaches(by_size):
    reaches = {size: each.reach for size, each in by_size.items() if each.reach}
    if len(reaches) == len(by_size) and len(set(reaches.values())) == 1:
        return reaches.popitem()[1]
    return "; ".join(f"{reach} at {size:,}" for size, reach in reaches.items())


def _command_tables(figures, sizes):
    for size in sizes:
        lines = {}
        for row in ROWS:
            for each in figures.get((row, size), ()):
                if each.detail:
                    lines.setdefault(each.measure, {})[row] = each
        rows = [row for row in ROWS if any(row in by_row for by_row in lines.values())]
        body = [[text, *(_cell(by_row.get(row)) for row in rows)] for text, by_row in lines.items()]
        if body:
            yield _table([f"At {size:,}", *rows], body)


def _table(head, body):
    return "\n".join(f"| {' | '.join(cells)} |" for cells in [head, ["---"] * len(head), *body])


def _cell(figure):
    if figure is None:
        return ""
    numbers = (_number(each) for each in (figure.median, figure.value) if each is not None)
    text = f"{' / '.join(numbers)} {figure.unit}".strip()
    return f"{f'**{text}**' if _misses(figure) else text} {figure.note}".strip()


def _misses(figure):
    if not figure.reach:
        return False
    sign, limit = figure.reach.split()
    return figure.value > float(limit) if sign == "≤" else figure.value < float(limit)


def _number(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
