"""A faulty plugin costs only its own work."""

import json
import shutil
import signal
from pathlib import Path

import pytest

from prebrief.store import sources
from prebrief.testing import eventually
from tests.faults import hurried
from tests.program import prebrief, running, table

ENTRY_POINTS = """
[prebrief.sources]
faulty = faulty_plugins:FaultySource
[prebrief.formats]
faulty = faulty_plugins:FaultyFormat
[prebrief.commands]
faulty = faulty_plugins:faulty_command
"""
SHORT_LIMITS = {
    "prebrief.runtime.feed.STALLED_SECONDS": 5 * hurried.SPEED,
    "prebrief.runtime.listener.COMMAND_SECONDS": 4 * hurried.SPEED,
    "prebrief.runtime.watchdog.BLOCKED_SECONDS": 3,
}
FOLDER = table("sources.folder", type="files", path="folder")


@pytest.fixture
def installed(tmp_path):
    """The environment in which the faulty plugins are found."""
    metadata = tmp_path / "site" / "faulty-1.dist-info"
    metadata.mkdir(parents=True)
    (metadata / "METADATA").write_text("Name: faulty\nVersion: 1\n")
    (metadata / "entry_points.txt").write_text(ENTRY_POINTS)
    shutil.copy(Path(__file__).with_name("faulty_plugins.py"), metadata.parent)
    (tmp_path / "folder").mkdir()
    return {"PYTHONPATH": str(metadata.parent), "CONSTANTS": json.dumps(SHORT_LIMITS)}


@pytest.mark.xmpp
async def test_faulty_sources_and_commands(desk, installed):
    cause, ways = desk.home / "cause", ("raise", "exit", "hang", "block")
    desk.configure(*(table(f"sources.{x}", type="faulty", how=x, cause=cause) for x in ways))

    async def all_are_well():
        return not any(each.failure for each in desk.look(sources.health))

    with running(desk.home, program=hurried.PROGRAM, **installed) as bot:
        await desk.owner.hears("Hello.")
        cause.touch()
        for way in ways:
            await desk.owner.hears(f'"{way}" is failing')
        cause.unlink()
        await eventually(all_are_well)
        for way in ("raise", "exit", "hang"):
            await desk.owner.say(f"faulty {way}")
        await desk.owner.say("status")
        await desk.owner.hears("last reached")
        assert len(await desk.owner.heard('" is failing')) == len(ways)
        for answer in ("That did not work", "has not finished"):
            assert len(await desk.owner.heard(answer)) == 1
        assert any(text.startswith("Its plugin") for text in await desk.owner.heard())
        assert await desk.owner.heard("Harbor") == []
        bot.send_signal(signal.SIGTERM)
        assert bot.wait(5) == 0


def test_a_faulty_format_costs_only_its_own_files(tmp_path, installed):
    for way in ("raise", "exit", "crash", "hang"):
        (tmp_path / "folder" / f"{way}.faulty").write_text(way)
    (tmp_path / "folder" / "good.txt").write_text("The Harbor pricing.")
    installed["CONSTANTS"] = json.dumps({"prebrief.pipeline.workers.JOB_SECONDS": 2})
    arguments = ("import", "--no-analyse", tmp_path / "folder")
    with running(tmp_path, *arguments, program=hurried.PROGRAM, **installed) as process:
        assert process.wait() == 1
    assert (tmp_path / "run.log").read_text().count(".faulty: ") == 4
    assert "good" in prebrief(tmp_path, "find", "pricing").stdout


@pytest.mark.parametrize("code", ["import missing", "while True: pass"])
def test_a_plugin_that_does_not_load_is_named_before_anything_is_read(tmp_path, installed, code):
    (tmp_path / "site" / "faulty_plugins.py").write_text(code)
    (tmp_path / "config.toml").write_text(FOLDER)
    with running(tmp_path, program=hurried.PROGRAM, **installed) as bot:
        assert bot.wait() == 1
    assert "The plugin 'faulty'" in (tmp_path / "run.log").read_text()
    assert not (tmp_path / "store.db").exists()
