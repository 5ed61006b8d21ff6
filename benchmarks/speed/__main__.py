"""Time prebrief through each interface, at several sizes of mailbox. Linux only.

Corpora, imported homes and results stay in the work folder, so that a single row can be timed again
in seconds. The rows `index` and `import` always import anew; the others reuse the home of the last
`import`. Mail of the last 32 days gets the costlier model, and is a smaller share of a larger
mailbox, which favours the larger one in time per message. The last line is JSON, and the exit
status is 1 if a row failed.
"""

import argparse
import json
import os
import shutil
import signal
import sys
import time
import traceback
from datetime import UTC, datetime
from pathlib import Path

from benchmarks.speed import report
from benchmarks.speed.figures import HUGE, LARGE
from benchmarks.speed.mailbox import Mailbox
from benchmarks.speed.rows import ROWS

ROOT = Path(__file__).resolve().parents[2]
DATA = ROOT.parent / "shared" / "data" / "speed"


def main():
    options = _options()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that servers are stopped too.
    if not DATA.is_dir():
        print(f"Skipped: the mail that the corpus is made from is not in {DATA}.")
        return 0
    if missing := [name for name in ("mu", "notmuch") if not shutil.which(name)]:
        return f"Install {' and '.join(missing)}, which prebrief is timed against."
    work = options.work.resolve()
    work.mkdir(parents=True, exist_ok=True)
    file, failed = work / "results.json", False
    for size in () if options.table else options.sizes:
        mailbox = Mailbox(DATA, work, size, options.rounds)
        if options.reimport:
            mailbox.drop_homes()
        for row in options.only:
            result = _measure(row, mailbox)
            report.record(file, size, row, result)
            failed |= bool(result["failure"])
    results = report.load(file)
    print(report.markdown(results, options.sizes, options.only))
    shown = {
        size: {row: each for row, each in results.get(str(size), {}).items() if row in options.only}
        for size in options.sizes
    }
    print(json.dumps({"hardware": report.hardware(), "results": shown}))
    return int(failed)


def _measure(row, mailbox):
    figures, failure, began, load = [], "", time.monotonic(), os.getloadavg()[0]
    try:
        for figure in ROWS[row](mailbox):
            figures.append(figure._asdict())  # noqa: PERF401 (those before a failure are kept)
    except Exception as error:
        failure = "".join(traceback.format_exception_only(error))
        print(f"FAILED: {row} at {mailbox.size:,}\n{traceback.format_exc()}", file=sys.stderr)
    seconds = round(time.monotonic() - began)
    print(f"{row} at {mailbox.size:,} took {seconds} s.", file=sys.stderr)
    when = datetime.now(UTC).isoformat(timespec="seconds")
    return {"figures": figures, "failure": failure, "when": when, "seconds": seconds, "load": load}


def _options():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    add = parser.add_argument
    add("--sizes", type=_sizes, default=[1000, LARGE, HUGE], help="default: 1000,44000,500000")
    add("--only", type=_rows, default=list(ROWS), metavar="ROW,...", help=", ".join(ROWS))
    add("--work", type=Path, default=ROOT / ".cache" / "speed", metavar="DIR")
    add("--rounds", type=int, default=5, metavar="N", help="how often each command is given")
    add("--reimport", action="store_true", help="drop the imported homes first")
    add("--table", action="store_true", help="print the results so far, and time nothing")
    return parser.parse_args()


def _sizes(text):
    sizes = [int(each) for each in text.split(",")]
    if min(sizes) < 1000:
        raise argparse.ArgumentTypeError("under 1000 messages, some answers would be empty")
    return sizes


def _rows(text):
    rows = text.split(",")
    if unknown := set(rows) - set(ROWS):
        raise argparse.ArgumentTypeError(f"no row {min(unknown)}; choose from {', '.join(ROWS)}")
    return rows


if __name__ == "__main__":
    sys.exit(main())
