"""A journal in one text file. Each entry starts with a line such as `## 2027-03-09 Title`."""

import asyncio
import hashlib
import re
from collections.abc import AsyncGenerator
from datetime import datetime
from pathlib import Path

from pydantic import Field

from prebrief.api import Item, Kind, Unavailable, Unreadable
from prebrief.api.accounts import ConfigPath, Prompter, Settings
from prebrief.api.sources import Batch, Entry, Feed, Source

LOOK_SECONDS = 60
_HEADING = re.compile(r"^## (\d{4}-\d\d-\d\d\b.*)", re.MULTILINE)


class JournalSettings(Settings):
    path: ConfigPath = Field(description="The journal's file.")


class Journal(Source[JournalSettings]):
    settings_type = JournalSettings
    summary = "a work journal in one text file"

    @classmethod
    async def interview(cls, owner: Prompter) -> JournalSettings:
        return JournalSettings(path=Path(owner.ask("Path of the journal")))

    async def check(self) -> str:
        return f"{self.settings.path} has {len(await self._entries())} entries."

    async def changes(self, feed: Feed) -> AsyncGenerator[Batch]:
        while True:
            entries, known = await self._entries(), await feed.known()
            yield Batch(
                entries=[each for each in entries if known.get(each.locator) != each.version],
                removed=list(known.keys() - {each.locator for each in entries}),
            )
            await feed.wait(LOOK_SECONDS)

    async def _entries(self) -> list[Entry]:
        path = self.settings.path
        try:
            journal = await asyncio.to_thread(path.read_text, "utf-8-sig", "replace")
        except OSError as error:
            mend = "Correct path in config.toml."
            raise Unavailable(f"Cannot read {path}: {error.strerror}.", mend) from None
        _, *parts = _HEADING.split(journal)
        texts: dict[str, str] = {}
        for heading, text in zip(parts[::2], parts[1::2], strict=True):
            texts[heading] = texts.get(heading, "") + text
        return [
            Entry(heading, (self._item(heading, text),), hashlib.sha256(text.encode()).hexdigest())
            for heading, text in texts.items()
        ]

    def _item(self, heading: str, text: str) -> Item | Unreadable:
        day, title = heading[:10], heading[10:].strip()
        try:
            date = datetime.fromisoformat(day).replace(tzinfo=self.environment.zone)
        except ValueError:
            return Unreadable(f"There is no day {day}.", "Correct its heading.")
        name = f"{self.settings.path}#{heading}"
        return Item(
            kind=Kind.DOCUMENT,
            identity=name,
            source_id=name,
            date=date,
            subject=title or f"Journal, {day}",
            text=text.strip(),
        )
