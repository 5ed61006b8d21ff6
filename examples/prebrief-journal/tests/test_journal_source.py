import pytest
from prebrief_journal.source import Journal, JournalSettings

from prebrief.testing import SourceContract


class JournalFile:
    """The far side of the source, for the contract to act on."""

    def __init__(self, path, harness):
        self._path = path
        self._harness = harness
        self._titles = []

    def source(self):
        return Journal(JournalSettings(path=self._path), self._harness.environment())

    def write(self, text):
        # As an editor saves, so that the source never sees half a file.
        draft = self._path.with_suffix(".new")
        draft.write_text(text, "utf-8")
        draft.replace(self._path)

    async def add(self, words):
        self._titles.append(words)
        await self.come_back()

    async def remove(self, words):
        self._titles.remove(words)
        await self.come_back()

    async def go_down(self):
        self._path.unlink()

    async def come_back(self):
        self.write("".join(f"## 2027-03-09 {title}\nAll well.\n" for title in self._titles))


class TestJournal(SourceContract):
    @pytest.fixture
    def world(self, tmp_path, harness):
        return JournalFile(tmp_path / "journal.md", harness)

    async def test_an_edit_replaces_the_entry(self, harness, world):
        for text in ("Two years.", "Three years."):
            world.write(f"## 2027-03-09 Harbor\n{text}\n")
            await harness.sync(world.source())
        assert [item.own_text for item in await harness.items()] == ["Three years."]

    async def test_a_wrong_date_costs_only_its_entry(self, harness, world):
        world.write("## 2027-02-30 Typo\n## 2027-03-09 Harbor\n")
        await harness.sync(world.source())
        assert [item.subject for item in await harness.items()] == ["Harbor"]
