"""The model-labelled passages in `labels/`.

In the `.txt` files, a passage starts with `# kind | subject` and its terms are in brackets.
`treebank.tsv` gives a range of the treebank's training sentences, a subject, the central terms
and the lesser ones. It copies none of the treebank: `{4:9}` stands for those characters of it.
"""

import re
from dataclasses import dataclass
from pathlib import Path

from prebrief.model import Kind, Passage
from training.pos.treebank import Sentence, join_hyphenated

LABELS = Path(__file__).with_name("labels")
CENTRAL_WORTH = 2.0
LESSER_WORTH = 0.6

_MARKED = re.compile(r"\[([^][]+)\]")
_NEEDLESS_SPACE = re.compile(r" (?=[.,;:?!)%]|n't|'\w)|(?<=[($]) ")


@dataclass(frozen=True)
class Labelled:
    passage: Passage
    terms: dict[str, float]
    """Each with how much it counts in training."""
    sentences: range = range(0)
    """Those of the treebank that it is made of."""


def written_passages(path: Path) -> list[Labelled]:
    labelled = []
    for block in re.split(r"^# ", path.read_text(encoding="utf-8"), flags=re.MULTILINE)[1:]:
        heading, _, text = _MARKED.sub(r"\1", block).partition("\n")
        kind, _, subject = heading.partition("|")
        passage = Passage(Kind(kind.strip()), subject.strip(), text.strip())
        terms = {term.replace("_", " "): 1.0 for term in _MARKED.findall(block)}
        labelled.append(Labelled(passage, terms))
    return labelled


def treebank_passages(treebank: list[Sentence]) -> list[Labelled]:
    labelled = []
    for line in (LABELS / "treebank.tsv").read_text(encoding="utf-8").splitlines():
        span, _, labels = line.partition("\t")
        first, last = map(int, span.split("-"))
        text = as_text(treebank[first : last + 1])
        subject, central, lesser = _fill_in(labels, text).split("\t")
        passage = Passage(Kind.MAIL, subject, text)
        terms = dict.fromkeys(lesser.split("; "), LESSER_WORTH)
        terms |= dict.fromkeys(central.split("; "), CENTRAL_WORTH)
        labelled.append(Labelled(passage, terms, range(first, last + 1)))
    return labelled


def _fill_in(labels: str, text: str) -> str:
    return re.sub(r"\{(\d+):(\d+)\}", lambda place: text[int(place[1]) : int(place[2])], labels)


def as_text(sentences: list[Sentence]) -> str:
    lines = (" ".join(word for word, _ in join_hyphenated(sentence)) for sentence in sentences)
    return _NEEDLESS_SPACE.sub("", "\n".join(lines))
