"""One size's folder: its corpus and its imported homes, each made when first needed and kept."""

import os
import shutil
import sys
import tempfile
import time
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

from benchmarks.speed.corpus import write_corpus
from benchmarks.speed.corpus.seeds import OWNER
from benchmarks.speed.figures import Failed, wait_for
from benchmarks.speed.processes import bot, cost_of, output_of, prebrief
from prebrief.home import Home
from prebrief.store import Store, analyses, items, sources
from tests.program import table

FRESH = timedelta(days=7)
"""An older corpus is written again, since its recent mail and its meetings have passed."""
IMPORT_SECONDS = 6 * 3600
IMPORTED = ("home", "following")


class Mailbox:
    def __init__(self, data, work, size, rounds):
        self.size = size
        self.rounds = rounds
        self.folder = work / str(size)
        self.maildir = self.folder / "mail"
        self.calendar = self.folder / "calendar.ics"
        written = self.calendar.stat().st_mtime if self.calendar.exists() else 0
        if time.time() - written > FRESH.total_seconds():
            print(f"Writing {size:,} messages.", file=sys.stderr)
            remove(self.folder)
            write_corpus(data, work / "seeds.pickle", size, self.maildir, self.calendar)
            os.sync()

    def reach(self, reach, *, at):
        return reach if self.size == at else ""

    def drop_homes(self):
        for name in IMPORTED:
            remove(self.folder / name)

    def import_anew(self):
        """Import and analyse everything, keep the home, and return what the mail cost."""
        self.drop_homes()
        with self.empty_home() as home:
            cost = cost_of(prebrief(home, "import", self.maildir))
            output_of(prebrief(home, "import", self.calendar))
            self.check_stored(home, analysed=True)
            home.rename(self.folder / "home")
        return cost

    def check_stored(self, home, *, analysed):
        with opened(home) as store:
            stored, waiting = items.count(store), analyses.backlog(store)
        if stored < self.size or (analysed and waiting):
            raise Failed(f"Of {self.size} messages, {stored} are stored and {waiting} unanalysed.")

    @property
    def home(self):
        """With all the mail and the calendar. Rows that write use a copy."""
        if not (self.folder / "home").exists():
            print(f"Importing {self.size:,} messages.", file=sys.stderr)
            self.import_anew()
        return self.folder / "home"

    @property
    def following_home(self):
        """The same, once a bot has caught up with the Maildir as its source `mail`."""
        kept = self.folder / "following"
        if not kept.exists():
            with self.copy_of(self.home) as home:
                print("Letting a bot catch up with the Maildir.", file=sys.stderr)
                configure(home, table("sources.mail", type="files", path=self.maildir))
                with bot(home), opened(home) as store:
                    wait_for(lambda: caught_up(store, "mail"), "the bot", IMPORT_SECONDS, 0.5)
                home.rename(kept)
        return kept

    @contextmanager
    def empty_home(self):
        with tempfile.TemporaryDirectory(prefix="scratch-", dir=self.folder) as scratch:
            home = Path(scratch) / "home"
            home.mkdir()
            configure(home)
            yield home

    @contextmanager
    def copy_of(self, original):
        with self.empty_home() as home:
            shutil.copytree(original, home, dirs_exist_ok=True)
            configure(home)
            # Otherwise the first commit would pay for writing out the copy.
            with Home.at(home).store.open("rb") as file:
                os.fsync(file)
            yield home


def configure(home, *tables, quiet=True):
    """With `quiet`, the bot posts nothing unasked for the next 22 hours."""
    start, end = (datetime.now(UTC) - timedelta(hours=hours) for hours in (1, 2))
    briefs = table("briefs", quiet_hours=f"{start:%H:%M}-{end:%H:%M}") if quiet else ""
    text = "".join([f'me = ["{OWNER}"]\ntimezone = "UTC"\n', briefs, *tables])
    Home.at(home).config.write_text(text)


def opened(home):
    return Store.open(Home.at(home).store)


def fetched(store, source):
    health = (each for each in sources.health(store) if each.name == source)
    return any(each.last_success and not each.backlog for each in health)


def caught_up(store, source):
    return fetched(store, source) and not analyses.waiting(store, 1)


def megabytes_in(folder):
    return sum(each.stat().st_size for each in folder.rglob("*") if each.is_file()) / 1e6


def remove(folder):
    if folder.exists():
        shutil.rmtree(folder)
