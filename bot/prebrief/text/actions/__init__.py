"""Finding the clauses that ask, promise or tell."""

import re
from collections.abc import Sequence

from prebrief.model import Action, ActionClass, Passage
from prebrief.text.actions.features import clause_features
from prebrief.text.sentences import sentences

__all__ = ["clause_features", "find_actions"]

_COURTESY = re.compile(r"\b(?:any (?:other |further )?questions|hesitate|feel free|how are you)\b")
_TASK = re.compile(
    r"\b(?:please|pls|plz|let me know|let's|(?:can|could|would|will) (?:you|u|we)|need you to)\b"
)
_PROMISE = re.compile(r"\b(?:(?:i|we)(?:'ll| will)|i'm going to|let me|will do)\b")
_ADDRESSEE = re.compile(r"@?([A-Z]\w+)[,:] ")


def find_actions(passages: Sequence[Passage], *, thorough: bool) -> list[list[Action]]:
    """The action items of each passage, in the order of its text."""
    return [_actions(passage.text, thorough) for passage in passages]


def _actions(text: str, thorough: bool) -> list[Action]:
    found = []
    for start, end in sentences(text):
        quote = text[start:end]
        kind = _classify(quote.lower().replace("’", "'").split())
        if kind and (thorough or kind is not ActionClass.INFORMATION_DELIVERY):
            named = _ADDRESSEE.match(quote)
            addressee = named[1] if named else ""
            found.append(Action(start=start, end=end, quote=quote, kind=kind, addressee=addressee))
    return found


def _classify(words: list[str]) -> ActionClass | None:
    clause = " ".join(words)
    if _COURTESY.search(clause):
        return None
    if _TASK.search(clause):
        return ActionClass.TASK_REQUEST
    if clause.endswith("?"):
        return ActionClass.INFORMATION_REQUEST
    if _PROMISE.search(clause):
        return ActionClass.COMMITMENT
    return ActionClass.INFORMATION_DELIVERY if len(words) > 3 else None
