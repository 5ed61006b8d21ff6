"""Running a query in a process of its own, since rdflib cannot be told to stop."""

import json
import os
import pickle
import signal
import subprocess
import sys
from datetime import datetime, tzinfo
from pathlib import Path
from typing import NamedTuple

from prebrief.clock import system_clock
from prebrief.errors import UsageError
from prebrief.graph import limits
from prebrief.graph.meetings import expanded_range

NARROW_IT = "Start from one person, term or event, or add a LIMIT."


class Request(NamedTuple):
    store_path: Path
    query: str
    zone: tzinfo
    meetings: tuple[datetime, datetime]
    conceal: bool
    seconds: float


def run_query(
    store_path: Path, query: str, zone: tzinfo, *, conceal: bool, now: datetime | None = None
) -> list[dict[str, str]]:
    """The answer to a SPARQL query. With `conceal`, what arrived encrypted is not in the graph."""
    meetings = expanded_range(store_path, now or system_clock(), zone)
    answer = _ask(Request(store_path, query, zone, meetings, conceal, limits.SECONDS))
    if answer is None:
        raise UsageError(f"The query was stopped after {limits.SECONDS} seconds.", NARROW_IT)
    if not answer.endswith(b"\n"):
        raise too_hungry()
    rows, fault = json.loads(answer)
    if fault:
        raise UsageError(*fault)
    return list(rows)


def too_hungry() -> UsageError:
    return UsageError(f"The query needs over {limits.MEMORY_MEGABYTES} MB of memory.", NARROW_IT)


def _ask(request: Request) -> bytes | None:
    """What the child printed, or None if it ran out of time."""
    watched, lifeline = os.pipe()
    try:
        child = subprocess.run(
            [sys.executable, "-P", "-m", "prebrief.graph.child", str(watched)],
            input=pickle.dumps(request),
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # rdflib's warnings quote the data
            pass_fds=[watched],
            start_new_session=True,  # Ctrl-C is for the parent to act on
            timeout=request.seconds,
            check=False,
        )
    except subprocess.TimeoutExpired:
        return None
    finally:
        os.close(watched)
        os.close(lifeline)
    return None if child.returncode == -signal.SIGALRM else child.stdout
