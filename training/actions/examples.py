"""The labelled and unlabelled sentences that the models learn from."""

import gzip
import json
import re
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from prebrief.model import ActionClass, Kind
from prebrief.text.actions.cues import has_cue
from prebrief.text.actions.scores import LABELS
from prebrief.text.sentences import sentences

Label = ActionClass | None
REQUESTS = frozenset[Label](LABELS[:2])
NO_ACTION = frozenset[Label](LABELS[3:])
WRITTEN = Path(__file__).with_name("sentences")

_DIRECT_QUESTION = re.compile(r"[^\"?]*\w \w[^\"?]*\?+\W*")
_OBLIGATION = re.compile(
    r"(?i)\b(?:should|must|like|want|any\w*|how|what|wh[eoy]\w*|ll|will|try|maybe|just|action)\b"
)


@dataclass(frozen=True, slots=True)
class Example:
    text: str
    kind: Kind
    labels: frozenset[Label] = frozenset(LABELS)
    """The right label is one of these."""


def read_lines(path: Path) -> list[dict[str, Any]]:
    content = path.read_bytes()
    content = gzip.decompress(content) if path.suffix == ".gz" else content
    return [json.loads(line) for line in content.splitlines()]


def written() -> list[Example]:
    """Model-written and model-labelled: a folder for each medium, and a file for each label."""
    return [
        Example(line, kind, frozenset([label]))
        for kind in (Kind.MAIL, Kind.CHAT)
        for label in LABELS
        for line in (WRITTEN / kind / f"{label or 'none'}.txt").read_text("utf-8").splitlines()
    ]


def parakweet(data: Path) -> list[Example]:
    """This set says only whether a sentence is a request."""
    return [
        Example(row["text"], Kind.MAIL, REQUESTS if row["labels"] else frozenset(LABELS) - REQUESTS)
        for row in read_lines(data / "actions" / "parakweet.train.jsonl")
    ]


def unlabelled_chat(data: Path) -> Iterator[Example]:
    for path in sorted((data / "chat").glob("*.jsonl.gz")):
        for row in read_lines(path):
            for start, end in sentences(row["text"]):
                yield Example(row["text"][start:end], Kind.CHAT)


def treebank(data: Path) -> list[Example]:
    """The English Web Treebank's sentences, with their words joined up again."""
    blocks = (data / "pos" / "ewt.train.tsv").read_text("utf-8").strip().split("\n\n")
    texts = (" ".join(re.findall(r"(?m)^[^\t\n]+", block)) for block in blocks)
    return [Example(re.sub(r" (?=n't|'\w{1,2}\b|[.,?!:;])", "", text), Kind.MAIL) for text in texts]


def treebank_mail(data: Path) -> list[Example]:
    labels = tomllib.loads(Path(__file__).with_name("treebank_labels.toml").read_text("utf-8"))
    examples = treebank(data)
    return [
        replace(examples[place], labels=frozenset([label]))
        for label in LABELS
        for place in labels[label or "none"]
    ]


def labelled_by_form(examples: Iterable[Example]) -> Iterator[Example]:
    """Weak labels, right nearly always: a direct question asks, and a text with no cue does not."""
    for example in examples:
        if _DIRECT_QUESTION.fullmatch(example.text):
            yield replace(example, labels=REQUESTS)
        elif not has_cue(example.text) and not _OBLIGATION.search(example.text):
            yield replace(example, labels=NO_ACTION)
