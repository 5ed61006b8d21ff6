"""What one clause of a later message does to a request: settle it, put it off, or neither.

Clauses come in lower case, with shorthand spelt out. `training/replies` builds the table.
"""

import re
from enum import StrEnum, auto
from functools import lru_cache
from typing import NamedTuple

from prebrief.briefing.obligations.stances import evidence
from prebrief.briefing.obligations.stances.table import RELEASE, weigh


class Stance(StrEnum):
    NICETY = auto()  # thanks, greetings, apologies and excuses
    ASSENT = auto()  # "sure": an answer to a question, but only an undertaking of a task
    YES_OR_NO = auto()
    APPROVAL = auto()
    DELAY = auto()  # not yet, will look
    PROMISE = auto()  # will do this or that
    QUESTION = auto()
    DELIVERY = auto()
    REFUSAL = auto()  # will not do it, or has passed it on
    STATEMENT = auto()


LEARNT = [each for each in Stance if each is not Stance.QUESTION]
SURE_LEAD = 2.0
"""How far a stance must be ahead of a plain statement, in log odds."""
RELEASE_WITH_A_PHRASE, RELEASE_WITHOUT = -2.5, 0.5

_UNMARKED_QUESTION = re.compile(
    r"(?:what|which|who|when|where|why|how)"
    r"(?:'s|(?: \w+){0,2}? (?:do|does|did|is|are|should|would|one))\b"
    r"|(?:@?\w+[,:]? )?(?:can|could|would|will|do|did|are|have) you\b"
)
_LATER = re.compile(
    r"\b(?:tomorrow|tonight|later|soon|first thing|end of (?:the )?(?:day|week|month))\b"
    r"|\b(?:by|for|until|till|after|this|next|over|at) (?:the )?(?:\w+day|week(?:end)?|lunch"
    r"|afternoon|evening)\b|\bin (?:a|an|the) (?:\w+ )?(?:bit|hour|minute|days?|morning)\b"
)
_REPORTING = re.compile(
    r"\b(?:send|confirm|know|tell|get|have|give|share|decide|write|call|ring|mail|email|ping|update"
    r"|pass|forward|pull|put|talk|speak|try|need|find|work|run|go|count|review|read|dig|check|look|ask|back)\b"
)


class Reading(NamedTuple):
    stance: Stance
    is_sure: bool


@lru_cache(maxsize=4000)
def reading_of(clause: str) -> Reading:
    if clause.endswith("?") or _UNMARKED_QUESTION.match(clause):
        return Reading(Stance.QUESTION, True)
    scores = weigh(evidence.of_stance(clause))
    stance = max(LEARNT, key=scores.__getitem__)
    return Reading(stance, scores[stance] - scores[Stance.STATEMENT] >= SURE_LEAD)


@lru_cache(maxsize=4000)
def releases(clause: str) -> bool:
    """Whether the one who was waiting says that they no longer are."""
    found = evidence.of_release(clause)
    least = RELEASE_WITH_A_PHRASE if evidence.SET_RELEASE in found else RELEASE_WITHOUT
    return not clause.endswith("?") and weigh(found)[RELEASE] > least


def looks_ahead(clause: str) -> bool:
    """Whether it names a time to come. Said of a task, that means that it is not done."""
    return bool(_LATER.search(clause))


def will_report(clause: str) -> bool:
    """Whether a promise is to give an answer later. "I'll be there" is the answer itself."""
    return bool(_REPORTING.search(clause))
