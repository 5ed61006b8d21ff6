"""Score the published rules beside what ships: python benchmarks/actions.py DATA_DIR

DATA_DIR/actions holds one NAME.dev.jsonl for each labelled set. The result is a Markdown table.
"""

import argparse
import json
from collections.abc import Callable, Sequence
from pathlib import Path

from prebrief.model import ActionClass, Kind, Passage
from prebrief.text.actions.clauses import clauses
from prebrief.text.actions.finder import find_actions
from prebrief.text.actions.rules import apply_rules
from prebrief.text.actions.slang import plain_english

REQUESTS = {ActionClass.INFORMATION_REQUEST, ActionClass.TASK_REQUEST, "request"}
COMMITMENTS = {ActionClass.COMMITMENT}

Found = list[set[ActionClass | None]]


def rules_alone(passages: Sequence[Passage], *, chat_pipeline: bool) -> Found:
    found = []
    for passage in passages:
        kind = passage.kind if chat_pipeline else Kind.MAIL
        texts = [passage.text[clause.start : clause.end] for clause in clauses(passage.text)]
        found.append(set(apply_rules([plain_english(text, kind) for text in texts])))
    return found


def shipped(passages: Sequence[Passage], *, thorough: bool) -> Found:
    return [{action.kind for action in each} for each in find_actions(passages, thorough=thorough)]


METHODS: dict[str, Callable[[Sequence[Passage]], Found]] = {
    "Rules": lambda passages: rules_alone(passages, chat_pipeline=False),
    "Rules, chat pipeline": lambda passages: rules_alone(passages, chat_pipeline=True),
    "Quick model": lambda passages: shipped(passages, thorough=False),
    "Full model": lambda passages: shipped(passages, thorough=True),
}


def figures(labels: list[set[str]], found: Found, classes: set[str]) -> str:
    wanted = [bool(each & classes) for each in labels]
    given = [bool(each & classes) for each in found]
    hits = sum(want and give for want, give in zip(wanted, given, strict=True))
    return f"{2 * hits / (sum(wanted) + sum(given)):.2f} ({hits / sum(wanted):.2f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    print("| F1 (recall) |", " | ".join(METHODS), "|")
    print("|---|" + "--:|" * len(METHODS))
    for path in sorted((parser.parse_args().data / "actions").glob("*.dev.jsonl")):
        rows = [json.loads(line) for line in path.read_bytes().splitlines()]
        passages = [Passage(Kind(row["kind"]), "", row["text"]) for row in rows]
        labels = [set(row["labels"]) for row in rows]
        used = set().union(*labels)
        results = [method(passages) for method in METHODS.values()]
        # A set that labels only questions cannot say whether a task request is right.
        requests = REQUESTS if "request" in used else REQUESTS & used
        for name, classes in (("requests", requests), ("commitments", COMMITMENTS & used)):
            if classes:
                cells = " | ".join(figures(labels, found, classes) for found in results)
                print(f"| {path.name.split('.')[0]}, {name} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
