"""Known-item search beside mu and notmuch: how high does each put a message that one recalls?

Usage: python benchmarks/search.py MAILBOXES [--queries N] [--seed N] [--keep FOLDER]

MAILBOXES has a folder for each person, with mail.mbox.gz and owner.txt. A query is two or three
words, drawn evenly from a message's own text less the stop words; every third adds its sender.
All three programs get the same Maildir and the same queries. mu and notmuch do not rank, so they
are asked for the newest first.

prebrief shows one result a thread and the others one a message, so there are two scores:

  thread   Every program's list is cut to the first message of each thread, by the same threads.
           A query scores 1/rank of the message's thread.
  message  The lists stay as they are, and only the message itself counts. prebrief scores nothing
           when it shows another message of the right thread.

The last line is JSON.
"""

import argparse
import gzip
import json
import mailbox
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from statistics import mean, median

from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from prebrief.home import Home
from prebrief.model import Kind, StoredItem
from prebrief.search import search
from prebrief.store import Store, items

CUTOFF = 20
FEWEST_WORDS = 5


class Indexes:
    """One mailbox, as each of the programs has indexed it."""

    def __init__(self, source: Path, folder: Path) -> None:
        self.home = Home.at(folder / "prebrief")
        self._folder = folder
        self._muhome = f"--muhome={folder / 'mu'}"
        if not self.home.store.exists():
            self._build(source)

    def _build(self, source: Path) -> None:
        mail, unpacked = self._folder / "mail", self._folder / "mail.mbox"
        for name in ("mail/cur", "mail/new", "mail/tmp", "notmuch"):
            (self._folder / name).mkdir(parents=True)
        unpacked.write_bytes(gzip.decompress((source / "mail.mbox.gz").read_bytes()))
        mbox = mailbox.mbox(unpacked)
        for number in mbox.iterkeys():
            (mail / "cur" / f"{number}:2,S").write_bytes(mbox.get_bytes(number))
        (self._folder / "notmuch.conf").write_text(
            f"[database]\npath={self._folder / 'notmuch'}\nmail_root={mail}\n"
        )
        self._run("mu", "init", self._muhome, f"--maildir={mail}")
        self._run("mu", "index", self._muhome, "--quiet")
        self._run("notmuch", "new", "--quiet")
        owner = [f"--me={each}" for each in (source / "owner.txt").read_text().split()]
        prebrief = (sys.executable, "-m", "prebrief", "--home", str(self.home.data))
        self._run(*prebrief, "import", "--no-analyse", *owner, str(mail))

    def _run(self, *command: str, fine: tuple[int, ...] = (0,)) -> list[str]:
        environment = os.environ | {"NOTMUCH_CONFIG": str(self._folder / "notmuch.conf")}
        done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
        if done.returncode not in fine:
            sys.exit(f"{' '.join(command)} failed:\n{done.stderr}")
        return done.stdout.split()

    def mu(self, query: str) -> list[str]:
        options = (self._muhome, "--fields=i", "--sortfield=date", "--reverse", "--nocolor")
        # It exits with 2 or 4, by version, when nothing matches.
        return self._run("mu", "find", *options, *query.split(), fine=(0, 2, 4))

    def notmuch(self, query: str) -> list[str]:
        # It would take two dots in an address for a range, and ignores them in what it indexes.
        query = query.replace("..", ".")
        found = self._run("notmuch", "search", "--output=messages", "--sort=newest-first", query)
        return [each.removeprefix("id:") for each in found]


def queries(mail: list[StoredItem], count: int, seed: str) -> Iterator[tuple[str, StoredItem]]:
    chance = random.Random(seed)
    recallable = [(item, words) for item in mail if len(words := _words(item)) >= FEWEST_WORDS]
    for number, (item, words) in enumerate(chance.sample(recallable, count)):
        query = chance.sample(words, chance.choice((2, 3)))
        if number % 3 == 0 and item.sender:
            query.append(f"from:{item.sender.address}")
        yield " ".join(query), item


def _words(item: StoredItem) -> list[str]:
    # Only words that stand alone, so that no program's way of splitting text is favoured.
    bare = (word.strip('.,;:!?()"').lower() for word in item.own_text.split())
    return sorted({word for word in bare if re.fullmatch("[a-z]{3,}", word)} - ENGLISH_STOP_WORDS)


def reciprocal_rank(ranking: list[object], wanted: object) -> float:
    shown = list(dict.fromkeys(ranking))[:CUTOFF]
    return 1 / (shown.index(wanted) + 1) if wanted in shown else 0


def measure(indexes: Indexes, count: int, seed: str, samples: dict[str, list[float]]) -> None:
    with Store.open(indexes.home.store) as store:
        mail = [item for page in items.pages(store) for item in page if item.kind is Kind.MAIL]
        threads = {item.source_id: item.thread for item in mail}
        for query, item in queries(mail, count, seed):
            began = time.process_time()
            hits = search(store, query, datetime.now(UTC), CUTOFF).hits
            samples["prebrief_cpu_ms"].append(1000 * (time.process_time() - began))
            for program, found in {
                "prebrief": [hit.item.source_id for hit in hits],
                "mu": indexes.mu(query),
                "notmuch": indexes.notmuch(query),
            }.items():
                by_thread = [threads.get(each, each) for each in found]
                samples[f"{program}_thread"].append(reciprocal_rank(by_thread, item.thread))
                samples[f"{program}_message"].append(reciprocal_rank(found, item.source_id))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("mailboxes", type=Path)
    parser.add_argument("--queries", type=int, default=300)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, help="build the indexes here, or use those here")
    arguments = parser.parse_args()
    sources = sorted(each.parent for each in arguments.mailboxes.glob("*/mail.mbox.gz"))
    if not sources:
        parser.error(f"no folder in {arguments.mailboxes} has a mail.mbox.gz")
    samples: dict[str, list[float]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch:
        for source in sources:
            indexes = Indexes(source, (arguments.keep or Path(scratch)).resolve() / source.name)
            seed = f"{arguments.seed} {source.name}"
            measure(indexes, arguments.queries // len(sources), seed, samples)
    times = samples.pop("prebrief_cpu_ms")
    scores = {name: round(mean(values), 3) for name, values in samples.items()}
    print(f"Mean reciprocal rank at {CUTOFF}, {len(times)} queries\n{'':10}thread  message")
    for program in ("prebrief", "mu", "notmuch"):
        print(f"{program:10}{scores[f'{program}_thread']:6.3f}{scores[f'{program}_message']:9.3f}")
    print(json.dumps(scores | {"prebrief_median_cpu_ms": round(median(times), 1)}))


if __name__ == "__main__":
    main()
