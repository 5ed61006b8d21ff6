"""A message as the ledger reads it: clause by clause, and only as far as it is asked."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from prebrief.briefing.names import name_parts
from prebrief.briefing.obligations.forms import FORMAL_PROMISE
from prebrief.briefing.obligations.stances import Stance, reading_of
from prebrief.briefing.vocabulary import (
    TIMES,
    label_of,
    opening_of,
    signature_of,
    stem,
    stem_set,
    stems,
)
from prebrief.model import Action, ActionClass, Kind, Origin, StoredItem
from prebrief.text.actions.courtesy import without_courtesy
from prebrief.text.actions.slang import plain_english
from prebrief.text.sentences import sentences
from prebrief.text.words import word_set

SURE = 0.8

_FILLER = stem_set(
    TIMES,
    word_set("""
    able appreciate ask asked back bit chance check come confirm dear fine give go going good great
    hello help hey hi kindly know like link look make mind moment need new news possible pull put
    quick quickly regards say sec see send sent share sorry sure take tell thing think thought
    try update updated use want way word work
    """),
)
_CLAUSE_BREAK = re.compile(
    r";\s|:\s(?!.{0,300}\?$)|\s[-–—]+\s|,? (?:but|though|however,?) |(?<=thanks)[,!] |(?<=sorry), "
    r"|(?:, (?:and |so )?| and | so )(?=(?:i|we)'ll |(?:i|we) will |will |still |let me |no need "
    r"|please )|, and (?=the )|, (?=thank)"
)
_SALUTATION = re.compile(r"^(?:dear|hi|hello|hey)(?: [\w.'-]+){1,3}?[,:!](?: |$)")
_ANNOUNCEMENT = re.compile(
    r"(?i)(?:re:?|regarding|as for|(?:about|for|on)(?= (?:the|your) \D)) ([^,:]{1,40})[,:] "
)
# After a finished sentence, a last paragraph that starts with a few words and no stop.
_SIGN_OFF = re.compile(r"([.!?])\n\n[^\W\d][^\n\d:?!]{0,40}(?<![.])(?:\n[^\n]{1,80}){0,5}\Z")


@dataclass(frozen=True)
class Clause:
    text: str
    words: frozenset[str]
    implied: Stance
    """What the action model makes of it, which stands if its wording says nothing more."""

    @cached_property
    def stance(self) -> Stance:
        stance = reading_of(self.text).stance
        return self.implied if stance is Stance.STATEMENT else stance

    @property
    def is_sure(self) -> bool:
        return self.implied is not Stance.STATEMENT or reading_of(self.text).is_sure


@dataclass(frozen=True, eq=False)
class Message:
    item: StoredItem
    actions: Sequence[Action]
    is_fully_read: bool
    """Whether its actions come from the full model. Old mail has only been skimmed."""

    @property
    def is_said_by_a_person(self) -> bool:
        """As against an absence notice, which threads like an answer, or a calendar entry."""
        item = self.item
        return item.kind in (Kind.MAIL, Kind.CHAT) and item.origin in (Origin.PERSON, Origin.LIST)

    @property
    def author(self) -> int | None:
        return self.item.sender.person if self.item.sender else None

    @cached_property
    def readers(self) -> frozenset[int]:
        return frozenset(each.person for each in self.item.to + self.item.cc)

    @property
    def is_in_a_room(self) -> bool:
        return bool(self.item.room) and not self.item.to

    @cached_property
    def body(self) -> str:
        return self.item.own_text.removesuffix(signature_of(self.item))

    @cached_property
    def asks(self) -> list[Action]:
        """Its requests and promises, above its signature."""
        return [
            # The action model often takes "I shall" for a request.
            replace(each, kind=ActionClass.COMMITMENT) if FORMAL_PROMISE.match(each.quote) else each
            for each in self.actions
            if each.kind is not ActionClass.INFORMATION_DELIVERY and each.start < len(self.body)
        ]

    @cached_property
    def _names(self) -> frozenset[str]:
        return frozenset(
            stem(part)
            for each in self.item.people[:8]
            for part in name_parts(each.address, each.name)
        )

    def plain(self, text: str) -> str:
        return plain_english(text, self.item.kind)

    def telling_words(self, text: str) -> list[str]:
        """The stems in a part of this message that say what it is about."""
        return [word for word in stems(text) if word not in _FILLER and word not in self._names]

    @cached_property
    def label_words(self) -> frozenset[str]:
        return frozenset(self.telling_words(label_of(self.item)))

    @cached_property
    def words(self) -> frozenset[str]:
        return self.label_words.union(self.telling_words(opening_of(self.item)))

    @cached_property
    def clauses(self) -> list[Clause]:
        """What it says, less its salutation and the name that it is signed with."""
        text, found = _SIGN_OFF.sub(r"\1", opening_of(self.item)), []
        for start, end in sentences(text):
            sentence = _SALUTATION.sub("", without_courtesy(self.plain(text[start:end])))
            topic, rest = self._topic_and_rest(sentence)
            said = list(filter(None, map(self._without_names, _CLAUSE_BREAK.split(rest))))
            # Which of several clauses asks or promises is for their own words to say.
            implied = self._implied(start, end) if len(said) == 1 else Stance.STATEMENT
            found += [Clause(x, topic.union(self.telling_words(x)), implied) for x in said]
        return found

    @cached_property
    def announced(self) -> frozenset[str]:
        """What a private chat line opens by saying that it answers: "re the van, take mine"."""
        is_private = self.item.room and self.item.to
        return self._topic_and_rest(self.item.own_text if is_private else "")[0]

    def _implied(self, start: int, end: int) -> Stance:
        for action in self.asks:
            if action.start < end and start < action.end:
                if action.kind is ActionClass.COMMITMENT:
                    return Stance.PROMISE
                if action.kind is ActionClass.INFORMATION_REQUEST and action.confidence > SURE:
                    return Stance.QUESTION
        return Stance.STATEMENT

    def _topic_and_rest(self, sentence: str) -> tuple[frozenset[str], str]:
        if opening := _ANNOUNCEMENT.match(sentence):
            return frozenset(self.telling_words(opening[1])), sentence[opening.end() :]
        return frozenset(), sentence

    def _without_names(self, clause: str) -> str:
        words = clause.rstrip(".! ").split()
        while words and self._is_name(words[0].strip("@,:-")):
            if len(words) > 1 and not words[0].endswith((",", ":")) and len(words) > 3:
                break
            del words[0]
        return " ".join(words)

    def _is_name(self, word: str) -> bool:
        return stem(word) in self._names or (
            len(word) > 2 and any(name.startswith(word) for name in self._names)
        )
