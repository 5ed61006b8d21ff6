"""The installed program, as a user runs it."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from datetime import UTC, timedelta
from pathlib import Path

PROGRAM = Path(sys.executable).with_name("prebrief")


def prebrief(home, *arguments, stdin="", status=0, **environment):
    done = subprocess.run(
        [PROGRAM, "--home", home, *arguments],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | environment,
    )
    assert "Traceback" not in done.stderr
    assert "Unexpected" not in done.stderr
    assert done.returncode == status, done.stdout + done.stderr
    return done


def rows(home, *arguments, **options):
    return [json.loads(line) for line in prebrief(home, *arguments, **options).stdout.splitlines()]


def table(heading, **keys):
    """A table of the config, as TOML."""

    def value(of):
        if isinstance(of, dict):
            return "{ " + ", ".join(f"{key} = {value(each)}" for key, each in of.items()) + " }"
        return json.dumps(of, default=str)

    return f"[{heading}]\n" + "".join(f"{key} = {value(each)}\n" for key, each in keys.items())


def calendar(*meetings):
    """iCalendar text for meetings given as (title, start, guests' addresses, more lines...)."""
    lines = ["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:test"]
    for title, start, guests, *more in meetings:
        start = start.astimezone(UTC)
        lines += ["BEGIN:VEVENT", f"UID:{title}", f"SUMMARY:{title}", "DTSTAMP:20260101T000000Z"]
        lines += [f"DTSTART:{start:%Y%m%dT%H%M%SZ}"]
        lines += [f"DTEND:{start + timedelta(minutes=30):%Y%m%dT%H%M%SZ}"]
        lines += [*(f"ATTENDEE:mailto:{guest}" for guest in guests), *more, "END:VEVENT"]
    return "\r\n".join([*lines, "END:VCALENDAR", ""])


@contextmanager
def running(home):
    """`prebrief run` as a process, logging all that it can to `run.log` in its home."""
    with (home / "run.log").open("ab") as log:
        process = subprocess.Popen([PROGRAM, "--home", home, "run", "-v"], stdout=log, stderr=log)
    try:
        yield process
    finally:
        process.kill()
        process.wait()
        print((home / "run.log").read_text()[-3000:])
