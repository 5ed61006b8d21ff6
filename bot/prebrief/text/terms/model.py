"""The shipped weights, which `training/terms` makes."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from prebrief.text.terms.context import ContextModel
from prebrief.text.terms.evidence.frequency import Background
from prebrief.text.terms.hashing import Floats, Indices

WEIGHTS = Path(__file__).with_name("weights.npz")
SPLITS_PER_TREE = 8

_BLOCK = 512  # terms judged at once, so that the work stays in the processor's cache


@dataclass(frozen=True, slots=True)
class Ranker:
    """Boosted trees, from a term's evidence to the log-odds that it is key.

    No tree is walked. All its questions are asked at once, and the answers, as the bits of one
    byte, pick the score from a table.
    """

    rows: Indices
    """For each split of each tree, the evidence that it asks about."""
    thresholds: Floats
    scores: Floats

    def log_odds(self, evidence: Floats) -> Floats:
        trees, terms = len(self.scores), evidence.shape[1]
        tables = np.arange(trees)[:, None] << SPLITS_PER_TREE
        log_odds = np.empty(terms, dtype=np.float32)
        for start in range(0, terms, _BLOCK):
            block = evidence[:, start : start + _BLOCK].copy()
            answers = np.zeros((trees, block.shape[1]), dtype=np.uint8)
            for rows, thresholds in zip(self.rows, self.thresholds, strict=True):
                answers += answers
                answers += (block[rows] > thresholds[:, None]).view(np.uint8)
            log_odds[start : start + _BLOCK] = self.scores.take(tables + answers).sum(axis=0)
        return log_odds


@dataclass(frozen=True, slots=True)
class TermModel:
    svm: ContextModel
    background: Background
    ranker: Ranker


@cache
def load_model() -> TermModel:
    with np.load(WEIGHTS) as saved:
        return TermModel(
            ContextModel(saved["plane"], saved["bias"]),
            Background(saved["word_shares"], saved["key_shares"]),
            Ranker(saved["rows"], saved["thresholds"], saved["scores"]),
        )
