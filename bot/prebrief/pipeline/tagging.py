"""Action items and terms for a batch of texts. `import`, `run` and `tag` all come through here."""

from collections.abc import Sequence
from typing import NamedTuple

from prebrief.activities.descriptions import describe
from prebrief.model import Action, Kind, Passage, Term
from prebrief.text.actions.finder import find_actions
from prebrief.text.terms import TermFeedback, WordCounts, WordStatistics, extract_terms

SKIMMED_CHARACTERS = 2500
"""The quick model reads this far. A longer message that asks for anything has begun to by then."""
_CONVERSATION = (Kind.MAIL, Kind.CHAT)


class Job(NamedTuple):
    passage: Passage
    rest: str
    thorough: bool | None
    """Which action model reads it, as for `actions_in`."""


class Findings(NamedTuple):
    terms: list[list[Term]]
    actions: list[list[Action]]
    descriptions: list[bytes]
    counts: WordCounts


def examine(jobs: Sequence[Job], statistics: WordStatistics, feedback: bytes | None) -> Findings:
    """All that a worker works out for a batch."""
    passages = [job.passage for job in jobs]
    learnt = TermFeedback.from_bytes(feedback) if feedback else None
    terms, counts = extract_terms(passages, statistics, feedback=learnt)
    actions = actions_in(passages, [job.thorough for job in jobs])
    descriptions = describe(
        passages, [job.rest for job in jobs], terms, statistics.including(counts)
    )
    return Findings(terms, actions, descriptions, counts)


def actions_in(passages: Sequence[Passage], depths: Sequence[bool | None]) -> list[list[Action]]:
    """Each passage's actions: by the full model (True), by the quick one (False), or none."""
    found: list[list[Action]] = [[] for _ in passages]
    for thorough in (False, True):
        chosen = [
            position
            for position, depth in enumerate(depths)
            if depth is thorough and passages[position].kind in _CONVERSATION
        ]
        if chosen:
            read = [passages[position] for position in chosen]
            if not thorough:
                read = [each._replace(text=_skimmed(each.text)) for each in read]
            results = find_actions(read, thorough=thorough)
            for position, actions in zip(chosen, results, strict=True):
                found[position] = actions
    return found


def _skimmed(text: str) -> str:
    if len(text) <= SKIMMED_CHARACTERS:
        return text
    return text[: text.rfind(".", 0, SKIMMED_CHARACTERS) + 1 or SKIMMED_CHARACTERS]
