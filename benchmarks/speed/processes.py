"""Running programs, and reading from Linux what they and their children cost."""

import os
import re
import shlex
import subprocess
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from benchmarks.speed.figures import Failed
from tests.program import PROGRAM

SAMPLE_SECONDS = 0.1
_TROUBLE = re.compile("WARNING (?!No chat is set up)|ERROR|Traceback")


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    largest_mb: float
    together_mb: float


def prebrief(home, *arguments):
    return [PROGRAM, "--home", home, *arguments]


def output_of(command, environment=None):
    done = subprocess.run(
        command, env=environment, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8"
    )
    if done.returncode:
        raise _failure(command, done.returncode, done.stderr)
    return done.stdout


def cost_of(command, environment=None):
    # The peak that wait4 gives is never below this process's own, so memory is sampled.
    with tempfile.TemporaryFile("w+") as said:
        began = time.perf_counter()
        child = subprocess.Popen(
            command, env=environment, stdin=subprocess.DEVNULL, stdout=said, stderr=said
        )
        with watching_memory(child.pid) as peak:
            _, status, usage = os.wait4(child.pid, 0)
            seconds = time.perf_counter() - began
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode:
            said.seek(0)
            raise _failure(command, child.returncode, said.read())
    return Cost(seconds, usage.ru_utime + usage.ru_stime, **peak)


@contextmanager
def watching_memory(pid):
    peak, ended = {"largest_mb": 0, "together_mb": 0}, threading.Event()

    def watch():
        while not ended.wait(SAMPLE_SECONDS):
            peak["largest_mb"] = max([peak["largest_mb"], *megabytes(pid, "VmHWM")])
            peak["together_mb"] = max(peak["together_mb"], sum(megabytes(pid, "VmRSS")))

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield peak
    finally:
        ended.set()
        watcher.join()


@contextmanager
def bot(home):
    """`prebrief run`. A warning in its log fails the row."""
    log = home / "run.log"
    with log.open("wb") as output:
        process = subprocess.Popen(prebrief(home, "run"), stdout=output, stderr=output)
    try:
        yield process
        if _TROUBLE.search(log.read_text()) or process.poll() is not None:
            raise Failed("The bot stopped or logged a fault.")
    except Exception as error:
        error.add_note(f"The bot's log ends:\n{log.read_text()[-1500:]}")
        raise
    finally:
        process.terminate()
        process.wait()


def megabytes(pid, field, file="status"):
    """One figure for the process, and one for each of its descendants."""
    found = (
        re.search(rf"^{field}:\s+(\d+) kB", text, re.MULTILINE) for text in _read_all(pid, file)
    )
    return [int(each[1]) * 1024 / 1e6 for each in found if each]


def cpu_seconds(pid):
    """Of the process and its descendants, ended ones too."""
    fields = (text.rpartition(")")[2].split()[11:15] for text in _read_all(pid, "stat"))
    return sum(int(ticks) for each in fields for ticks in each) / os.sysconf("SC_CLK_TCK")


def _read_all(pid, file):
    texts = []
    with suppress(FileNotFoundError, ProcessLookupError):
        texts.append(Path(f"/proc/{pid}/{file}").read_text())
        for listing in Path(f"/proc/{pid}/task").glob("*/children"):
            for child in listing.read_text().split():
                texts += _read_all(child, file)
    return texts


def _failure(command, status, said):
    return Failed(f"{shlex.join(map(str, command))} exited with {status}:\n{said[-1500:]}")
