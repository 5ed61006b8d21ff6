import asyncio

import pytest

from prebrief.testing import ScriptedOwner, SourceContract, eventually
from prebrief_plugins.sources.files import Files, FilesSettings
from tests.calendars.samples import calendar, event


class Folder:
    def __init__(self, harness, path):
        self.harness = harness
        self.path = path
        (path / "notes").mkdir(parents=True)

    def source(self, below=""):
        return Files(FilesSettings(path=self.path / below), self.harness.environment())

    async def add(self, words):
        (self.path / "notes" / f"{words}.md").write_text(words)

    async def remove(self, words):
        (self.path / "notes" / f"{words}.md").unlink()

    async def go_down(self):
        self.path.rename(self.path.with_name("away"))

    async def come_back(self):
        self.path.with_name("away").rename(self.path)


async def seen_unasked(harness, source, change, words):
    """Nothing prods the source here, so only its watcher can notice in time."""
    feed = await harness.feed()
    following = asyncio.create_task(feed.follow(source))
    try:
        await feed.refresh()
        change()
        return await eventually(lambda: harness.containing(words))
    finally:
        following.cancel()
        await asyncio.wait([following])


class TestFiles(SourceContract):
    @pytest.fixture
    def world(self, harness, tmp_path):
        return Folder(harness, tmp_path / ".hidden" / "watched")

    async def test_a_new_file_is_noticed_at_once(self, harness, world):
        file = world.path / "notes" / "plan.txt"
        assert await seen_unasked(harness, world.source(), lambda: file.write_text("kiwi"), "kiwi")

    async def test_mail_in_a_maildirs_hidden_folder_is_noticed(self, harness, world):
        for name in ("cur", "new", "tmp", ".Sent/cur", ".Sent/new", ".Sent/tmp"):
            (world.path / name).mkdir(parents=True)

        def deliver():
            (world.path / ".Sent/new/1").write_text("From: a@example.org\nSubject: kiwi\n\nHello")

        assert await seen_unasked(harness, world.source(), deliver, "kiwi")

    async def test_a_file_that_is_saved_by_replacing_it(self, harness, world):
        def save(title):
            text = calendar(event("DTSTART:20260302T090000Z", f"SUMMARY:{title}", uid=title))
            (world.path / "draft").write_text(text)
            (world.path / "draft").replace(world.path / "work.ics")

        save("heron")
        assert await seen_unasked(harness, world.source("work.ics"), lambda: save("kiwi"), "kiwi")
        assert not await harness.containing("heron")

    async def test_an_emptied_folder_keeps_its_items(self, harness, world):
        await world.add("first heron")
        await harness.sync(world.source())
        await world.remove("first heron")
        await harness.sync(world.source())
        assert await harness.containing("first heron")
        assert await harness.notices()


async def test_the_interview_takes_a_path_in_quotes(tmp_path):
    settings = await Files.interview(ScriptedOwner(tmp_path, f"'{tmp_path}/my notes' "))
    assert settings.path == tmp_path / "my notes"
