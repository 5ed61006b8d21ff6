"""The quick model: a linear one over words and word pairs, which imitates the full model."""

from collections.abc import Sequence
from functools import cache
from itertools import repeat
from pathlib import Path

import numpy as np

from prebrief.text.actions.features import clause_features
from prebrief.text.actions.scores import WEIGHTS, Scores, softmax


class Linear:
    def __init__(self, weights: Path) -> None:
        with np.load(weights / "linear.npz") as saved:
            features = saved["features"].tobytes().decode().split("\n")
            self._bias = saved["bias"]
            # Row 0 is for unknown features, and weighs nothing.
            self._weights = np.pad(saved["weights"].astype(np.float32), ((1, 0), (0, 0)))
        self._rows = {feature: row for row, feature in enumerate(features, start=1)}

    def score(self, clauses: Sequence[str]) -> Scores:
        rows: list[int] = []
        starts = []
        for clause in clauses:
            starts.append(len(rows))
            rows += map(self._rows.get, clause_features(clause), repeat(0))
        sums = np.add.reduceat(self._weights.take(rows, axis=0), np.array(starts, dtype=np.intp))
        return softmax(sums + self._bias)


@cache
def load_linear() -> Linear:
    return Linear(WEIGHTS)
