"""Whether a later message settles a matter: which of its sentences count, and how sure is sure."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from prebrief.briefing.obligations.asks import HINT, Ask
from prebrief.briefing.obligations.judging import Judge
from prebrief.briefing.obligations.messages import Message, Sentence
from prebrief.briefing.obligations.phrases import ASSENT, DELIVERY, HOLDING, NICETY
from prebrief.text.actions.exchange import Outcome, Party

# How likely the model must find it that a message settles the matter.
IF_IT_ANSWERS = 0.15
IF_NAMED = 0.3
IF_NEARBY = 0.5
IF_UNNAMED = 0.9
SURE_OF_A_DELAY = 0.5
SHORT_REPLY = 100
"""Characters. A longer one may well put one thing off and settle another."""


class Distance(Enum):
    REPLY = auto()
    NEAR = auto()  # in the same conversation
    FAR = auto()


@dataclass(frozen=True, slots=True)
class Hearing:
    """One later message, as it stands to one matter."""

    asks: Sequence[Ask]
    """The request or promise, with the promises and reminders that followed it."""
    rivals: Sequence[Ask]
    """The other open matters that the message might be about."""
    message: Message
    writer: Party
    distance: Distance

    def outcome(self, judge: Judge) -> Outcome:
        if not self._may_bear_on_it() or not (said := self._sentences()):
            return Outcome.UNTOUCHED
        if (plain := self._by_set_phrases(said)) is not None:
            return plain
        # An answer tends to come first, and what follows it can sound like a delay.
        readings = [said, said[:1]] if self._is_the_answer and said[0].words else [said]
        found = [
            judge.weigh(ask, self.message, sentences, self.writer, is_reply=self._is_reply)
            for ask in self._wordings()
            for sentences in readings
        ]
        settles, puts_off = max(found)
        if self.writer is Party.BYSTANDER and self._is_reply and self.asks[0].is_question:
            settles, puts_off = settles + puts_off, 0  # Who takes up another's question answers it.
        # A true delay comes with a promise. Without one, the model takes vague answers for delays.
        is_plain_answer = self._is_the_answer and not self.message.asks
        if settles >= max(puts_off / (1 + is_plain_answer), self._least()):
            return Outcome.SETTLED
        is_put_off = self.writer is Party.DEBTOR and puts_off > SURE_OF_A_DELAY
        return Outcome.PUT_OFF if is_put_off else Outcome.UNTOUCHED

    def _by_set_phrases(self, said: Sequence[Sentence]) -> Outcome | None:
        """None if the model is to say."""
        texts = [each.text for each in said]
        holds, delivers = (any(map(each.search, texts)) for each in (HOLDING, DELIVERY))
        is_owed_reply = self._is_reply and self.writer is Party.DEBTOR
        is_short = len(" ".join(texts)) <= SHORT_REPLY
        if holds and not delivers and is_short and (is_owed_reply or self.writer is Party.CREDITOR):
            return Outcome.PUT_OFF if is_owed_reply else Outcome.UNTOUCHED
        if not is_owed_reply:
            return None
        if all(map(NICETY.fullmatch, texts)):
            return Outcome.UNTOUCHED
        is_bare = sum(len(each.words) for each in said) <= 1 and not holds
        agrees = self.asks[0].is_question and all(map(ASSENT.fullmatch, texts))
        return Outcome.SETTLED if agrees or (delivers and is_bare) else None

    @property
    def _is_reply(self) -> bool:
        return self.distance is Distance.REPLY

    @property
    def _is_the_answer(self) -> bool:
        """Whether it is the reply to a question by the one who was asked."""
        return self._is_reply and self.writer is Party.DEBTOR and self.asks[0].is_question

    def _may_bear_on_it(self) -> bool:
        if self.writer is Party.BYSTANDER:
            is_close = self._is_reply and self.asks[0].is_question
        else:
            is_chatter = self.writer is Party.CREDITOR and self.message.is_in_a_room
            is_close = self._is_reply or (self.distance is Distance.NEAR and not is_chatter)
        return is_close or any(ask.is_touched_by(self.message) for ask in self.asks)

    def _wordings(self) -> list[Ask]:
        """A reminder or a promise may name the matter better, but a reply needs no name."""
        first = self.asks[0].message
        return [x for x in self.asks if x.message is first or not (self._is_reply or x.is_vague)]

    def _sentences(self) -> list[Sentence]:
        """Less those that are more about a rival, and requests, unless they may be the answer."""
        mine = frozenset().union(*(ask.sense for ask in self.asks))
        return [
            each
            for each in self.message.sentences
            if (not each.is_request or (self._is_the_answer and not each.text.endswith("?")))
            and all(len(each.words & x.sense) <= len(each.words & mine) for x in self.rivals)
        ]

    def _least(self) -> float:
        if self._is_the_answer:
            return IF_IT_ANSWERS
        words = self.message.words
        if not self._is_reply and any(ask.is_named_by(words, HINT) for ask in self._wordings()):
            return IF_NAMED
        return IF_UNNAMED if self.distance is Distance.FAR else IF_NEARBY
