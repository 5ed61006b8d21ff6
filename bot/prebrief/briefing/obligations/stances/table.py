"""The learned weights: a row for each word or pair of words, and a column for each verdict."""

from functools import cache
from operator import mul
from pathlib import Path

from prebrief.briefing.obligations.stances.evidence import Evidence

WEIGHTS = Path(__file__).with_name("weights.tsv")
HEADING = "COLUMNS"
RELEASE = "release"
UNITS = 20
"""Weights are stored as whole numbers, in so many parts of one."""


def weigh(evidence: Evidence) -> dict[str, float]:
    """Each column's score, in log odds."""
    rows = _rows()
    known = {feature: value for feature, value in evidence.items() if feature in rows}
    columns = zip(*map(_row, known), strict=True)
    totals = [sum(map(mul, known.values(), column)) / UNITS for column in columns]
    return dict(zip(rows[HEADING].split(), totals, strict=True))


@cache
def _rows() -> dict[str, str]:
    # A brief needs few of the rows, so their numbers are left as text until then.
    return dict(line.split("\t") for line in WEIGHTS.read_text("utf-8").splitlines())


@cache
def _row(feature: str) -> tuple[int, ...]:
    return tuple(map(int, _rows()[feature].split()))
