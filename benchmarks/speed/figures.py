"""What a row yields."""

import math
import time
from statistics import median
from typing import NamedTuple

LARGE, HUGE = 44_000, 500_000


class Failed(Exception):
    """An answer was an error, or empty, so its time means nothing."""


class Figure(NamedTuple):
    measure: str
    value: float
    unit: str = ""
    reach: str = ""
    """Such as "≤ 300", at the sizes for which there is one."""
    median: float | None = None
    """Where there is one, the value is the 95th percentile."""
    note: str = ""
    detail: bool = False


def percentile_95(values):
    """By nearest rank, so it is the slowest of fewer than twenty."""
    return sorted(values)[math.ceil(0.95 * len(values)) - 1]


def spread(measure, seconds, reach="", **more):
    if not seconds:
        raise Failed(f"Nothing was timed for {measure}.")
    return Figure(
        measure, 1000 * percentile_95(seconds), "ms", reach, 1000 * median(seconds), **more
    )


def timed(work, *arguments, **options):
    began = time.perf_counter()
    result = work(*arguments, **options)
    return time.perf_counter() - began, result


def wait_for(look, what, seconds=120, pause=0.1):
    deadline = time.monotonic() + seconds
    while not (found := look()):
        if time.monotonic() > deadline:
            raise Failed(f"Waited {seconds} s in vain for {what}.")
        time.sleep(pause)
    return found
