"""A request or a promise beside a later message, as the full model is asked about them."""

from enum import IntEnum
from typing import NamedTuple


class Party(IntEnum):
    DEBTOR = 0
    CREDITOR = 1
    BYSTANDER = 2


class Outcome(IntEnum):
    """What a later message does to a request or a promise."""

    SETTLED = 0
    PUT_OFF = 1
    UNTOUCHED = 2


class Exchange(NamedTuple):
    """A request or a promise, and a later message. All text is in plain English."""

    context: str
    """The subject, and the sentence that led up to it."""
    ask: str
    is_promise: bool
    message: str
    writer: Party
    is_reply: bool
    """Otherwise it must say what it is about, and a bare "done" settles nothing."""
