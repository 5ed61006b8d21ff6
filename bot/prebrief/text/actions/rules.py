"""The rule cascade of Scerri et al., with commitments added.

A clause is first described by its mood, its agent, its main verb, negation, tense and any
condition. The rules then read that description alone, and the first that applies decides.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from prebrief.model import ActionClass
from prebrief.text.actions import lexicon
from prebrief.text.pos import tag_words

_TOKEN = re.compile(r"\w+?(?=n't)|n't|'\w+|\w[\w-]*+|[?,:]")
_LONGEST_CLAUSE = 60
_SHORTEST_STATEMENT = 3
_LONGEST_VOCATIVE = 2


class Mood(Enum):
    QUESTION = auto()
    IMPERATIVE = auto()
    STATEMENT = auto()


@dataclass(frozen=True, slots=True)
class Description:
    mood: Mood
    agent: str
    """The first pronoun, or "" where a third party or nobody is to act."""
    auxiliaries: frozenset[str]
    verb: str
    asks_to_be_told: bool
    negated: bool
    past: bool
    length: int


def apply_rules(clauses: Sequence[str]) -> list[ActionClass | None]:
    """The class of each clause, which must have been through `plain_english`."""
    sentences = [_words(clause) for clause in clauses]
    cased = [["I" if word == "i" else word for word in words] for words in sentences]
    return [
        _decide(_describe(words, tags))
        for words, tags in zip(sentences, tag_words(cased), strict=True)
    ]


def _words(clause: str) -> list[str]:
    words: list[str] = _TOKEN.findall(clause[: _LONGEST_CLAUSE * 10])[:_LONGEST_CLAUSE]
    return words


def _decide(clause: Description) -> ActionClass | None:
    is_action = clause.verb in lexicon.ACTION_VERBS and not clause.past
    if clause.mood is Mood.STATEMENT:
        return _decide_statement(clause, is_action)
    if clause.mood is Mood.IMPERATIVE and clause.agent == "i":
        return ActionClass.COMMITMENT
    if clause.asks_to_be_told:
        return ActionClass.INFORMATION_REQUEST
    if clause.mood is Mood.IMPERATIVE:
        return ActionClass.TASK_REQUEST
    if is_action and clause.agent and clause.auxiliaries & lexicon.REQUESTING_MODALS:
        return ActionClass.TASK_REQUEST
    return ActionClass.INFORMATION_REQUEST


def _decide_statement(clause: Description, is_action: bool) -> ActionClass | None:
    if is_action and not clause.negated:
        if clause.agent in lexicon.WRITER and clause.auxiliaries & {"will", "'ll", "going", "can"}:
            return ActionClass.COMMITMENT
        obliges = clause.auxiliaries & lexicon.OBLIGING_WORDS and clause.agent not in ("", "i")
        if obliges or (clause.agent in lexicon.READER and "could" in clause.auxiliaries):
            return ActionClass.TASK_REQUEST
    return ActionClass.INFORMATION_DELIVERY if clause.length >= _SHORTEST_STATEMENT else None


def _describe(words: list[str], tags: list[str]) -> Description:
    start = _main_clause_start(words)
    words, tags = words[start:], tags[start:]
    verb_at = next((at for at in range(len(words)) if _is_main_verb(words, tags, at)), len(words))
    before, verb = words[:verb_at], "".join(words[verb_at : verb_at + 1])
    after = words[verb_at + 1 : verb_at + 3]
    agents = [word for word in before if word in lexicon.WRITER or word in lexicon.READER]
    if verb == "let" and after[:1] == ["me"] and "know" not in after:
        agents.append("i")
    return Description(
        mood=_mood(words, tags),
        agent=agents[-1] if agents else "",
        auxiliaries=frozenset(before),
        verb=verb,
        asks_to_be_told=verb in lexicon.INFORMING_VERBS or (verb == "let" and "know" in after),
        negated=not {"not", "n't", "never"}.isdisjoint(before),
        past="did" in before or tags[verb_at : verb_at + 1] in (["VBD"], ["VBN"]),
        length=len(words),
    )


def _main_clause_start(words: list[str]) -> int:
    """Skip fillers, a name that is called, and the first half of an if-then sentence."""
    start = 0
    for at, word in enumerate(words[:-1]):
        is_filler = at == start and word in lexicon.OPENING_FILLERS
        is_condition = words[start] in lexicon.CONDITIONS
        ends_opening = word in (",", ":") and (is_condition or at - start <= _LONGEST_VOCATIVE)
        if is_filler or ends_opening or (is_condition and word == "then"):
            start = at + 1
        elif word == "please":
            return at
    return start


def _is_main_verb(words: list[str], tags: list[str], at: int) -> bool:
    word = words[at]
    if word in lexicon.AUXILIARIES:
        return word == "do" and at > 0 and words[at - 1] in ("will", "'ll", "you", "to", "please")
    if word in lexicon.OBLIGING_WORDS or word in ("please", "going", "want", "like"):
        return False
    return tags[at].startswith("VB") or (word in lexicon.ACTION_VERBS and "please" in words[:at])


def _mood(words: list[str], tags: list[str]) -> Mood:
    first, second, third = [*words[:3], "", "", ""][:3]
    subject = third if second == "n't" else second
    is_prohibition = first == "do" and second in ("not", "n't") and third != "you"
    if first == "please" or is_prohibition:
        return Mood.IMPERATIVE
    if (
        "?" in words
        or (first in lexicon.AUXILIARIES and subject in lexicon.SUBJECTS)
        or (first in lexicon.QUESTION_WORDS and second in lexicon.AUXILIARIES)
    ):
        return Mood.QUESTION
    if "please" in words or (first in lexicon.ACTION_VERBS and tags[0] in ("VB", "VBP")):
        return Mood.IMPERATIVE
    return Mood.STATEMENT
