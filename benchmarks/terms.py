"""The published term method alone, beside what ships: python benchmarks/terms.py DATA_DIR

DATA_DIR/terms holds sets of texts with key phrases that people chose. A term is right when its
stemmed words are those of a key phrase. F1@k is in percent, averaged over the texts.
"""

import argparse
import json
import re
from pathlib import Path

import Stemmer

from prebrief.model import Kind, Passage, Term
from prebrief.text.terms import WordStatistics, extract_terms
from prebrief.text.terms.candidates import find_candidates
from prebrief.text.terms.context import context_features, context_weights
from prebrief.text.terms.model import load_model
from prebrief.text.terms.reading import read
from prebrief.text.terms.selection import select

STEMMER = Stemmer.Stemmer("english")
COUNT = 10


def published(passages: list[Passage]) -> list[list[Term]]:
    candidates = find_candidates(read(passages))
    probabilities = load_model().svm.probabilities(context_features(candidates))
    return select(candidates, context_weights(candidates, probabilities), COUNT)


def shipped(passages: list[Passage]) -> list[list[Term]]:
    return extract_terms(passages, WordStatistics(), count=COUNT)[0]


def shipped_without_corpus(passages: list[Passage]) -> list[list[Term]]:
    return [shipped([passage])[0] for passage in passages]


METHODS = {
    "Published method alone": published,
    "Shipped, each text alone": shipped_without_corpus,
    "Shipped": shipped,
}


def stems(phrases: list[str]) -> set[tuple[str, ...]]:
    words = (re.findall(r"[^\W_]+", phrase.lower()) for phrase in phrases)
    return {tuple(STEMMER.stemWords(phrase)) for phrase in words if phrase}


def f1(found: list[list[Term]], wanted: list[list[str]], k: int) -> float:
    scores = [
        2 * len(stems([term.text for term in terms[:k]]) & keys) / (k + len(keys))
        for terms, keys in zip(found, map(stems, wanted), strict=True)
    ]
    return 100 * sum(scores) / len(scores)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    paths = sorted((parser.parse_args().data / "terms").glob("*.jsonl"))
    sets = [[json.loads(line) for line in path.read_bytes().splitlines()] for path in paths]
    print("| F1@5 / F1@10 |", " | ".join(path.name.split(".")[0] for path in paths), "|")
    print("|---" * (len(paths) + 1) + "|")
    for name, method in METHODS.items():
        cells = []
        for items in sets:
            found = method([Passage(Kind(i["kind"]), i["subject"], i["text"]) for i in items])
            wanted = [item["terms"] for item in items]
            cells.append(f"{f1(found, wanted, 5):.1f} / {f1(found, wanted, 10):.1f}")
        print(f"| {name} |", " | ".join(cells), "|")


if __name__ == "__main__":
    main()
