"""Requests and promises with later messages, from `exchanges/`: model-written and model-labelled.

A block there is a subject with a few matters, each followed by messages that might come after it:

    = the subject
    ask: What led up to it. | The request.
    reply later: Who writes it and where, what it does to the matter, and its text.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from prebrief.model import Kind
from prebrief.text.actions.exchange import Exchange, Outcome, Party
from prebrief.text.actions.slang import plain_english
from prebrief.text.words import content_words

WRITTEN = Path(__file__).with_name("exchanges")

_WRITERS = {
    "reply": Party.DEBTOR,
    "apart": Party.DEBTOR,
    "asker": Party.CREDITOR,
    "other": Party.BYSTANDER,
}
_OUTCOMES = {"done": Outcome.SETTLED, "later": Outcome.PUT_OFF, "neither": Outcome.UNTOUCHED}


class Said(NamedTuple):
    text: str
    writer: Party
    is_reply: bool
    outcome: Outcome


class Case(NamedTuple):
    exchange: Exchange
    outcome: Outcome


@dataclass
class Matter:
    subject: str
    lead_up: str
    ask: str
    is_promise: bool
    later: list[Said] = field(default_factory=list)

    def is_named_by(self, said: Said) -> bool:
        """Whether that would be understood even if it were no reply."""
        own = {word[:4] for word in content_words(self.ask)}
        shares_a_word = any(word[:4] in own for word in content_words(said.text))
        return shares_a_word or not said.is_reply

    def case(self, said: Said, context: str) -> Case:
        exchange = Exchange(
            context, self.ask, self.is_promise, said.text, said.writer, said.is_reply
        )
        return Case(exchange, said.outcome)


Block = list[Matter]


def blocks() -> list[Block]:
    text = "\n".join(file.read_text("utf-8") for file in sorted(WRITTEN.glob("*.txt")))
    return [_block(*part.strip().splitlines()) for part in f"\n{text}".split("\n= ")[1:]]


def _block(subject: str, *lines: str) -> Block:
    matters: Block = []
    for line in lines:
        label, _, text = line.partition(": ")
        text = plain_english(text, Kind.CHAT)
        if label in ("ask", "promise"):
            lead_up, _, ask = text.rpartition(" | ")
            matters.append(Matter(subject.lower(), lead_up, ask, label == "promise"))
        else:
            who, outcome = label.split()
            matters[-1].later.append(Said(text, _WRITERS[who], who != "apart", _OUTCOMES[outcome]))
    return matters


def as_written(among: Sequence[Block]) -> list[Case]:
    return [
        matter.case(said, matter.lead_up)
        for block in among
        for matter in block
        for said in matter.later
    ]
