"""Widening a quotation that would say nothing alone, such as "Please advise."."""

import re
from dataclasses import replace

from prebrief.model import Action, ActionClass
from prebrief.text.words import ENGLISH_STOP_WORDS, word_set

_LONGEST_QUOTE = 240
_EMPTY_WORDS = ENGLISH_STOP_WORDS | word_set("""
    advise agree call care chance check comments correct find fine fix go handle help idea ideas
    know lmk look make pls possible right see sense soon sort sound sounds take think thoughts work
    works
""")
_NEEDS_THE_SAME = re.compile(
    r"(?i)(?:(?:i|we)(?:['’](?:d|ll))? )?(?:really |just )?(?:need|want|like) (?:it|them)\b"
)
_WORD = re.compile(r"\w\w+")


def with_context(text: str, actions: list[Action]) -> list[Action]:
    """Join a request or a promise to the statement that it refers to, or that it introduces."""
    joined: list[Action] = []
    for action in actions:
        if joined and (whole := _join(text, joined[-1], action)):
            joined[-1] = whole
        else:
            joined.append(action)
    return joined


def _join(text: str, first: Action, second: Action) -> Action | None:
    first_tells, second_tells = (
        a.kind is ActionClass.INFORMATION_DELIVERY for a in (first, second)
    )
    if (first_tells and second_tells) or second.end - first.start > _LONGEST_QUOTE:
        return None
    gap, quote = text[first.end : second.start], text[first.start : second.end]
    if not gap.isspace():
        return None
    if not first_tells and not second_tells:
        goes_on = first.kind is not ActionClass.COMMITMENT and _NEEDS_THE_SAME.match(second.quote)
        due = first.due or second.due
        return replace(first, end=second.end, quote=quote, due=due) if goes_on else None
    if second_tells:
        return replace(first, end=second.end, quote=quote) if first.quote.endswith(":") else None
    if gap.count("\n") < 2 and _EMPTY_WORDS.issuperset(_WORD.findall(second.quote.lower())):
        return replace(second, start=first.start, quote=quote)
    return None
