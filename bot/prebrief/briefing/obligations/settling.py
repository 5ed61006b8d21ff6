"""Whether a later message settles what was asked or promised."""

import re
from collections.abc import Sequence
from enum import Enum, auto

from prebrief.briefing.obligations.asks import CLUE, HINT, Ask
from prebrief.briefing.obligations.messages import Clause, Message
from prebrief.briefing.obligations.stances import Stance, looks_ahead, releases, will_report
from prebrief.briefing.vocabulary import TIMES, stems
from prebrief.text.words import content_words

ENOUGH = 2.0
_NUMBER = re.compile(
    r"\d|\b(?:two|three|four|five|six|seven|eight|nine|ten|twelve|\w+teen|(?:twen|thir|for|fif"
    r"|six|seven|eigh|nine)ty|hundred|thousand)\b"
)
_THANKS_FOR_IT = re.compile(
    r"\bthank(?:s| you)(?: \w+){0,2} for (?:the|those|these|your) "
    r"(?!update|note|mail|e-?mail|message|reply|offer|patience|time)"
)
_WORDS_OF_DELIVERY = frozenset(stems("attached finished sorted uploaded https inbox promised"))
_PUTTING_OFF = frozenset([Stance.DELAY, Stance.PROMISE])
_DECIDING = frozenset([Stance.YES_OR_NO, Stance.APPROVAL])
_FINAL = _DECIDING | {Stance.REFUSAL}
_IDLE = frozenset([Stance.NICETY, Stance.STATEMENT])
_TELLING = _DECIDING | {Stance.STATEMENT, Stance.REFUSAL}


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
    stances = {_stance(clause, ask) for clause in specific}
    if Stance.DELIVERY in stances:
        return Outcome.PUT_OFF if _leaves_a_part(ask, specific) else Outcome.SETTLED
    if ask.wants_an_answer and stances & _FINAL:
        return Outcome.SETTLED
    if stances & _PUTTING_OFF:
        # "We can do forty" answers "how many?", where "we can look" does not.
        is_later = Stance.DELAY in stances or any(looks_ahead(each.text) for each in specific)
        is_an_offer = ask.wants_an_answer or all("can" in each.text.split() for each in specific)
        answers = is_an_offer and _has_figure(specific) and not is_later
        return Outcome.SETTLED if answers else Outcome.PUT_OFF
    delayed = any(_puts_off(each, ask) for each in general)
    # Someone who has made a promise goes on talking about its topic.
    if stances & _TELLING and (not ask.is_promise or is_about(ask, message.words, CLUE)):
        is_held_up = any(_puts_off(each, ask) and each.is_sure for each in general)
        return Outcome.PUT_OFF if is_held_up and not _has_figure(specific) else Outcome.SETTLED
    if len(specific) + len(general) < len(message.clauses):
        # It speaks to another matter, and its longer clauses may only go on with that.
        general = [each for each in general if _is_bare(each) or _is_curt(each, ask)]
    if (
        _approves(ask, general)
        or _hands_over(ask, general, delayed)
        or (message.item.attachments and not delayed)
    ):
        return Outcome.SETTLED
    if not delayed and _answers(
        ask,
        general,
        alone=not rivals,
        after_a_pause=all(x.item.thread != message.item.thread for x in asks),
    ):
        return Outcome.SETTLED
    taken_up = delayed or any(clause.stance not in _IDLE for clause in specific + general)
    return Outcome.PUT_OFF if taken_up else Outcome.UNTOUCHED


def by_another(
    asks: Sequence[Ask], rivals: Sequence[Ask], message: Message, *, is_reply: bool
) -> bool:
    """Whether someone who was not asked has settled it."""
    if is_reply and (asks[0].wants_an_answer or _has_figure(message.clauses)):
        return by_reply(asks, rivals, message) is Outcome.SETTLED
    outcome = in_passing(asks, message, nearby=is_reply, alone=not rivals)
    # Others may well talk about a task without having done it.
    return outcome is Outcome.SETTLED and (
        asks[0].wants_an_answer or any(each.stance is Stance.DELIVERY for each in message.clauses)
    )


def in_passing(asks: Sequence[Ask], message: Message, *, nearby: bool, alone: bool) -> Outcome:
    """What a message that is no reply to it does. Far from it, it must say what it is about."""
    head_start = HINT if nearby else 0
    asks = [each for each in asks if each.message is asks[0].message or not each.is_vague]
    if message.announced and message.announced <= asks[0].sense:
        return by_reply(asks, (), message)
    if not nearby and not any(is_about(ask, message.words, CLUE) for ask in asks):
        return Outcome.UNTOUCHED
    clauses = message.clauses
    if nearby and alone and any(asks[0].is_done_by(each.text) for each in clauses):
        return Outcome.SETTLED
    deliveries = [clause for clause in clauses if clause.stance is Stance.DELIVERY]
    is_bare = not message.words - _WORDS_OF_DELIVERY
    if nearby and alone and is_bare and (deliveries or _approves(asks[0], clauses)):
        return Outcome.SETTLED
    delivers = bool(deliveries or message.item.attachments)
    head_start += max(HINT * delivers, _prominence(asks[0], message))
    if not any(is_about(ask, message.words, head_start) for ask in asks):
        return Outcome.UNTOUCHED
    named = frozenset(word for ask in asks for word in ask.weights if ask.weights[word] > HINT)
    stances = {_stance(clause, asks[0]) for clause in clauses if clause.words & named}
    if Stance.DELIVERY in stances:
        return Outcome.SETTLED
    if stances & _PUTTING_OFF or any(
        _puts_off(each, asks[0]) for each in clauses if each.stance in _PUTTING_OFF and each.is_sure
    ):
        return Outcome.PUT_OFF
    if stances:
        return Outcome.SETTLED if stances & _TELLING else Outcome.UNTOUCHED
    # A subject alone may name it, and the text only say "attached". A reply's is not its own.
    tells = delivers or any(each.stance in _TELLING for each in clauses)
    return Outcome.SETTLED if tells and (nearby or not message.item.parents) else Outcome.UNTOUCHED


def _prominence(ask: Ask, message: Message) -> float:
    """What it adds that a private message has the thing for its subject, or for its first word."""
    if message.label_words and message.label_words <= ask.core:
        return HINT
    first = message.telling_words(message.clauses[0].text)[:1] if message.clauses else []
    if not message.item.to or not first or ask.weights.get(first[0], 0) <= HINT:
        return 0
    # "Moisture was 14" gives a result.
    return CLUE if _has_figure(message.clauses[:1]) else HINT * (ask.core == set(first))


def by_creditor(
    asks: Sequence[Ask], rivals: Sequence[Ask], message: Message, *, nearby: bool, direct: bool
) -> bool:
    """Whether the one who was waiting has withdrawn it, or says that they have it."""
    if not nearby:
        named = any(is_about(ask, message.words, HINT) for ask in asks)
        return named and any(
            (releases(clause.text) or _THANKS_FOR_IT.search(clause.text))
            and any(is_about(ask, clause.words | message.label_words, HINT) for ask in asks)
            for clause in message.clauses
        )
    specific, general = _share_out(asks, rivals, message)
    if any(clause.stance is Stance.QUESTION for clause in specific):
        return False
    if any(releases(each.text) or _THANKS_FOR_IT.search(each.text) for each in specific):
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
    mine = frozenset().union(*(ask.sense for ask in asks))
    specific, general = [], []
    for clause in message.clauses:
        shared = len(clause.words & mine)
        best_rival = max((len(clause.words & rival.sense) for rival in rivals), default=0)
        if shared and shared >= best_rival:
            specific.append(clause)
        elif not best_rival:
            general.append(clause)
    return specific, general


def _stance(clause: Clause, ask: Ask) -> Stance:
    """A time to come can be the answer to a question, but is never the doing of a task."""
    if not ask.wants_an_answer:
        if ask.is_done_by(clause.text):
            return Stance.DELIVERY
        is_later = clause.stance is Stance.STATEMENT and looks_ahead(clause.text)
        return Stance.DELAY if is_later else clause.stance
    if clause.stance is Stance.NICETY and clause.words and not clause.is_sure:
        return Stance.STATEMENT  # A short answer can be any word at all.
    may_answer = clause.stance is Stance.PROMISE or (
        clause.stance is Stance.DELAY and _gives_a_value(clause, ask)
    )
    return Stance.STATEMENT if may_answer and not will_report(clause.text) else clause.stance


def _gives_a_value(clause: Clause, ask: Ask) -> bool:
    """Whether what sounds like a delay is the time or the number that was asked for."""
    if ask.wants_a_time:
        return _has_figure([clause]) or not TIMES.isdisjoint(content_words(clause.text))
    return not clause.is_sure and bool(_NUMBER.search(" ".join(clause.text.split()[:2])))


def _puts_off(clause: Clause, ask: Ask) -> bool:
    """Whether a clause that names no matter puts this one off."""
    stance = _stance(clause, ask)
    return stance is Stance.DELAY or (stance is Stance.PROMISE and not clause.words)


def _is_bare(clause: Clause) -> bool:
    return not clause.words - _WORDS_OF_DELIVERY


def _is_curt(clause: Clause, ask: Ask) -> bool:
    """Whether it could be the short answer to a question."""
    is_short = len(clause.words) < 3 or _has_figure([clause])
    return ask.wants_an_answer and is_short and clause.stance is not Stance.REFUSAL


def _has_figure(clauses: Sequence[Clause]) -> bool:
    return any(_NUMBER.search(clause.text) for clause in clauses)


def _leaves_a_part(ask: Ask, specific: Sequence[Clause]) -> bool:
    """Whether it hands over one of the things in a list, and puts off another."""
    given = {word for each in specific if each.stance is Stance.DELIVERY for word in each.words}
    later = [each for each in specific if each.stance in _PUTTING_OFF and each.is_sure]
    return " and " in ask.text and any(
        each.words & ask.words and each.words.isdisjoint(given) for each in later
    )


def _approves(ask: Ask, general: Sequence[Clause]) -> bool:
    """A "looks good" is the review that was asked for, unless more is to come."""
    stances = {clause.stance for clause in general}
    is_partial = any(
        each.stance is Stance.PROMISE or (each.stance is Stance.DELAY and looks_ahead(each.text))
        for each in general
    )
    return Stance.APPROVAL in stances and not is_partial and ask.wants_a_verdict


def _hands_over(ask: Ask, general: Sequence[Clause], delayed: bool) -> bool:
    for clause in general:
        # "Attached" hands over whatever was asked; "I have asked legal" hands over nothing.
        if clause.stance is Stance.DELIVERY and (_is_bare(clause) or not delayed):
            return True
        if clause.stance is Stance.REFUSAL and not delayed:
            return True
    return ask.takes_yes_or_no and any(clause.stance in _DECIDING for clause in general)


def _answers(ask: Ask, general: Sequence[Clause], *, alone: bool, after_a_pause: bool) -> bool:
    """Whether clauses that share no word with it still settle it."""
    stances = {_stance(clause, ask) for clause in general}
    statements = [clause for clause in general if _stance(clause, ask) is Stance.STATEMENT]
    if after_a_pause:
        # In a chat, a full sentence is then as likely to start something new.
        statements = [each for each in statements if _is_curt(each, ask)]
    if ask.is_promise:
        return False
    if ask.wants_an_answer:
        agrees = ask.takes_yes_or_no and Stance.ASSENT in stances
        return agrees or Stance.YES_OR_NO in stances or bool(statements)
    # A "yes" only takes a task on. But there is no end to the ways of saying that it is done,
    # so a reply that neither puts it off nor takes up something else is taken to say that.
    others = ask.message.words - ask.words - ask.message.label_words
    is_plain = alone and not after_a_pause and stances <= _IDLE
    return is_plain and any(clause.words.isdisjoint(others) for clause in statements)
