"""The full model: MiniLM, fine-tuned to class a clause, and to say what a later message does."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from prebrief.model import Kind
from prebrief.text.actions.exchange import Exchange
from prebrief.text.actions.reader import Encoded, Reader
from prebrief.text.actions.scores import LABELS, WEIGHTS, Scores, softmax


class Encoder:
    def __init__(self, weights: Path) -> None:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_cpu_mem_arena = False  # It would only ever grow, and saves no time.
        self._network = onnxruntime.InferenceSession(
            weights / "encoder.onnx", options, providers=["CPUExecutionProvider"]
        )
        self._reader = Reader(weights / "vocabulary.txt")
        self._embeddings = np.load(weights / "embeddings.npy", mmap_mode="r")

    def score(self, clauses: Sequence[str], kinds: Sequence[Kind]) -> Scores:
        # One at a time: quantisation would make a clause's score depend on the rest of its batch.
        logits = [self._logits(each) for each in self._reader.clauses(clauses, kinds)]
        return softmax(np.concatenate(logits)[:, : len(LABELS)])

    def judge(self, exchange: Exchange) -> list[float]:
        """The probability of each `Outcome`."""
        logits = self._logits(self._reader.exchange(exchange))
        probabilities: list[float] = softmax(logits[:, len(LABELS) :])[0].tolist()
        return probabilities

    def _logits(self, text: Encoded) -> Scores:
        inputs = {"embeddings": self._embeddings[text.pieces][None], "roles": [text.roles]}
        logits: Scores = self._network.run(None, inputs)[0]
        return logits


@cache
def load_encoder() -> Encoder:
    return Encoder(WEIGHTS)
