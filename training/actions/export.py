"""Writing the files that ship."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from scipy.optimize import minimize
from scipy.special import log_softmax
from sklearn.feature_extraction.text import CountVectorizer

from prebrief.text.actions.features import clause_features
from prebrief.text.actions.scores import LABELS, Scores
from training.actions.network import WIDTH, Network

_FEATURES = 30_000
_RIDGE = 0.5


def write_encoder(network: Network, folder: Path) -> None:
    with TemporaryDirectory() as scratch:
        exact = Path(scratch) / "exact.onnx"
        torch.onnx.export(
            network,
            (torch.zeros(1, 8, WIDTH, dtype=torch.int8), torch.zeros(1, 8, dtype=torch.int64)),
            exact,
            input_names=["embeddings", "roles"],
            dynamic_axes={"embeddings": {1: "pieces"}, "roles": {1: "pieces"}},
            opset_version=17,
            dynamo=False,
        )
        # Seven-bit weights cannot overflow on processors that lack VNNI instructions.
        quantize_dynamic(
            exact,
            folder / "encoder.onnx",
            op_types_to_quantize=["MatMul"],
            weight_type=QuantType.QInt8,
            per_channel=True,
            reduce_range=True,
        )


def write_linear(wordings: Sequence[str], targets: Scores, folder: Path) -> None:
    """Logistic regression on the full model's probabilities."""
    counter = CountVectorizer(analyzer=clause_features, max_features=_FEATURES, dtype=np.float32)
    counts = counter.fit_transform(wordings)

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        bias, weights = np.split(flat.reshape(-1, len(LABELS)), [1])
        logs = log_softmax(counts @ weights + bias, axis=1)
        errors = np.exp(logs) - targets
        gradient = np.vstack([errors.sum(axis=0), counts.T @ errors + _RIDGE * weights])
        return _RIDGE / 2 * (weights**2).sum() - (targets * logs).sum(), gradient.ravel()

    start = np.zeros((counts.shape[1] + 1) * len(LABELS))
    best = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 120}).x
    bias, weights = np.split(best.reshape(-1, len(LABELS)), [1])
    np.savez_compressed(
        folder / "linear.npz",
        features=np.frombuffer("\n".join(counter.get_feature_names_out()).encode(), np.uint8),
        weights=weights.astype(np.float16),
        bias=bias.astype(np.float32),
    )


def write_common_words(texts: Iterable[str], folder: Path) -> None:
    """Words that, inside a sentence, are mostly in lower case: these are not people's names."""
    counts = Counter(
        word for text in set(texts) for word in re.findall(r"(?<= )[A-Za-z]{2,}\b", text)
    )
    common = [w for w, n in counts.items() if w.islower() and n >= 2 and n > counts[w.title()]]
    (folder / "common_words.txt").write_text("\n".join(sorted(common)) + "\n", "utf-8")
