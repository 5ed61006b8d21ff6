"""A signal stops the program within five seconds, whatever it is doing."""

import os
import signal
import sqlite3
import time
from contextlib import closing

import pytest

from prebrief.store import Store, integrity, items
from tests.faults.world import request
from tests.program import prebrief, processes_of, running, table

STOP_SECONDS = 5


def until(look):
    deadline = time.monotonic() + 60
    while not look():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def look(home, query):
    with Store.open(home / "store.db") as store:
        return query(store)


@pytest.fixture
def home(tmp_path):
    (tmp_path / "old.mbox").write_text(
        "".join(
            f"From x Mon Jan  1 00:00:00 2024\nFrom: a@x.org\nMessage-ID: <{number}@x.org>\n"
            f"Subject: Harbor {number}\n\n{request(number)}\n\n"
            for number in range(30_000)
        )
    )
    (tmp_path / "config.toml").write_text(table("sources.old", type="files", path="old.mbox"))
    return tmp_path


@pytest.mark.parametrize(
    ("command", "number", "status", "locked"),
    [
        ("run", signal.SIGTERM, 0, False),
        ("run", signal.SIGINT, 0, True),
        ("import", signal.SIGINT, 1, False),
        ("import", signal.SIGINT, 1, True),
    ],
)
def test_in_the_middle_of_an_import(home, command, number, status, locked):
    with running(home, command, *[home / "old.mbox"] * (command == "import")) as process:
        until(lambda: look(home, items.count))
        with closing(sqlite3.connect(home / "store.db", timeout=60, isolation_level=None)) as other:
            if locked:
                other.execute("BEGIN IMMEDIATE")
                time.sleep(0.5)
            os.killpg(process.pid, number)
            assert process.wait(STOP_SECONDS) == status
    assert look(home, integrity.faults) == []


@pytest.mark.parametrize("command", ["chat", "demo"])
def test_ctrl_c_in_the_terminal(tmp_path, command):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    with running(tmp_path, command, TMPDIR=str(scratch)) as process:
        process.stdin.write(b"status\n")
        process.stdin.flush()
        until(lambda: (tmp_path / "store.db").exists() or len(processes_of(tmp_path)) > 1)
        os.killpg(process.pid, signal.SIGINT)
        assert process.wait(STOP_SECONDS) == 1
    assert list(scratch.iterdir()) == []


def test_a_damaged_store_stops_it_with_the_mend(home):
    prebrief(home, "status")
    with (home / "store.db").open("r+b") as file:
        file.seek(100)
        file.write(b"\xff" * 20_000)
    assert "prebrief restore" in prebrief(home, "run", status=1).stderr
