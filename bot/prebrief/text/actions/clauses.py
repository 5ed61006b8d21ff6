"""Cutting text into the clauses that are judged, each of which can be quoted alone."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from prebrief.text.actions import lexicon
from prebrief.text.sentences import Span, is_list_item, sentences

LONGEST_CLAUSE = 400
"""Characters. A longer run with no stop in it is cut between words."""
_LONG_SENTENCE = 200

_ASK = (
    r"(?:(?:can|could|would|will|do|did|have|are) (?:you|u)|please|pls|let (?:me|us) know|lmk"
    r"|can (?:someone|anyone|we)|is (?:there|it|that)|(?:what|when|where|who|how)"
    r"(?:['’]s| (?:is|are|do|does|did|should)))\b"
)
_PROMISE = r"(?:(?:i|we)(?:['’]ll| will)|i['’]m going to|i can|let me(?! know))\b"
_ASKS = re.compile(rf"(?i)\b{_ASK}".replace(" ", r"\s+"))
_PROMISES = re.compile(rf"(?i)\b{_PROMISE}|^will\b".replace(" ", r"\s+"))
_CONJUNCTION = r"(?:and|but|so|also|then|otherwise)\s++"
_JOINT = re.compile(
    rf"(?i)(?:[,;]\s++|\s[-–—]{{1,2}}\s++|—|\.\.\.\s|\s(?={_CONJUNCTION}))"
    rf"(?P<conjunction>(?:{_CONJUNCTION}){{1,2}})?"
    + rf"(?=(?:\w++, )?(?:(?P<ask>{_ASK})|{_PROMISE}))".replace(" ", r"\s+")
)
_ASSIGNMENT = re.compile(r"@?\w+(?::| to| -) (\w+)")
_FIRST_WORD = re.compile(r"[\w-]*")


class Clause(NamedTuple):
    start: int
    end: int
    lead_in: str = ""
    """The words before the list that it is an item of, such as "Could you please:"."""


def clauses(text: str, wanted: Callable[[str], bool] = bool) -> list[Clause]:
    """Sentences, parted where one holds two actions, with lists joined to what introduces them.

    A sentence that is not `wanted` is passed over, unless it is part of a list.
    """
    found: list[Clause] = []
    spans = list(sentences(text))
    at = 0
    while at < len(spans):
        start, end = spans[at]
        items = _items_below(text, spans, at) if text[end - 1] == ":" else []
        at += 1 + len(items)
        if items:
            found += _list_clauses(text, (start, end), items)
        elif wanted(text[start:end]):
            found += _parts(text, start, end)
    return found


def _items_below(text: str, spans: list[Span], at: int) -> list[Span]:
    start, end = spans[at]
    last = at + 1
    if end - start < _LONG_SENTENCE:
        while last < len(spans) and is_list_item(text, spans[last][0]):
            last += 1
    return spans[at + 1 : last]


def _list_clauses(text: str, lead_in: Span, items: list[Span]) -> Iterator[Clause]:
    """Tasks and questions stand alone. A list of things says nothing without its lead-in."""
    if any(_stands_alone(text[start:end]) for start, end in items):
        for item in items:
            words = "" if _is_assignment(text[slice(*item)]) else text[slice(*lead_in)]
            yield from (part._replace(lead_in=words) for part in _parts(text, *item))
        return
    fitting = [end for _, end in items if end - lead_in[0] <= LONGEST_CLAUSE]
    yield Clause(lead_in[0], fitting[-1] if fitting else lead_in[1])
    for item in items[len(fitting) :]:
        yield from _parts(text, *item)


def _stands_alone(item: str) -> bool:
    is_task = _first_word(item) in lexicon.ACTION_VERBS or _is_assignment(item)
    return is_task or item.endswith("?") or bool(_ASKS.search(item) or _PROMISES.search(item))


def _is_assignment(item: str) -> bool:
    """Like "Tom: book the hall" or "Tom to book the hall"."""
    named = _ASSIGNMENT.match(item)
    verbs = lexicon.ACTION_VERBS
    return named is not None and named[1] in verbs and _first_word(item) not in verbs


def _first_word(words: str) -> str:
    return "".join(_FIRST_WORD.findall(words[:20])[:1]).lower()


def _parts(text: str, start: int, end: int) -> Iterator[Clause]:
    while end - start > LONGEST_CLAUSE:
        window = text[start : start + LONGEST_CLAUSE]
        head = window[: window.rfind(", ", _LONG_SENTENCE) + 1] or window.rsplit(maxsplit=1)[0]
        yield from _parts(text, start, start + len(head))
        start += len(head)
        while text[start].isspace():
            start += 1
    for joint in _JOINT.finditer(text, start, end):
        left = text[start : joint.start()].rstrip()
        if _parts_two_actions(left, joint, end - start):
            yield Clause(start, start + len(left))
            start = joint.end()
    yield Clause(start, end)


def _parts_two_actions(left: str, joint: re.Match[str], length: int) -> bool:
    """A reason or a condition stays with its request, which reads better so."""
    first = _first_word(left)
    if " " not in left or first in lexicon.CONDITIONS or left.count("(") > left.count(")"):
        return False
    if length > _LONG_SENTENCE and len(left) > _LONG_SENTENCE // 4:
        return True
    asks = first in lexicon.ACTION_VERBS or bool(_ASKS.search(left))
    if joint["ask"]:
        return bool(_PROMISES.search(left)) or (
            asks and "," in joint[0] and bool(joint["conjunction"])
        )
    return asks
