"""What the learned models share: their folder, and the probabilities that they give."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from prebrief.model import ActionClass

WEIGHTS = Path(__file__).with_name("weights")
LABELS = (
    ActionClass.INFORMATION_REQUEST,
    ActionClass.TASK_REQUEST,
    ActionClass.COMMITMENT,
    ActionClass.INFORMATION_DELIVERY,
    None,
)
Scores = NDArray[np.float32]
"""A row for each clause, and a column for each of LABELS."""


def softmax(logits: Scores) -> Scores:
    raised = np.exp(logits - logits.max(axis=1, keepdims=True))
    probabilities: Scores = raised / raised.sum(axis=1, keepdims=True)
    return probabilities
