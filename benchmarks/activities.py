"""The plain mixture and average-link, beside what ships: python benchmarks/activities.py DATA_DIR

DATA_DIR/mailboxes holds mailboxes, and the folders that their owners filed some messages in.
Activities are compared with those folders by B-cubed F1 and the adjusted Rand index.
"""

import argparse
import shutil
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, timedelta
from itertools import groupby
from pathlib import Path
from statistics import fmean

import numpy as np
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.metrics import adjusted_rand_score

from prebrief.activities.arrays import renumbered
from prebrief.activities.descriptions import describe
from prebrief.activities.linkage import average_link
from prebrief.activities.mixture import Evidence, Mixture
from prebrief.activities.priors import Dirichlet
from prebrief.model import Item
from prebrief.pipeline.analysis import BATCH_ITEMS, REST_CHARACTERS
from prebrief.pipeline.clustering import Clusterer
from prebrief.store import Store, activities, analyses, filing, items, people
from prebrief.store.rows import row_for
from prebrief.text.own_text import split_own_text
from prebrief.text.terms import WordStatistics, extract_terms
from prebrief.text.words import content_words
from prebrief_plugins.formats.mail import Mail
from prebrief_plugins.formats.mbox import Mbox

ADDED_WEEKS = 6


class Mailbox:
    """One owner's mail, stored but not yet analysed."""

    def __init__(self, folder: Path, scratch: Path) -> None:
        self.path = scratch / f"{folder.name}.db"
        lines = (folder / "activities.tsv").read_text().splitlines()
        self.folders = dict(line.split("\t") for line in lines)
        blobs = Mbox().split(str(folder / "mail.mbox.gz"))
        mail = [each for blob in blobs for each in Mail().parse(blob, UTC) if type(each) is Item]
        with Store.open(self.path, bulk=True) as store, store.transaction():
            people.remember_owner(store, (folder / "owner.txt").read_text().split())
            filing.put(store, [row_for(item, *split_own_text(item.text)) for item in mail])
            store.db.execute("DELETE FROM unanalysed")
            self.items = [item for page in items.pages(store) for item in page]
            self.rests = items.rests_of(store, [item.id for item in self.items], REST_CHARACTERS)

    def score(self, labels: Iterable[int]) -> tuple[float, float]:
        pairs = [
            (self.folders[item.source_id], label)
            for item, label in zip(self.items, labels, strict=True)
            if item.source_id in self.folders
        ]
        folders, clusters = zip(*pairs, strict=True)
        both, in_folder, in_cluster = Counter(pairs), Counter(folders), Counter(clusters)
        precision = fmean(both[pair] / in_cluster[pair[1]] for pair in pairs)
        recall = fmean(both[pair] / in_folder[pair[0]] for pair in pairs)
        return 2 * precision * recall / (precision + recall), adjusted_rand_score(folders, clusters)

    def counts(self) -> list[csr_array]:
        """Of words, people and threads."""
        texts = [f"{i.subject} {i.subject} {i.own_text} {self.rests[i.id]}" for i in self.items]
        views = (
            [content_words(text[:6000]) for text in texts],
            [{str(each.person) for each in i.people if not each.is_owner} for i in self.items],
            [[str(item.thread)] for item in self.items],
        )
        return [csr_array(CountVectorizer(analyzer=list).fit_transform(view)) for view in views]

    def threads(self) -> np.ndarray:
        return renumbered(np.array([item.thread for item in self.items]))


class Run:
    """What ships, on a copy of a mailbox's store."""

    def __init__(self, mailbox: Mailbox, store: Store, prior: str) -> None:
        self._mailbox, self._store = mailbox, store
        self._clusterer, self._statistics = Clusterer(prior), WordStatistics()

    def add(self, arrivals: Sequence) -> dict[int, int]:
        """Take these items as an import would, and give the activity of each so far."""
        for start in range(0, len(arrivals), BATCH_ITEMS):
            batch = arrivals[::-1][start : start + BATCH_ITEMS]
            passages = [item.passage(UTC) for item in batch]
            terms, counts = extract_terms(passages, self._statistics)
            rests = [self._mailbox.rests[item.id] for item in batch]
            self._statistics.add(counts)
            descriptions = describe(passages, rests, terms, self._statistics)
            with self._store.transaction():
                ids = [item.id for item in batch]
                analyses.save_terms(self._store, dict(zip(ids, terms, strict=True)))
                self._clusterer.assign(self._store, batch, descriptions)
        while self._clusterer.refine(self._store):
            pass
        return activities.activity_of(self._store, [item.id for item in self._mailbox.items])


@contextmanager
def running(mailbox: Mailbox, prior: str = "default") -> Iterator[Run]:
    with Store.open(
        shutil.copy(mailbox.path, mailbox.path.with_suffix(".run")), bulk=True
    ) as store:
        yield Run(mailbox, store, prior)


def plain_mixture(mailbox: Mailbox) -> Iterable[int]:
    evidence = [
        Evidence(counts, np.full(counts.shape[1], smoothing))
        for counts, smoothing in zip(mailbox.counts(), (0.1, 0.1, 0.01), strict=True)
    ]
    mixture, rng = Mixture(evidence, mailbox.threads(), Dirichlet()), np.random.default_rng(0)
    for _ in range(10):
        mixture.sweep(np.arange(len(mailbox.items)), rng)
    return mixture.labels


def plain_average_link(mailbox: Mailbox) -> Iterable[int]:
    words, parties = (
        TfidfTransformer(sublinear_tf=True).fit_transform(counts) for counts in mailbox.counts()[:2]
    )
    similarity = (0.8 * words @ words.T + 0.2 * parties @ parties.T).toarray().astype(np.float32)
    similarity[mailbox.threads()[:, None] == mailbox.threads()] = 1
    return average_link(similarity, np.ones(len(similarity), np.intp), 0.1)


def imported(mailbox: Mailbox, prior: str = "default") -> Iterable[int]:
    with running(mailbox, prior) as run:
        return run.add(mailbox.items).values()


def live(mailbox: Mailbox) -> Iterable[int]:
    with running(mailbox) as run:
        for item in mailbox.items:
            found = run.add([item])
    return found.values()


def weekly_changes(mailbox: Mailbox) -> list[float]:
    """After importing the older four fifths: the share of items that each further week moves."""
    cut = len(mailbox.items) * 4 // 5
    start = mailbox.items[cut].date
    weeks = groupby(mailbox.items[cut:], lambda item: (item.date - start) // timedelta(weeks=1))
    shares = []
    with running(mailbox) as run:
        before = run.add(mailbox.items[:cut])
        for _, (_, week) in zip(range(ADDED_WEEKS), weeks, strict=False):
            after = run.add(list(week))
            shares.append(fmean(after[item] != activity for item, activity in before.items()))
            before = after
    return shares


METHODS = {
    "Plain mixture": plain_mixture,
    "Plain average-link": plain_average_link,
    "Shipped": imported,
    "Shipped, message by message": live,
    "Shipped, Dirichlet prior": lambda mailbox: imported(mailbox, "dirichlet"),
    "Shipped, Pitman-Yor prior": lambda mailbox: imported(mailbox, "pitman-yor"),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    folders = sorted(path.parent for path in parser.parse_args().data.rglob("activities.tsv"))
    with tempfile.TemporaryDirectory() as scratch:
        mailboxes = [Mailbox(folder, Path(scratch)) for folder in folders]
        print("| B-cubed / Rand | Mean |", " | ".join(folder.name for folder in folders), "|")
        print("|---" * (len(folders) + 2) + "|")
        for name, method in METHODS.items():
            scores = [mailbox.score(method(mailbox)) for mailbox in mailboxes]
            cells = [f"{b3:.3f} / {rand:.3f}" for b3, rand in (np.mean(scores, axis=0), *scores)]
            print(f"| {name} |", " | ".join(cells), "|", flush=True)
        changes = [(fmean(shares), max(shares)) for shares in map(weekly_changes, mailboxes)]
        cells = [f"{mean:.1%} / {most:.1%}" for mean, most in (np.mean(changes, axis=0), *changes)]
        print("| Items that a week moves, mean / most |", " | ".join(cells), "|")


if __name__ == "__main__":
    main()
