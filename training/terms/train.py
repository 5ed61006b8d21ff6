"""Rebuild the term model: python -m training.terms.train DATA_DIR

It learns from `labels/`, DATA_DIR/pos/ewt.train.tsv and DATA_DIR/chat. Rebuild the tagger first.
"""

import argparse
import gzip
import json
from dataclasses import asdict
from pathlib import Path

import numpy as np

from prebrief.model import Kind, Passage
from prebrief.text.terms.context import ContextModel
from prebrief.text.terms.evidence import gather_evidence
from prebrief.text.terms.evidence.frequency import Background
from prebrief.text.terms.extraction import count_batch
from prebrief.text.terms.model import WEIGHTS
from prebrief.text.terms.statistics import WordStatistics
from training.pos.treebank import read_treebank
from training.terms.labelled import LABELS, Labelled, as_text, treebank_passages, written_passages
from training.terms.learners import Batch, count_background, train_ranker, train_svm

FOLDS = 5
LINES_PER_PASSAGE = 12


class Corpus:
    def __init__(self, data: Path) -> None:
        treebank = read_treebank(data / "pos" / "ewt.train.tsv")
        self._sentences = [as_text([sentence]) for sentence in treebank]
        logs = (gzip.decompress(path.read_bytes()) for path in sorted(data.glob("chat/*.jsonl.gz")))
        # A third of the chat is enough, and keeps programmers' words from looking common.
        self._chat = [json.loads(line)["text"] for log in logs for line in log.splitlines()][::3]
        self.collections = [written_passages(path) for path in sorted(LABELS.glob("*.txt"))]
        self.collections.append(treebank_passages(treebank))

    def first_stage(self, without: list[Labelled]) -> tuple[ContextModel, Background]:
        """The parts whose output is evidence for the ranker."""
        labelled = [each for kept in self.collections for each in kept if each not in without]
        hidden = {number for example in without for number in example.sentences}
        lines = [text for n, text in enumerate(self._sentences) if n not in hidden] + self._chat
        english = [
            Passage(Kind.DOCUMENT, "", "\n".join(lines[start : start + LINES_PER_PASSAGE]))
            for start in range(0, len(lines), LINES_PER_PASSAGE)
        ]
        english += [example.passage for example in labelled if not example.sentences]
        batch = Batch(labelled)
        return train_svm(batch), count_background(batch, english)

    def held_out_evidence(self) -> tuple[np.ndarray, np.ndarray]:
        """Evidence from a first stage that never saw the passage, as it will be for new text."""
        owners = [
            WordStatistics().including(count_batch(Batch(collection).candidates))
            for collection in self.collections
        ]
        evidence, worth = [], []
        for fold in range(FOLDS):
            parts = [
                collection[len(collection) * fold // FOLDS : len(collection) * (fold + 1) // FOLDS]
                for collection in self.collections
            ]
            svm, background = self.first_stage([example for part in parts for example in part])
            for batch, statistics in zip(map(Batch, parts), owners, strict=True):
                evidence.append(gather_evidence(batch.candidates, svm, background, statistics))
                worth.append(batch.worth)
        return np.hstack(evidence), np.concatenate(worth)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    corpus = Corpus(parser.parse_args().data)
    evidence, worth = corpus.held_out_evidence()
    svm, background = corpus.first_stage(without=[])
    ranker = train_ranker(evidence, worth)
    np.savez_compressed(WEIGHTS, **asdict(svm), **asdict(background), **asdict(ranker))
    passages = sum(map(len, corpus.collections))
    print(f"{passages} passages, {len(worth)} candidates, {(worth > 0).sum()} of them key")


if __name__ == "__main__":
    main()
