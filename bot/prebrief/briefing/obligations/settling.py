"""Whether a later message settles what was asked or promised."""

import re
from collections.abc import Sequence
from enum import Enum, auto

from prebrief.briefing.obligations.asks import HINT, Ask
from prebrief.briefing.obligations.messages import Clause, Message
from prebrief.briefing.obligations.stances import Stance, releases
from prebrief.briefing.vocabulary import stems

ENOUGH = 2.0
_NUMBER = re.compile(r"\d")
_WORDS_OF_DELIVERY = frozenset(stems("attached finished sorted uploaded https inbox promised"))
_PUTTING_OFF = frozenset([Stance.DELAY, Stance.PROMISE])
_IDLE = frozenset([Stance.NICETY, Stance.STATEMENT])
_TELLING = frozenset([Stance.STATEMENT, Stance.YES_OR_NO, Stance.APPROVAL, Stance.REFUSAL])


class Outcome(Enum):
    SETTLED = auto()
    PUT_OFF = auto()
    UNTOUCHED = auto()


def is_about(ask: Ask, words: frozenset[str], head_start: float = 0) -> bool:
    """Whether words from another conversation name the very thing, not just its topic."""
    weights = [ask.weights[word] for word in words & ask.weights.keys()]
    clues = sum(weight for weight in weights if weight > HINT)
    hints = min(weights.count(HINT), 2) * HINT
    return clues > 0 and clues + hints + head_start >= ENOUGH


def by_reply(asks: Sequence[Ask], rivals: Sequence[Ask], message: Message) -> Outcome:
    """What a reply does to one matter, raised in `asks`. It need share no word with it.

    `rivals` are the other open matters that it might be about.
    """
    ask = asks[0]
    specific, general = _share_out(asks, rivals, message)
    stances = {clause.stance for clause in specific}
    if Stance.DELIVERY in stances:
        return Outcome.SETTLED
    if stances & _PUTTING_OFF:
        # "We can do forty" answers "how many?", where "we can look" does not.
        answers = ask.wants_an_answer and Stance.DELAY not in stances and _has_figure(specific)
        return Outcome.SETTLED if answers else Outcome.PUT_OFF
    delayed = any(map(_is_vague_delay, general))
    if stances & _TELLING:
        return Outcome.PUT_OFF if delayed and not _has_figure(specific) else Outcome.SETTLED
    if _hands_over(ask, general, delayed) or (message.item.attachments and not delayed):
        return Outcome.SETTLED
    if not delayed and _answers(ask, general, alone=not rivals):
        return Outcome.SETTLED
    taken_up = any(clause.stance not in _IDLE for clause in specific + general)
    return Outcome.PUT_OFF if taken_up else Outcome.UNTOUCHED


def in_passing(asks: Sequence[Ask], message: Message, *, nearby: bool, alone: bool) -> Outcome:
    """What a message that is no reply to it does. Far from it, it must say what it is about."""
    head_start = HINT if nearby else 0
    if not nearby and not any(is_about(ask, message.words, HINT) for ask in asks):
        return Outcome.UNTOUCHED
    clauses = message.clauses
    deliveries = [clause for clause in clauses if clause.stance is Stance.DELIVERY]
    if nearby and alone and deliveries and not message.words - _WORDS_OF_DELIVERY:
        return Outcome.SETTLED
    delivers = bool(deliveries or message.item.attachments)
    if not any(is_about(ask, message.words, head_start + HINT * delivers) for ask in asks):
        return Outcome.UNTOUCHED
    named = frozenset(word for ask in asks for word in ask.weights if ask.weights[word] > HINT)
    stances = {clause.stance for clause in clauses if clause.words & named}
    if Stance.DELIVERY in stances:
        return Outcome.SETTLED
    if stances & _PUTTING_OFF or any(map(_is_vague_delay, clauses)):
        return Outcome.PUT_OFF
    # A subject alone may name it, and the text only say "attached".
    settles = stances & _TELLING if stances else delivers or asks[0].wants_an_answer
    return Outcome.SETTLED if settles else Outcome.UNTOUCHED


def by_creditor(
    asks: Sequence[Ask], rivals: Sequence[Ask], message: Message, *, nearby: bool, direct: bool
) -> bool:
    """Whether the one who was waiting has withdrawn it, or says that they have it."""
    if not nearby:
        named = any(is_about(ask, message.words, HINT) for ask in asks)
        return named and any(
            releases(clause.text)
            and any(is_about(ask, clause.words | message.label_words, HINT) for ask in asks)
            for clause in message.clauses
        )
    specific, general = _share_out(asks, rivals, message)
    if any(clause.asks for clause in specific if not releases(clause.text)):
        return False
    if any(releases(clause.text) for clause in specific):
        return True
    # "Never mind the slides" is not about this, and nor is "never mind, I have the slides".
    elsewhere = len(specific) + len(general) < len(message.clauses)
    return (bool(specific) or (direct and not elsewhere)) and any(
        releases(clause.text) for clause in general
    )


def _share_out(
    asks: Sequence[Ask], rivals: Sequence[Ask], message: Message
) -> tuple[list[Clause], list[Clause]]:
    """The clauses that are most about this matter, and those that are about none in particular."""
    mine = frozenset().union(*(ask.words for ask in asks))
    specific, general = [], []
    for clause in message.clauses:
        shared = len(clause.words & mine)
        best_rival = max((len(clause.words & rival.words) for rival in rivals), default=0)
        if shared and shared >= best_rival:
            specific.append(clause)
        elif not best_rival:
            general.append(clause)
    return specific, general


def _is_vague_delay(clause: Clause) -> bool:
    return clause.stance is Stance.DELAY or (
        clause.stance is Stance.PROMISE and len(clause.words) < 2
    )


def _has_figure(clauses: Sequence[Clause]) -> bool:
    return any(_NUMBER.search(clause.text) for clause in clauses)


def _hands_over(ask: Ask, general: Sequence[Clause], delayed: bool) -> bool:
    for clause in general:
        # "Attached" hands over whatever was asked; "I have asked legal" hands over nothing.
        if clause.stance is Stance.DELIVERY and not (delayed and clause.words - _WORDS_OF_DELIVERY):
            return True
        if clause.stance is Stance.REFUSAL and not delayed:
            return True
    return ask.takes_yes_or_no and any(clause.stance is Stance.YES_OR_NO for clause in general)


def _answers(ask: Ask, general: Sequence[Clause], *, alone: bool) -> bool:
    stances = {clause.stance for clause in general}
    if ask.wants_an_answer:
        return bool(stances & _TELLING) or (ask.takes_yes_or_no and Stance.ASSENT in stances)
    # A "yes" only takes a task on, but "looks good" is the review that was asked for.
    if ask.is_promise or stances & {Stance.PROMISE, Stance.QUESTION, Stance.ASSENT}:
        return False
    if Stance.APPROVAL in stances:
        return True
    # A considered reply to a mail's only request settles it, unless it takes up something else.
    others = ask.message.words - ask.words - ask.message.label_words
    return (alone and not ask.item.room and Stance.YES_OR_NO not in stances) and any(
        clause.stance is Stance.STATEMENT and clause.words and not clause.words & others
        for clause in general
    )
