"""The shipped weights, which `training/terms` makes."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from prebrief.text.terms.context import ContextModel
from prebrief.text.terms.features import Columns
from prebrief.text.terms.hashing import Floats

WEIGHTS = Path(__file__).with_name("weights.npz")

_BLOCK = 2048  # terms judged at once, so that the work stays in the processor's cache


@dataclass(frozen=True, slots=True)
class Ranker:
    """A network with one hidden layer, from a term's evidence to the log-odds that it is key."""

    hidden: Floats
    hidden_bias: Floats
    output: Floats
    output_bias: Floats

    def log_odds(self, columns: Columns) -> Floats:
        evidence = np.array(list(columns.values()), dtype=np.float32).T
        scores = np.empty(len(evidence), dtype=np.float32)
        for start in range(0, len(evidence), _BLOCK):
            hidden = evidence[start : start + _BLOCK] @ self.hidden
            hidden += self.hidden_bias
            scores[start : start + _BLOCK] = np.maximum(hidden, 0, out=hidden) @ self.output
        return scores + self.output_bias


@dataclass(frozen=True, slots=True)
class TermModel:
    context: ContextModel
    background: Floats
    """By the hash of a word, the share of passages of general English that hold it."""
    ranker: Ranker


@cache
def load_model() -> TermModel:
    with np.load(WEIGHTS) as saved:
        arrays = dict(saved)
    context = ContextModel(arrays.pop("plane"), arrays.pop("bias"))
    return TermModel(context, arrays.pop("background"), Ranker(**arrays))
