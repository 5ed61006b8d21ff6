"""Fitting each part of the term model to labelled passages."""

import re

import numpy as np
from scipy import sparse
from scipy.special import logit
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.svm import LinearSVC

from prebrief.model import Passage
from prebrief.text.terms import context
from prebrief.text.terms.candidates import find_candidates
from prebrief.text.terms.context import ContextModel
from prebrief.text.terms.evidence.frequency import BACKGROUND_BITS, Background, record_rows
from prebrief.text.terms.hashing import buckets, hash_words
from prebrief.text.terms.model import SPLITS_PER_TREE, Ranker
from prebrief.text.terms.reading import read
from training.terms.labelled import Labelled

SEED = 0
SVM_C = 0.001
TREES = 500
LEARNING_RATE = 0.025
# A word's record starts from this many imagined candidates, of the usual worth.
IMAGINED_USES = 3


class Batch:
    """Labelled passages, read as the product reads them."""

    def __init__(self, labelled: list[Labelled]) -> None:
        reading = read([example.passage for example in labelled])
        self.candidates = find_candidates(reading)
        terms = self.candidates.terms
        wanted = [{_stems(term): worth for term, worth in e.terms.items()} for e in labelled]
        texts = map(reading.text, terms.start, terms.end, strict=True)
        found = zip(texts, self.candidates.passage, strict=True)
        self.worth = np.array([wanted[number].get(_stems(text), 0) for text, number in found])
        self.is_key = self.worth > 0


def _stems(term: str) -> tuple[int, ...]:
    return tuple(hash_words(re.findall(r"\w+", term.lower())))


def train_svm(batch: Batch) -> ContextModel:
    features = context.context_features(batch.candidates)
    dimensions, signs = context.index_vectors()
    rows = np.resize(np.arange(features.shape[1], dtype=np.int32), len(signs) * features.size)
    columns = dimensions[:, features].ravel().astype(np.int32)
    shape = (features.shape[1], 1 << context.DIMENSION_BITS)
    vectors = sparse.csr_array((signs[:, features].ravel(), (rows, columns)), shape=shape)
    valid = batch.is_key[batch.candidates.term_of]
    svm = LinearSVC(C=SVM_C, loss="squared_hinge", dual=False)
    # Platt's calibration, on distances for passages that the SVM did not see.
    passage = batch.candidates.passage[batch.candidates.term_of]
    distances = cross_val_predict(
        svm, vectors, valid, groups=passage, cv=GroupKFold(3), method="decision_function"
    )
    platt = LogisticRegression().fit(distances[:, None], valid)
    slope = platt.coef_.item()
    svm.fit(vectors, valid)
    bias = slope * svm.intercept_ + platt.intercept_
    return ContextModel((slope * svm.coef_[0]).astype(np.float32), bias.astype(np.float32))


def count_background(batch: Batch, english: list[Passage]) -> Background:
    size = 1 << BACKGROUND_BITS
    reading = read(english)
    uses = np.unique(reading.passage * size + buckets(reading.hashes, BACKGROUND_BITS))
    word_shares = np.bincount(uses % size, minlength=size) / len(english)
    # Rounded, so that an unseen word has the same record in every fold.
    usual = round(batch.is_key.mean(), 1)
    key_shares = [
        (np.bincount(rows, batch.is_key, size) + IMAGINED_USES * usual)
        / (np.bincount(rows, minlength=size) + IMAGINED_USES)
        for rows in record_rows(batch.candidates)
    ]
    return Background(word_shares.astype(np.float32), np.array(key_shares, dtype=np.float32))


def train_ranker(evidence: np.ndarray, worth: np.ndarray) -> Ranker:
    is_key, weights = worth > 0, np.where(worth > 0, worth, 1)
    boosted = GradientBoostingClassifier(
        n_estimators=TREES,
        learning_rate=LEARNING_RATE,
        max_leaf_nodes=SPLITS_PER_TREE + 1,
        max_depth=None,
        min_samples_leaf=30,
        max_features=0.2,
        subsample=0.6,
        random_state=SEED,
    ).fit(evidence.T, is_key, weights)
    tables = [_as_table(estimator.tree_) for estimator in boosted.estimators_[:, 0]]
    rows, thresholds, leaves = map(np.array, zip(*tables, strict=True))
    scores = LEARNING_RATE * leaves + logit(np.average(is_key, weights=weights)) / TREES
    ranker = Ranker(rows.T, thresholds.T.astype(np.float32), scores.astype(np.float32))
    error = np.abs(ranker.log_odds(evidence) - boosted.decision_function(evidence.T)).mean()
    if error > 1e-3:
        raise RuntimeError(f"The tables differ from scikit-learn's trees by {error}.")
    return ranker


def _as_table(tree) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """A tree's splits, and the leaf that each set of answers to them leads to."""
    splits = np.flatnonzero(tree.children_left >= 0)
    answers = np.arange(1 << SPLITS_PER_TREE)
    node = np.zeros_like(answers)
    # A node comes before its children, and the first split's answer is the highest bit.
    for bit, split in zip(reversed(range(SPLITS_PER_TREE)), splits, strict=True):
        child = np.where(answers >> bit & 1, tree.children_right[split], tree.children_left[split])
        node = np.where(node == split, child, node)
    return tree.feature[splits], tree.threshold[splits], tree.value[node, 0, 0]
