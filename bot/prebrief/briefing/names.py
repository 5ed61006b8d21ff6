"""Telling whom a name in a text stands for."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from prebrief.briefing.vocabulary import unaccented
from prebrief.model import Address
from prebrief.text.words import STOP_WORDS, word_set

SHORTEST_NICKNAME = 3
_NICKNAMES = dict(
    pair.split("=")
    for pair in word_set("""
    andy=andrew beth=elizabeth bill=william bob=robert charlie=charles dave=david dick=richard
    jake=jacob jen=jennifer jenny=jennifer jim=james joe=joseph kate=katherine liz=elizabeth
    maggie=margaret meg=margaret mike=michael nick=nicholas rick=richard steve=stephen
    sue=susan ted=edward tom=thomas tony=anthony
    """)
)
_PART = re.compile(r"[^\W\d_]{2,}")
_END_OF_NAME = re.compile(r"[@:\s]")
_NAME = r"[^\W\d_][\w.'’-]{0,30}\w"
_CALLED = re.compile(
    rf"(?<![\w.])@(?P<mention>{_NAME})"
    rf"|(?:^|(?<=[.?!]\s)|(?<=\n))(?:(?:hi|hey|hello|dear|morning|thanks|also|and|so|ok),? )?"
    rf"(?P<opening>{_NAME}(?:(?:,| and| &|/) ?{_NAME}){{0,2}}?)"
    rf"(?: {_NAME})??(?: ?[,:;!–—]| -+ |$"
    r"|(?= (?:can|could|would|will|please|pls|plz|the|a|an|my|our|this|that|i|we|you|u|it|just|any"
    r"|wh\w+|how|(?:do|did|are|have|were) (?:you|u|we)|is (?:the|there|it|this))\b))"
    rf"|, (?P<closing>{_NAME}) ?[?!.]*$",
    re.IGNORECASE | re.MULTILINE,
)


def called(text: str) -> list[str]:
    """The words of `text` that stand where the name of the one spoken to would."""
    return [
        word
        for found in _CALLED.finditer(text)
        for word in re.split(r"[ ,&/]+", found[found.lastgroup or 0])
        if found["mention"] or word.lower() not in STOP_WORDS or word.istitle()
    ]


@lru_cache(maxsize=4000)
def name_parts(address: str, name: str) -> tuple[str, ...]:
    """An address less its host, and then the words of the name and the address."""
    local = re.split(r"[@:]", address.removeprefix("@"))[0]
    name = "" if "@" in name else " ".join(reversed(name.split(", ")))
    return (local, *_PART.findall(unaccented(f"{name} {local}".lower())))


@lru_cache(maxsize=4000)
def ways_to_call(address: str, name: str) -> frozenset[str]:
    """A person's names, and what their first name may be shortened to."""
    parts = name_parts(address, name)
    clipped = {part[:end] for part in parts[:2] for end in range(SHORTEST_NICKNAME, len(part))}
    stubs = {
        parts[1][:end] for end in (2, 3, 4) if parts[1:] and parts[1][end - 1 : end] not in "aeiou"
    }
    clipped |= {
        stub + twin + tail for stub in stubs for twin in ("", stub[-1]) for tail in ("y", "ie")
    }
    nicknames = {short for short, full in _NICKNAMES.items() if full in parts}
    return frozenset({*parts, *nicknames, *(clipped - STOP_WORDS)})


def bearers(names: Iterable[str], among: Sequence[Address]) -> list[Address]:
    """Those who go by one of `names`. A name in full counts before a shortened one."""
    found: dict[int, Address] = {}
    for name in names:
        word = _END_OF_NAME.split(unaccented(name.lower()).removeprefix("@"))[0]
        fitting = [each for each in among if word in ways_to_call(each.address, each.name)]
        exact = [each for each in fitting if word in name_parts(each.address, each.name)]
        for each in exact or fitting:
            found.setdefault(each.person, each)
    return list(found.values())
