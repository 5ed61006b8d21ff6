"""The installed program, as a user runs it."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from datetime import UTC, timedelta
from pathlib import Path

from tests.servers.loopback import PASSWORD

PROGRAM = Path(sys.executable).with_name("prebrief")
SECRETS = (PASSWORD, "syt_")  # The second starts each of Synapse's tokens.
NEVER_LOGGED = (*SECRETS, "Harbor", "revised pricing", "Traceback")
"""Every message, meeting and note in the tests that run the bot has one of these words."""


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
    assert not any(secret in done.stdout + done.stderr for secret in SECRETS)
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


def processes_of(home):
    """The id of each live process that `running` started on this home, and of their children."""
    found = []
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if f"PREBRIEF_HOME={home}\0".encode() in (folder / "environ").read_bytes():
                found.append(int(folder.name))
    return found


@contextmanager
def running(home, *arguments, program=(PROGRAM,), **environment):
    """A process of the program, by default `prebrief run` with all that it can log.

    Its output goes to `run.log` in its home, which must hold no traceback and nothing private.
    At the end it is killed, and must leave no process behind.
    """
    log = home / "run.log"
    # Through a pipe, so that a limit on the size of the program's files spares the log.
    with (
        log.open("ab") as file,
        subprocess.Popen(["cat"], stdin=subprocess.PIPE, stdout=file) as scribe,
    ):
        process = subprocess.Popen(
            # A shell that starts the tests in the background has Ctrl-C ignored.
            ["env", "--default-signal=INT", *program, *(arguments or ("run", "-v"))],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=scribe.stdin,
            env=os.environ | {"PREBRIEF_HOME": str(home)} | environment,
            process_group=0,
        )
        try:
            yield process
        except BaseException:
            print(log.read_text()[-3000:])
            raise
        finally:
            with process:
                process.kill()
    deadline = time.monotonic() + 30
    while left := processes_of(home):
        assert time.monotonic() < deadline, f"processes were left behind: {left}"
        time.sleep(0.05)
    logged = log.read_text()
    assert [words for words in NEVER_LOGGED if words in logged] == [], logged[-3000:]
