"""The process that answers one query. The system holds it to its limits, whatever rdflib does."""

import fcntl
import json
import os
import pickle
import resource
import select
import signal
import sys
from contextlib import suppress

from prebrief.errors import PrebriefError, UsageError
from prebrief.graph import limits, sparql
from prebrief.graph.asking import Request, too_hungry
from prebrief.graph.view import View
from prebrief.store.triples import Reader


def _end_with_parent(watched: int, seconds: float) -> None:
    # Unhandled, either signal ends the process even in the middle of a regular expression.
    for ending in (signal.SIGIO, signal.SIGALRM):
        signal.signal(ending, signal.SIG_DFL)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [ending])
    signal.setitimer(signal.ITIMER_REAL, seconds)
    fcntl.fcntl(watched, fcntl.F_SETOWN, os.getpid())
    fcntl.fcntl(watched, fcntl.F_SETFL, os.O_ASYNC)
    closing = select.poll()
    closing.register(watched)
    if closing.poll(0):
        sys.exit()


def seal() -> None:
    """From here on no file or socket can be opened, and no file written to."""
    for limit in (resource.RLIMIT_NOFILE, resource.RLIMIT_FSIZE, resource.RLIMIT_CORE):
        resource.setrlimit(limit, (0, 0))


def _rows(request: Request) -> list[dict[str, str]]:
    path, meetings = request.store_path, request.meetings
    try:
        query = sparql.prepared(request.query)
        with Reader.open(path, meetings, conceal=request.conceal, spill=False) as reader:
            graph = View(reader, request.zone).graph()
            seal()
            return sparql.answer(graph, query)
    except PrebriefError:
        raise
    except MemoryError:
        raise too_hungry() from None
    except RecursionError:
        raise UsageError("The query is too long or nested too deeply.", "Split it up.") from None
    except Exception as error:
        # Its message could quote the data.
        raise UsageError(
            f"The query could not be worked out ({type(error).__name__}).",
            "Check its regular expressions, and that it compares and sums like with like.",
        ) from None


def main() -> None:
    request: Request = pickle.load(sys.stdin.buffer)
    _end_with_parent(int(sys.argv[1]), request.seconds)
    with suppress(ValueError):  # a lower limit is in force, or the system has none
        resource.setrlimit(resource.RLIMIT_AS, (limits.MEMORY_MEGABYTES << 20,) * 2)
    try:
        answer = json.dumps([_rows(request), None])
    except PrebriefError as fault:
        answer = json.dumps([[], [fault.cause, fault.mend]])
    print(answer, flush=True)


if __name__ == "__main__":
    main()
