"""Rewording an example in the ways that people really vary, none of which changes its label."""

import re
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from prebrief.model import ActionClass, Kind
from prebrief.text.actions import lexicon
from training.actions.examples import REQUESTS, Example

_NAME_LIST = """
    Aiko Alan Ana Ben Bill Carlos Chen Chris Dana Dave Elif Emma Fatima Greg Ivan Jess Jon Kate
    Kofi Lars Linda Mark Maya Mike Nina Omar Pat Raj Rosa Sara Steve Sue Tim Wei Will Zoe jk42
    mbauer dev_ops7 tkw guest310 pleroma ksmith zorblat nrg_ac
"""
_NAMES = _NAME_LIST.split()
_CALLS = ("{}, ", "{}: ", "@{} ", "{} - ", "Hi {}, ", "hey {} ", "{} ", "Thanks {}, ")
_OPENINGS = (
    *("ok ", "also, ", "btw ", "so ", "and ", "oh and ", "hey ", "yeah ", "well, ", "anyway, "),
    *("lol ", "hmm ", "right, ", "sorry, ", "actually ", "but ", "again, ", "PS ", "um "),
)
_ENDINGS = (" :)", " lol", " thanks", ", thanks!", " 🙂", " haha", " thx", "...", "!")
_JOINS = (", ", " - ", "; ", ", so ", " ", ", but ", ", and ", "... ")
_SHORTHAND = {"you": "u", "are": "r", "your": "ur", "please": "pls", "to": "2", "and": "n"}
_NOUN = re.compile(r"(?<=\bthe )[a-z]{3,}\b")


class Rewriter:
    def __init__(self, examples: Sequence[Example], random: Random) -> None:
        self._random = random
        self._nouns = [noun for example in examples for noun in _NOUN.findall(example.text)]
        self._statements = [
            example.text.rstrip(".")
            for example in examples
            if example.labels == {ActionClass.INFORMATION_DELIVERY}
        ]

    def reword(self, example: Example) -> Example:
        """Other nouns, a name or a remark around it, and perhaps the other medium."""
        choose = self._random.choice
        text = _NOUN.sub(lambda n: choose(self._nouns) if self._chance(0.4) else n[0], example.text)
        if example.labels <= REQUESTS and _opens_as_question(text) and self._chance(0.5):
            text = text.rstrip("?.") + "?"
        elif text[-1].isalnum() and self._chance(0.3):
            text += "."
        if None not in example.labels and self._chance(0.2):
            statement, join = choose(self._statements), choose(_JOINS)
            leads = self._chance(0.7) or text.endswith("?")
            text = statement + join + text if leads else text.rstrip(".") + join + statement
        if self._chance(0.2):
            text = choose(_CALLS).format(choose(_NAMES)) + text
        elif self._chance(0.2):
            text = choose(_OPENINGS) + text
        if self._chance(0.06):
            text = re.sub(r"[.?!]*$", rf" {choose(_NAMES)}\g<0>", text, count=1)
        elif self._chance(0.1):
            text += choose(_ENDINGS)
        kind = choose((Kind.MAIL, Kind.CHAT)) if self._chance(0.6) else example.kind
        return self.roughen(
            replace(example, text=text, kind=kind), _opens_as_question(example.text)
        )

    def roughen(self, example: Example, is_plain_question: bool = False) -> Example:
        """As typed in a hurry: no final stop, shorthand, a slip of the finger."""
        text = example.text
        if self._chance(0.3):
            text = text.rstrip(".?" if is_plain_question or _opens_as_question(text) else ".")
        words = text.split()
        if self._chance(0.1):
            words = [_SHORTHAND.get(word, word) for word in words]
        if len(words) > 4 and self._chance(0.15):
            at = self._random.randrange(len(words))
            if len(word := words[at]) > 3:
                slip = self._random.randrange(1, len(word) - 1)
                words[at] = word[:slip] + word[slip + 1 :]
        return replace(example, text=" ".join(words))

    def _chance(self, probability: float) -> bool:
        return self._random.random() < probability


def _opens_as_question(text: str) -> bool:
    """Whether its word order makes it a question even with no question mark."""
    first, second = [*re.findall(r"[a-z]+", text.lower()), "", ""][:2]
    inverted = first in lexicon.AUXILIARIES and second in lexicon.SUBJECTS
    return inverted or first in lexicon.QUESTION_WORDS or first in ("any", "anyone", "anybody")
