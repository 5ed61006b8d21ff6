"""Rebuild the part-of-speech tagger: python -m training.pos.train DATA_DIR

DATA_DIR/pos holds ewt.train.tsv, to learn from, and ewt.dev.tsv, to measure on.
"""

import argparse
from collections import Counter
from pathlib import Path

import numpy as np
from scipy import sparse
from scipy.special import softmax

from prebrief.text.pos.tagger import EDGE, FEATURE_ROWS, REACH, WEIGHTS, feature_rows, tag_words
from prebrief.text.words import ENGLISH_STOP_WORDS
from training.pos.treebank import Sentence, join_hyphenated, read_treebank

SEED = 0
EPOCHS = 14
BATCH = 512
WORD_WIDTH = 32
HIDDEN_WIDTH = 96
DROPOUT = 0.15
LEARNING_RATE = 0.006
WINDOW = np.arange(-REACH, REACH + 1)


def vary(sentence: Sentence, random: np.random.Generator) -> Sentence:
    """The sentence as another writer might type it: chat is lower-case, titles are not."""
    if random.random() < 0.7:
        sentence = join_hyphenated(sentence)
    style = random.random()
    if style < 0.08:
        return [(word.lower(), tag) for word, tag in sentence]
    if style < 0.11:
        return [(w if w in ENGLISH_STOP_WORDS else w[0].upper() + w[1:], t) for w, t in sentence]
    if style < 0.2 and len(sentence) > 1 and sentence[-1][1] == ".":
        return sentence[:-1]
    return sentence


class Network:
    """The tagger's weights, with Adam's running moments."""

    def __init__(self, tags: int, random: np.random.Generator) -> None:
        inputs = len(WINDOW) * WORD_WIDTH
        weights = {
            "features": np.zeros((FEATURE_ROWS, WORD_WIDTH)),
            "hidden": random.normal(0, inputs**-0.5, (inputs, HIDDEN_WIDTH)),
            "hidden_bias": np.full(HIDDEN_WIDTH, 0.01),
            "output": random.normal(0, HIDDEN_WIDTH**-0.5, (HIDDEN_WIDTH, tags)),
            "output_bias": np.zeros(tags),
        }
        self.weights = {name: array.astype(np.float32) for name, array in weights.items()}
        self._mean = {name: np.zeros_like(array) for name, array in self.weights.items()}
        self._square = {name: np.zeros_like(array) for name, array in self.weights.items()}
        self._random = random

    def learn(self, rows: np.ndarray, kept: np.ndarray, tags: np.ndarray, rate: float) -> None:
        """One step on a run of words: their feature rows, which of those count, and their tags."""
        weights = self.weights
        used, columns = np.unique(rows, return_inverse=True)
        starts = np.arange(0, rows.size + 1, rows.shape[1])
        spelling = sparse.csr_array((kept.ravel(), columns.ravel(), starts))
        vectors = spelling @ weights["features"][used]
        centres = np.flatnonzero(tags[REACH:-REACH] >= 0) + REACH
        windows = centres[:, None] + WINDOW
        seen = vectors[windows].reshape(len(centres), -1)
        survives = self._random.random(seen.shape, dtype=np.float32) > DROPOUT
        survives = survives / np.float32(1 - DROPOUT)
        seen *= survives
        hidden = np.maximum(seen @ weights["hidden"] + weights["hidden_bias"], 0)
        error = softmax(hidden @ weights["output"] + weights["output_bias"], axis=1)
        error[np.arange(len(centres)), tags[centres]] -= 1
        hidden_error = (error @ weights["output"].T) * (hidden > 0)
        seen_error = ((hidden_error @ weights["hidden"].T) * survives).reshape(*windows.shape, -1)
        vector_error = np.zeros_like(vectors)
        for offset in range(len(WINDOW)):
            vector_error[windows[:, offset]] += seen_error[:, offset]
        self._step("features", spelling.T @ vector_error, rate, used)
        self._step("hidden", seen.T @ hidden_error, rate / 2)
        self._step("hidden_bias", hidden_error.sum(axis=0), rate / 2)
        self._step("output", hidden.T @ error, rate / 2)
        self._step("output_bias", error.sum(axis=0), rate / 2)

    def _step(self, name: str, gradient: np.ndarray, rate: float, rows=slice(None)) -> None:
        mean = self._mean[name][rows] = 0.8 * self._mean[name][rows] + 0.2 * gradient
        square = self._square[name][rows] = 0.99 * self._square[name][rows] + 0.01 * gradient**2
        self.weights[name][rows] -= rate * mean / (np.sqrt(square) + 1e-3)


def train(sentences: list[Sentence]) -> dict[str, np.ndarray]:
    random = np.random.default_rng(SEED)
    tags = sorted({tag for sentence in sentences for _, tag in sentence})
    uses = Counter(word.lower() for sentence in sentences for word, _ in sentence)
    uses[EDGE] = len(sentences)
    numbers = {tag: number for number, tag in enumerate(tags)}
    network = Network(len(tags), random)
    for epoch in range(EPOCHS):
        text = []
        for place in random.permutation(len(sentences)):
            sentence = vary(sentences[place], random)
            # In running text, a full stop may be all that parts two sentences.
            gap = random.integers(0 if sentence[-1][1] == "." else 1, REACH + 1, endpoint=True)
            text += sentence + [(EDGE, "")] * gap
        rows = feature_rows([word for word, _ in text])
        answers = np.array([numbers.get(tag, -1) for _, tag in text])
        # Hiding rare words, and their stems, teaches the network to tag unknown ones.
        frequency = np.array([uses[word.lower()] for word, _ in text])
        kept = (random.random(rows.shape) > 0.08).astype(np.float32)
        kept[:, 0] = random.random(len(text)) > 0.8 / (0.8 + frequency)
        for start in range(0, len(text) - BATCH, BATCH):
            rate = LEARNING_RATE * (1 - (epoch + start / len(text)) / EPOCHS)
            batch = slice(start, start + BATCH)
            network.learn(rows[batch], kept[batch], answers[batch], rate)
    return as_bytes(network.weights) | {"tags": np.array(tags)}


def as_bytes(weights: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    """Round the large table to one byte a number, and fold the scale into the next layer."""
    step = np.abs(weights["features"]).max() / 127
    features = np.rint(weights["features"] / step).astype(np.int8)
    return weights | {"features": features, "hidden": weights["hidden"] * step}


def accuracy(sentences: list[Sentence]) -> float:
    found = tag_words([[word for word, _ in sentence] for sentence in sentences])
    wanted = [tag for sentence in sentences for _, tag in sentence]
    return float(np.mean(np.concatenate(found) == np.array(wanted)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    folder = parser.parse_args().data / "pos"
    np.savez_compressed(WEIGHTS, **train(read_treebank(folder / "ewt.train.tsv")))
    print(f"accuracy on ewt.dev: {accuracy(read_treebank(folder / 'ewt.dev.tsv')):.2%}")


if __name__ == "__main__":
    main()
