"""How well briefs pick related mail, beside two simple methods, and what feedback adds.

Usage: python benchmarks/ranking.py MAILBOXES [--keep FOLDER]

MAILBOXES has a folder for each person, with mail.mbox.gz, owner.txt, meetings.ics and the answers:
activities.tsv (message id, folder) and meetings.tsv (UID, start, title, folder, relevant ids,
ignored ids). Each figure is nDCG@10, averaged over a person's meetings and then over the people.
`ndcg` skips mail that was never filed, and `ndcg_strict` counts it as wrong.

For feedback, each person's meetings are split in half by date. At each of the earlier ones, the
simulated owner opens the relevant items of the brief and marks the others as unrelated. The later
ones are scored. In the noisy runs, each mark is the wrong one with a chance of one in five.

The last line is JSON.
"""

import argparse
import json
import math
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import mean

from prebrief import agenda
from prebrief.briefing import brief_for, learning, overlap_ranking
from prebrief.briefing.meeting import Meeting
from prebrief.home import Home
from prebrief.model import Kind, Occurrence, StoredItem
from prebrief.replies import Ref, RefKind
from prebrief.store import Store, items, marks, related
from prebrief.store.marks import MarkKind

PLACES = 10
THREADS_PER_GUEST = 3
MISTAKES = 0.2
NOISY_RUNS = 10

Method = Callable[[Store, Occurrence], list[StoredItem]]


@dataclass(frozen=True)
class Case:
    occurrence: Occurrence
    relevant: set[str]
    ignored: set[str]

    def ndcg(self, listed: Sequence[StoredItem], filed: set[str] | None = None) -> float:
        """With `filed`, other items are skipped. One that is skipped gives up its place."""
        first = [item.source_id for item in listed[:PLACES]]
        counted = [x for x in first if x not in self.ignored and (filed is None or x in filed)]
        discounts = [1 / math.log2(rank + 2) for rank in range(PLACES - len(first) + len(counted))]
        gain = sum(d for d, x in zip(discounts, counted, strict=False) if x in self.relevant)
        return gain and gain / sum(discounts[: len(self.relevant)])


class Mailbox:
    def __init__(self, source: Path, folder: Path) -> None:
        home = Home.at(folder)
        if not home.store.exists():
            me = [f"--me={each}" for each in (source / "owner.txt").read_text().split()]
            program = [Path(sys.executable).with_name("prebrief"), "--home", folder, "import"]
            files = [source / "mail.mbox.gz", source / "meetings.ics"]
            subprocess.run([*program, *me, *files], check=True, capture_output=True)
        self.store = Store.open(home.store)
        self.filed = {row[0] for row in table(source / "activities.tsv")}
        self.cases = []
        for uid, start, _, label, relevant, ignored in table(source / "meetings.tsv"):
            if label != "-":
                at = datetime.fromisoformat(start)
                (found,) = agenda.occurrences(
                    self.store, at, at + timedelta(minutes=1), UTC, uid=uid
                )
                self.cases.append(Case(found, set(relevant.split()), set(ignored.split())))
        self.cases.sort(key=lambda case: case.occurrence.start)

    def score(self, method: Method) -> tuple[float, float]:
        lists = [(case, method(self.store, case.occurrence)) for case in self.cases]
        judged = mean(case.ndcg(listed, self.filed) for case, listed in lists)
        return judged, mean(case.ndcg(listed) for case, listed in lists)

    def after_feedback(self, mistakes: float | None, seed: int = 0) -> float:
        """The later meetings' strict score. With None, the owner gives no feedback."""
        half, chance, made = len(self.cases) // 2, random.Random(seed), []
        for case in self.cases[:half] if mistakes is not None else ():
            for item in shipped(self.store, case.occurrence):
                if item.source_id not in case.ignored:
                    opens = (item.source_id in case.relevant) != (chance.random() < mistakes)
                    ref = Ref(RefKind.ITEM, item.key, meeting=case.occurrence.key)
                    kind = MarkKind.OPENED if opens else MarkKind.UNRELATED
                    made.append(marks.add(self.store, kind, ref, case.occurrence.start))
            learning.relearn(self.store, UTC)
        score = mean(case.ndcg(shipped(self.store, case.occurrence)) for case in self.cases[half:])
        marks.remove(self.store, made)
        learning.reset(self.store)
        return score


def table(path: Path) -> list[list[str]]:
    return [row.split("\t") for row in path.read_text("utf-8").split("\n") if row]


def shipped(store: Store, occurrence: Occurrence) -> list[StoredItem]:
    brief = brief_for(store, occurrence, now=occurrence.start, zone=UTC)
    return [each.item for each in brief.related]


def overlap_count(store: Store, occurrence: Occurrence) -> list[StoredItem]:
    return [item for item, _ in overlap_ranking(store, occurrence)]


def latest_threads(store: Store, occurrence: Occurrence) -> list[StoredItem]:
    """The last message of each guest's three latest threads, newest first."""
    chosen: dict[int, StoredItem] = {}
    for addresses in Meeting.of(store, occurrence, occurrence.start).guests.values():
        query = f"{related.involving(addresses)} AND {related.of_kind(Kind.MAIL)}"
        threads: dict[int, StoredItem] = {}
        for item in items.get(
            store, related.latest(store, query, before=occurrence.start, limit=100)
        ):
            threads.setdefault(item.thread, item)
        chosen = dict(list(threads.items())[:THREADS_PER_GUEST]) | chosen
    return sorted(chosen.values(), key=lambda item: item.id, reverse=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("mailboxes", type=Path)
    parser.add_argument("--keep", type=Path, help="keep the stores here, and use them again")
    arguments = parser.parse_args()
    sources = sorted(path.parent for path in arguments.mailboxes.glob("*/meetings.tsv"))
    if not sources:
        parser.error(f"no folder in {arguments.mailboxes} has a meetings.tsv")
    figures: dict[str, object] = {}
    with tempfile.TemporaryDirectory() as scratch:
        boxes = [Mailbox(each, (arguments.keep or Path(scratch)) / each.name) for each in sources]
        print(f"{'method':<18}{'ndcg':>8}{'strict':>8}")
        for method in (latest_threads, overlap_count, shipped):
            judged, strict = map(mean, zip(*(box.score(method) for box in boxes), strict=True))
            figures[method.__name__] = {"ndcg": round(judged, 4), "ndcg_strict": round(strict, 4)}
            print(f"{method.__name__:<18}{judged:>8.3f}{strict:>8.3f}")
        print(f"\n{'later meetings':<18}{'strict':>8}{'worst':>8}")
        for name, mistakes, runs in (
            ("no_feedback", None, 1),
            ("feedback", 0.0, 1),
            ("noisy_feedback", MISTAKES, NOISY_RUNS),
        ):
            scores = [mean(x.after_feedback(mistakes, seed) for x in boxes) for seed in range(runs)]
            figures[name] = round(mean(scores), 4)
            print(f"{name:<18}{mean(scores):>8.3f}{min(scores):>8.3f}")
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
