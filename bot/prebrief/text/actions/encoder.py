"""The full model: MiniLM, fine-tuned to read a clause together with the rules' verdict on it."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from prebrief.model import Kind
from prebrief.text.actions.rules import apply_rules
from prebrief.text.actions.scores import LABELS, WEIGHTS, Scores, softmax

MOST_TOKENS = 64
HINTS = 2 * len(LABELS)

Encoded = tuple[list[int], int]
"""A clause's word pieces, and a hint: its medium and the rules' verdict, as one number."""


class Reader:
    """Turns clauses into the network's input, in training as in use."""

    def __init__(self, vocabulary: Path) -> None:
        from tokenizers import BertWordPieceTokenizer

        self._tokenizer = BertWordPieceTokenizer(str(vocabulary))

    def encode(self, clauses: Sequence[str], kinds: Sequence[Kind]) -> list[Encoded]:
        return [
            (self._pieces(clause), LABELS.index(verdict) + len(LABELS) * (kind is Kind.CHAT))
            for clause, kind, verdict in zip(clauses, kinds, apply_rules(clauses), strict=True)
        ]

    def _pieces(self, clause: str) -> list[int]:
        # The tokenizer refuses lone surrogates.
        pieces: list[int] = self._tokenizer.encode(clause.encode(errors="replace").decode()).ids
        # What a long clause asks for stands at its start or at its end.
        del pieces[MOST_TOKENS // 2 : -MOST_TOKENS // 2]
        return pieces


class Encoder:
    def __init__(self, weights: Path) -> None:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        self._network = onnxruntime.InferenceSession(
            weights / "encoder.onnx", options, providers=["CPUExecutionProvider"]
        )
        self._reader = Reader(weights / "vocabulary.txt")
        self._embeddings = np.load(weights / "embeddings.npy", mmap_mode="r")

    def score(self, clauses: Sequence[str], kinds: Sequence[Kind]) -> Scores:
        logits = np.empty((len(clauses), len(LABELS)), dtype=np.float32)
        # One at a time: quantisation would make a clause's score depend on the rest of its batch.
        for row, (pieces, hint) in enumerate(self._reader.encode(clauses, kinds)):
            inputs = {"embeddings": self._embeddings[pieces][None], "hint": np.array([hint])}
            logits[row] = self._network.run(None, inputs)[0]
        return softmax(logits)


@cache
def load_encoder() -> Encoder:
    return Encoder(WEIGHTS)
