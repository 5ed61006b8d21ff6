"""The sample week in a store, for trying commands."""

import asyncio
import shutil
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from prebrief.conversation import Situation, answer, dispatch
from prebrief.home import Home
from prebrief.pipeline.analysis import Analyser
from prebrief.pipeline.importing import import_path
from prebrief.pipeline.intake import Intake
from prebrief.pipeline.workers import Workers
from prebrief.sample import OWNER, write_sample_week
from prebrief.store import Store, people
from prebrief.store.background import BackgroundStore

ZONE = ZoneInfo("Europe/Berlin")
NOW = datetime(2027, 3, 11, 13, 48, tzinfo=ZONE)
"""A Thursday, twelve minutes before the Harbor meeting."""


class SampleChat:
    """Alex Rivera's chat with the bot. Set `now` to let time pass."""

    def __init__(self, home: Home) -> None:
        self.home = home
        self.now = NOW
        self.encrypted = True

    @classmethod
    def build(cls, folder: Path) -> SampleChat:
        """This takes a second or two: build once, and give each test a `copy`."""
        home = Home.at(folder / "home")
        write_sample_week(folder / "week", NOW)
        asyncio.run(_read(home, folder / "week"))
        home.config.write_text(f'timezone = "{ZONE}"\n', "utf-8")
        return cls(home)

    def copy(self, folder: Path) -> SampleChat:
        return SampleChat(Home.at(Path(shutil.copytree(self.home.data, folder))))

    def say(self, text: str) -> str:
        """The bot's reply, as plain text."""
        with Store.open(self.home.store) as store:
            situation = Situation("sample", self.now, ZONE, self.encrypted)
            return answer(store, text, situation).plain_text()

    def check_examples(self, name: str, folder: Path) -> None:
        """Run each example of the command that is installed under `name`, on a fresh copy."""
        examples = dispatch.load(name).examples
        assert examples, f"{name} has no example"
        for number, example in enumerate(examples):
            chat = self.copy(folder / str(number))
            for text in example.after:
                chat.say(text)
            reply = chat.say(example.text)
            assert example.shows in reply, f"{example.text!r} got:\n{reply}"


async def _read(home: Home, week: Path) -> None:
    async with BackgroundStore(home.store, bulk=True) as db:
        await db.write(people.remember_owner, [OWNER])
        with Workers() as workers:
            intake = Intake(db, workers, ZONE, lambda: NOW)
            await import_path(intake, str(week), int)
            await Analyser(intake, "default").finish()
