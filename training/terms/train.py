"""Rebuild the term model: python -m training.terms.train DATA_DIR

It learns from `labels/`, DATA_DIR/pos/ewt.train.tsv and DATA_DIR/chat. Rebuild the tagger first.
"""

import argparse
import gzip
import json
import re
from dataclasses import asdict
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC

from prebrief.model import Kind, Passage
from prebrief.text.terms import context
from prebrief.text.terms.candidates import find_candidates
from prebrief.text.terms.context import ContextModel, context_features
from prebrief.text.terms.extraction import count_batch
from prebrief.text.terms.features import BACKGROUND_BITS, Evidence
from prebrief.text.terms.hashing import buckets, hash_words
from prebrief.text.terms.model import WEIGHTS, Ranker
from prebrief.text.terms.reading import read
from prebrief.text.terms.statistics import WordStatistics
from training.pos.treebank import Sentence, read_treebank
from training.terms.labelled import LABELS, Labelled, as_text, treebank_passages, written_passages

SEED = 0
FOLDS = 5
SVM_C = 0.001
NETWORKS = 6
HIDDEN_WIDTH = 12
WEIGHT_DECAY = 0.3
SENTENCES_PER_PASSAGE = 12


class Batch:
    """Labelled passages, read as the product reads them."""

    def __init__(self, labelled: list[Labelled]) -> None:
        self.labelled = labelled
        self.reading = read([example.passage for example in labelled])
        self.candidates = candidates = find_candidates(self.reading)
        self.counts = count_batch(self.reading, candidates)
        self.contexts = context_features(self.reading, candidates)
        start, end = candidates.start[candidates.firsts], candidates.end[candidates.firsts]
        self.passage = self.reading.passage[start]
        wanted = [set(map(stems, example.terms)) for example in labelled]
        found = map(stems, map(self.reading.text, start, end))
        self.is_key = np.array([t in wanted[n] for t, n in zip(found, self.passage, strict=True)])

    def evidence(self, svm: ContextModel, background: np.ndarray, corpus: WordStatistics):
        probabilities = svm.probabilities(self.contexts)
        columns = Evidence(self.reading, self.candidates).columns(probabilities, background, corpus)
        return np.array(list(columns.values()), dtype=np.float64).T


def stems(term: str) -> tuple[int, ...]:
    return tuple(hash_words(re.findall(r"\w+", term.lower())))


def train_svm(batch: Batch) -> ContextModel:
    dimensions, signs = context.index_vectors()
    occurrences = np.broadcast_to(np.arange(batch.contexts.shape[1]), batch.contexts.shape)
    rows = np.tile(occurrences.ravel(), len(signs)).astype(np.int32)
    columns = dimensions[:, batch.contexts].ravel().astype(np.int32)
    shape = (batch.contexts.shape[1], 1 << context.DIMENSION_BITS)
    vectors = sparse.csr_array((signs[:, batch.contexts].ravel(), (rows, columns)), shape=shape)
    valid = batch.is_key[batch.candidates.term]
    svm = LinearSVC(C=SVM_C, loss="squared_hinge", dual=False)
    # Platt's calibration, on distances for passages that the SVM did not see.
    passage = batch.passage[batch.candidates.term]
    distances = cross_val_predict(
        svm, vectors, valid, groups=passage, cv=GroupKFold(3), method="decision_function"
    )
    platt = LogisticRegression().fit(distances[:, None], valid)
    slope = platt.coef_.item()
    svm.fit(vectors, valid)
    bias = slope * svm.intercept_ + platt.intercept_
    return ContextModel((slope * svm.coef_[0]).astype(np.float32), bias.astype(np.float32))


def count_background(passages: list[Passage]) -> np.ndarray:
    reading = read(passages)
    uses = np.unique(reading.passage << BACKGROUND_BITS | buckets(reading.hashes, BACKGROUND_BITS))
    holding = np.bincount(uses % (1 << BACKGROUND_BITS), minlength=1 << BACKGROUND_BITS)
    return (holding / len(passages)).astype(np.float32)


def general_english(
    treebank: list[Sentence], chat: list[str], written: list[Labelled], without: list[Labelled]
) -> list[Passage]:
    hidden = {number for example in without for number in example.sentences}
    sentences = [as_text([s]) for number, s in enumerate(treebank) if number not in hidden]
    lines, size = sentences + chat, SENTENCES_PER_PASSAGE
    texts = ("\n".join(lines[start : start + size]) for start in range(0, len(lines), size))
    others = [example.passage for example in written if example not in without]
    return [Passage(Kind.DOCUMENT, "", text) for text in texts] + others


def read_chat(folder: Path) -> list[str]:
    logs = (gzip.decompress(path.read_bytes()) for path in sorted(folder.glob("*.jsonl.gz")))
    # A third of it is enough, and keeps programmers' words from looking common.
    return [json.loads(line)["text"] for log in logs for line in log.splitlines()][::3]


def train_ranker(evidence: np.ndarray, is_key: np.ndarray) -> Ranker:
    """The mean of several small networks, which is itself one wider network."""
    scaler = StandardScaler().fit(evidence)
    networks = [
        MLPClassifier(
            (HIDDEN_WIDTH,),
            alpha=WEIGHT_DECAY,
            batch_size=512,
            learning_rate_init=0.003,
            tol=1e-3,
            n_iter_no_change=5,
            random_state=SEED + number,
        ).fit(scaler.transform(evidence), is_key)
        for number in range(NETWORKS)
    ]
    hidden = np.hstack([network.coefs_[0] for network in networks]) / scaler.scale_[:, None]
    arrays = (
        hidden,
        np.hstack([network.intercepts_[0] for network in networks]) - scaler.mean_ @ hidden,
        np.hstack([network.coefs_[1][:, 0] for network in networks]) / NETWORKS,
        np.mean([network.intercepts_[1] for network in networks], axis=0),
    )
    return Ranker(*(array.astype(np.float32) for array in arrays))


def held_out_evidence(
    collections: list[list[Labelled]], treebank: list[Sentence], chat: list[str]
) -> tuple[np.ndarray, np.ndarray]:
    """Evidence from an SVM and a background that never saw the passage, as new text will get."""
    everything = [example for collection in collections for example in collection]
    written = [example for example in everything if not example.sentences]
    corpora = [WordStatistics().including(Batch(collection).counts) for collection in collections]
    evidence, is_key = [], []
    for fold in range(FOLDS):
        parts = [c[len(c) * fold // FOLDS : len(c) * (fold + 1) // FOLDS] for c in collections]
        held_out = [example for part in parts for example in part]
        svm = train_svm(Batch([example for example in everything if example not in held_out]))
        background = count_background(general_english(treebank, chat, written, held_out))
        for part, corpus in zip(parts, corpora, strict=True):
            batch = Batch(part)
            evidence.append(batch.evidence(svm, background, corpus))
            is_key.append(batch.is_key)
    return np.vstack(evidence), np.concatenate(is_key)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    treebank = read_treebank(data / "pos" / "ewt.train.tsv")
    chat = read_chat(data / "chat")
    collections = [written_passages(path) for path in sorted(LABELS.glob("*.txt"))]
    written = [example for collection in collections for example in collection]
    mails = treebank_passages(treebank)
    evidence, is_key = held_out_evidence([*collections, mails], treebank, chat)
    np.savez_compressed(
        WEIGHTS,
        **asdict(train_svm(Batch(written + mails))),
        background=count_background(general_english(treebank, chat, written, without=[])),
        **asdict(train_ranker(evidence, is_key)),
    )
    print(f"{len(written + mails)} passages, {len(is_key)} candidates, {is_key.sum()} of them key")


if __name__ == "__main__":
    main()
