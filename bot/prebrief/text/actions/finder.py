"""From passages to action items: cut, score, decide, then quote."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from prebrief.model import Action, ActionClass, Passage
from prebrief.text.actions.addressee import addressee
from prebrief.text.actions.clauses import Clause, clauses
from prebrief.text.actions.constructions import class_by_construction
from prebrief.text.actions.courtesy import without_courtesy
from prebrief.text.actions.cues import has_cue
from prebrief.text.actions.encoder import load_encoder
from prebrief.text.actions.linear import load_linear
from prebrief.text.actions.quotes import with_context
from prebrief.text.actions.scores import Scores
from prebrief.text.actions.slang import plain_english
from prebrief.text.deadlines import find_deadline

MOST_ENCODED_CLAUSES = 500
"""For each passage. Beyond its most doubtful clauses, the quick model's word stands."""

_THRESHOLD = 0.4
_QUICK_THRESHOLD = 0.15
_SURE_OF_A_CONSTRUCTION = 0.8
_DOUBT = 0.1
_ENCODER_SHARE = 0.75
_REQUESTS = (ActionClass.INFORMATION_REQUEST, ActionClass.TASK_REQUEST)
_LETTER = re.compile(r"[^\W\d_]")

Verdict = tuple[ActionClass, float]


class Candidate(NamedTuple):
    clause: Clause
    wording: str
    """What the models read: plain English, less any courtesy."""


def find_actions(passages: Sequence[Passage], *, thorough: bool) -> list[list[Action]]:
    """The action items of each passage, in the order of its text.

    Unless `thorough`, only the quick model runs. It finds no deliveries, and would sooner take
    a clause for a request or a commitment than miss one.
    """
    candidates = [list(_candidates(passage, thorough=thorough)) for passage in passages]
    quick = load_linear().score([c.wording for group in candidates for c in group])
    found = []
    first = 0
    for passage, group in zip(passages, candidates, strict=True):
        scores = quick[first : first + len(group)]
        first += len(group)
        if thorough:
            _rescore_doubtful(scores, group, passage)
        actions = [
            _action(passage, candidate.clause, *verdict)
            for candidate, row in zip(group, scores.tolist(), strict=True)
            if (verdict := _decide(candidate.wording, row, thorough))
        ]
        found.append(with_context(passage.text, actions))
    return found


def _candidates(passage: Passage, *, thorough: bool) -> Iterator[Candidate]:
    for clause in clauses(passage.text, bool if thorough else has_cue):
        words = passage.text[clause.start : clause.end]
        if clause.lead_in:
            words = f"{clause.lead_in} {words}"
        wording = without_courtesy(plain_english(words, passage.kind))
        if _LETTER.search(wording):
            yield Candidate(clause, wording)


def _rescore_doubtful(scores: Scores, candidates: list[Candidate], passage: Passage) -> None:
    doubts = scores[:, :3].sum(axis=1)
    rows = [row for row in np.argsort(-doubts)[:MOST_ENCODED_CLAUSES] if doubts[row] >= _DOUBT]
    if rows:
        wordings = [candidates[row].wording for row in rows]
        encoded = load_encoder().score(wordings, [passage.kind] * len(rows))
        scores[rows] += _ENCODER_SHARE * (encoded - scores[rows])


def _decide(wording: str, probabilities: list[float], thorough: bool) -> Verdict | None:
    question, task, commitment, delivery, nothing = probabilities
    request = question + task
    kind = class_by_construction(wording)
    if kind is ActionClass.INFORMATION_DELIVERY:
        return (kind, _SURE_OF_A_CONSTRUCTION) if thorough else None
    if (
        kind
        and (commitment if kind is ActionClass.COMMITMENT else request) < _SURE_OF_A_CONSTRUCTION
    ):
        return kind, _SURE_OF_A_CONSTRUCTION
    if max(request, commitment) >= (_THRESHOLD if thorough else _QUICK_THRESHOLD):
        if commitment > request:
            return ActionClass.COMMITMENT, commitment
        return _REQUESTS[task > question], min(request, 1.0)
    if thorough and delivery > nothing:
        return ActionClass.INFORMATION_DELIVERY, delivery
    return None


def _action(passage: Passage, clause: Clause, kind: ActionClass, confidence: float) -> Action:
    quote = passage.text[clause.start : clause.end]
    name, due = "", None
    for words in filter(None, (quote, clause.lead_in)):
        if kind in _REQUESTS:
            name = name or addressee(words)
        if passage.date and kind is not ActionClass.INFORMATION_DELIVERY:
            is_question = kind is ActionClass.INFORMATION_REQUEST
            due = due or find_deadline(words, passage.date, is_question=is_question)
    return Action(
        start=clause.start,
        end=clause.end,
        quote=quote,
        kind=kind,
        confidence=confidence,
        addressee=name,
        due=due,
    )
