"""A message as the ledger reads it: sentence by sentence, and only as far as it is asked."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from prebrief.briefing.names import name_parts
from prebrief.briefing.obligations.phrases import ANNOUNCEMENT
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

SURE = 0.85

_FILLER = stem_set(
    TIMES,
    word_set("""
    able appreciate ask asked back bit chance check come confirm dear fine give go going good great
    hello help hey hi kindly know like link look make mind moment need new news possible pull put
    quick quickly regards say sec see send sent share sorry sure take tell thing think thought
    try update updated use want way word work
    """),
)


class Sentence(NamedTuple):
    text: str
    """In plain English."""
    words: frozenset[str]
    is_request: bool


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
            each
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
    def announced(self) -> frozenset[str]:
        """What a private chat line opens by saying that it answers."""
        opening = self.item.room and self.item.to and ANNOUNCEMENT.match(self.item.own_text)
        return frozenset(self.telling_words(opening[1]) if opening else ())

    @cached_property
    def sentences(self) -> list[Sentence]:
        """What it says. That something is attached says something too."""
        text = opening_of(self.item)
        requests = [x for x in self.asks if x.kind is not ActionClass.COMMITMENT]
        said = [
            (
                text[start:end],
                any(x.start < end and start < x.end for x in requests if x.confidence > SURE),
            )
            for start, end in sentences(text)
        ]
        said += [(f"{name} attached.", False) for name in self.item.attachments[:1]]
        return [
            Sentence(plain, frozenset(self.telling_words(plain)), is_request)
            for each, is_request in said
            if (plain := without_courtesy(self.plain(each)))
        ]


REMEMBERED = 1500
message_of = lru_cache(REMEMBERED)(Message)
"""Each `todo` and brief reads much the same messages, and cutting them up is half of its work."""
