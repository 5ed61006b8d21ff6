"""Rebuild the table that reads replies: python -m training.replies.train

It learns from `clauses/`, whose lines are model-written and model-labelled: a file for each stance,
and `release` and `reminder` for what the one who asked says. It prints cross-validated scores.
"""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_recall_fscore_support
from sklearn.model_selection import StratifiedKFold

from prebrief.briefing.obligations.stances import (
    LEARNT,
    RELEASE_WITH_A_PHRASE,
    RELEASE_WITHOUT,
    Stance,
    evidence,
    phrases,
    table,
)
from prebrief.model import Kind
from prebrief.text.actions.scores import WEIGHTS
from prebrief.text.actions.slang import plain_english

CLAUSES = Path(__file__).with_name("clauses")
FOLDS = StratifiedKFold(5, shuffle=True, random_state=0)
STANCES = [each.value for each in LEARNT]
NO_RELEASE = ["reminder", "nicety", "statement", "delay", "promise", "assent"]
SAID_ALONE = ["nicety", "assent"]
"""With a fact after them, these are that fact."""
PLAIN_FACT_ODDS = 3.0
"""With no set phrase, a plain fact is so much commoner in real replies than it is here."""
RELEASE_IMPORTANCE = 2.0
ASIDES = [
    *("{}, i'm afraid", "{}, thankfully", "{}, sadly", "{}, sorry", "{} by the way", "{}, i think"),
    *("{}, thanks", "{} after all", "sorry {}", "ok so {}", "actually {}", "oh and {}", "ugh {}"),
    *("good news, {}", "honestly {}", "fyi {}", "well, {}", "right, {}", "hi, {}", "lol {}"),
]
COMMON_WORDS = 9000
MEANING_WEIGHT = 1.5
SMALLEST_KEPT = 2

_THING = re.compile(r"\b(?:the|a|our|your) \w+(?: \w+)?(?= (?:is|was|are|were|of|on|in|and)\b|$)")
_PRONOUN = re.compile(r"\b(?:it|them)\b")

Array = NDArray[np.float64]


def read(name: str) -> list[str]:
    lines = (CLAUSES / f"{name}.txt").read_text("utf-8").splitlines()
    return [plain_english(line, Kind.CHAT) for line in lines]


def padded(clause: str, facts: list[str], random: Random, *, is_said_alone: bool) -> Iterator[str]:
    """Longer ways to say the same. Else length alone, or any noun, would seem to be a stance."""
    things = [thing for fact in random.sample(facts, 40) for thing in _THING.findall(fact)]
    named = _PRONOUN.sub(random.choice(things), clause.replace("it's", "it is"), count=1)
    yield f"{named} {random.choice(['for', 'on', 'from', 'about'])} {random.choice(things)}"
    if not is_said_alone:
        yield f"{named}, {random.choice(facts)}"
        yield random.choice(ASIDES).format(clause)


def importance(label: str, clause: str) -> float:
    if label == Stance.STATEMENT and phrases.suggested_stance(clause) == Stance.STATEMENT:
        return PLAIN_FACT_ODDS
    return RELEASE_IMPORTANCE if label == table.RELEASE else 1.0


def meanings() -> dict[str, Array]:
    """MiniLM's vectors for the commonest words, so that one never seen acts like its synonyms."""
    pieces = (WEIGHTS / "vocabulary.txt").read_text("utf-8").split("\n")
    words = [at for at, piece in enumerate(pieces) if piece.isascii() and piece[1:].isalpha()]
    rows = words[:COMMON_WORDS]
    vectors = np.load(WEIGHTS / "embeddings.npy")[rows].astype(np.float64)
    vectors -= vectors.mean(axis=0)
    vectors *= MEANING_WEIGHT / np.linalg.norm(vectors, axis=1, keepdims=True)
    return {pieces[at]: vector for at, vector in zip(rows, vectors, strict=True)}


class Task:
    """A logistic regression on the features, and on the sum of the words' vectors."""

    def __init__(self, names: list[str], describe: Callable[[str], evidence.Evidence]) -> None:
        self.clauses = [clause for name in names for clause in read(name)]
        self.labels = np.array([name for name in names for _ in read(name)])
        facts, random = read(Stance.STATEMENT), Random(0)
        copies = [
            (at, longer)
            for at, clause in enumerate(self.clauses)
            for longer in padded(clause, facts, random, is_said_alone=self.labels[at] in SAID_ALONE)
        ]
        rows = [*enumerate(self.clauses), *copies]
        self._origins = np.array([at for at, _ in rows])
        self._importance = np.array([importance(self.labels[at], clause) for at, clause in rows])
        vectors, vectorizer = meanings(), DictVectorizer()
        described = [describe(clause) for _, clause in rows]
        vectorizer.fit([*described, dict.fromkeys(vectors, 1.0)])
        self._features = vectorizer.feature_names_
        blank = np.zeros_like(vectors["the"])
        self._vectors = np.array([vectors.get(each, blank) for each in self._features])
        plain = vectorizer.transform(described)
        self._inputs = sparse.hstack([plain, plain @ self._vectors]).tocsr()
        self._model = LogisticRegression(C=0.4, fit_intercept=False, max_iter=500)

    def held_out(self, targets: NDArray[np.generic]) -> Array:
        """Each clause's scores by a model that saw neither it nor its longer copies."""
        scores = {}
        for seen, unseen in FOLDS.split(targets, targets):
            rows = np.isin(self._origins, seen)
            wanted = targets[self._origins[rows]]
            self._model.fit(self._inputs[rows], wanted, self._importance[rows])
            scores |= dict(
                zip(unseen, self._model.decision_function(self._inputs[unseen]), strict=True)
            )
        return np.array([scores[at] for at in range(len(targets))])

    def weights(self, targets: NDArray[np.generic]) -> dict[str, Array]:
        """Each feature's row. What a word's vector adds is the same every time, so is folded in."""
        learnt = self._model.fit(self._inputs, targets[self._origins], self._importance).coef_.T
        own, shared = np.split(learnt, [len(self._features)])
        return dict(zip(self._features, own + self._vectors @ shared, strict=True))


def write(stances: dict[str, Array], releases: dict[str, Array]) -> None:
    lines = [f"{table.HEADING}\t{' '.join(sorted(STANCES))} {table.RELEASE}"]
    for feature in sorted(stances.keys() | releases.keys()):
        weights = [*stances.get(feature, [0] * len(STANCES)), *releases.get(feature, [0])]
        row = [round(table.UNITS * weight) for weight in weights]
        if max(map(abs, row)) >= SMALLEST_KEPT:
            lines.append(f"{feature}\t{' '.join(map(str, row))}")
    table.WEIGHTS.write_text("\n".join(lines) + "\n", "utf-8")


def main() -> None:
    stance = Task(STANCES, evidence.of_stance)
    listed = np.array([phrases.suggested_stance(each) for each in stance.clauses])
    learnt = np.array(sorted(STANCES))[stance.held_out(stance.labels).argmax(axis=1)]
    for method, found in {"phrases": listed, "table": learnt}.items():
        print(f"{len(found)} stances by the {method}: {np.mean(stance.labels == found):.2f} right")

    release = Task([table.RELEASE, *NO_RELEASE], evidence.of_release)
    truth = release.labels == table.RELEASE
    listed = np.array([phrases.suggests_release(each) for each in release.clauses])
    learnt = release.held_out(truth) > np.where(listed, RELEASE_WITH_A_PHRASE, RELEASE_WITHOUT)
    for method, found in {"phrases": listed, "table": learnt}.items():
        precision, recall, *_ = precision_recall_fscore_support(truth, found, average="binary")
        print(f"Releases by the {method}: precision {precision:.2f}, recall {recall:.2f}")
    write(stance.weights(stance.labels), release.weights(truth))


if __name__ == "__main__":
    main()
