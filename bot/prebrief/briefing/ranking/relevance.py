"""Whether an item belongs to a meeting at all, and the evidence that it does.

A ranking always has a top, even where nothing is related. So each candidate's own words are read,
without its quotations and signature, and one kind of evidence alone is seldom enough.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from itertools import islice

from prebrief import wording
from prebrief.briefing.meeting import MOST_GUESTS, host_of
from prebrief.briefing.ranking.ranker import COVERAGE_ALONE, Ranking
from prebrief.briefing.ranking.signals import BORROWED_AT_MOST, Signal
from prebrief.briefing.vocabulary import signature_of, stems, stems_of
from prebrief.model import Address, Kind, StoredItem

MOST_TERMS = 4
PEOPLE_MEMORY = timedelta(days=90)
"""For how long an item is related by its people alone."""
CLUES_WITH_A_GUEST = 1.0
CLUES_ALONE = 1.25
CLUES_FOR_A_STRANGER = 2.0
MAIN_CLUE = 0.5
MINOR_CLUE = 0.25
"""A word of the calendar entry is one clue. A word borrowed from its best matches is less."""
WORDS_WITH_A_GUEST, WORDS_ALONE = 1.0, 2.0
STRAY_WORD, IN_SUBJECT = 0.4, 1.0
AKIN = 0.15
LIKENESS_CLUES = 5.0
ACTIVITY_CLUE = 0.5
SHORT_MESSAGE_WORDS = 15
MAIN_ACTIVITY = 0.5


@dataclass(frozen=True, slots=True)
class Related:
    item: StoredItem
    terms: tuple[str, ...]
    """The words and phrases that it shares with the event, or else with its best matches."""
    people: tuple[Address, ...]
    """The guests who took part in it."""
    evidence: tuple[str, ...]
    """Why it is here, in short sentences."""


class Relevance:
    def __init__(self, ranking: Ranking) -> None:
        self.ranking = ranking
        self.meeting = meeting = ranking.meeting
        self.has_a_topic = bool(ranking.anchors)
        self.leans_on_people = meeting.is_about_its_people or not self.has_a_topic
        # A meeting with outsiders is about them, not about the colleagues who come along.
        self.leading_people = meeting.outsiders or frozenset(meeting.guests)
        self._entry = [*meeting.title_words, *meeting.description_words]
        self._entry_stems = _stem_set(self._entry)
        borrowed = ranking.borrowed.words
        self._main_stems = _stem_set(islice(borrowed, BORROWED_AT_MOST)) - self._entry_stems
        self._minor_stems = _stem_set(borrowed) - self._entry_stems - self._main_stems
        self._threads = {each.thread for each in ranking.anchors}
        self._read: dict[int, frozenset[str]] = {}

    @property
    def stems(self) -> frozenset[str]:
        """What the meeting is about."""
        return self._entry_stems | self._main_stems

    def holds_for(self, item: StoredItem) -> bool:
        if not self.ranking.allows(item.id):
            return False
        if self.leans_on_people and self._is_with_its_people(item):
            return True
        return self.is_on_topic(item)

    def is_on_topic(self, item: StoredItem) -> bool:
        if not self.has_a_topic:
            return self._is_of_their_firm(item) and self._is_recent(item)
        near = self.meeting.guests_among(item.people) or self._is_of_their_firm(item)
        if self._matches_the_entry(item):
            return True
        shared = self._words(item) & (self.stems | self._minor_stems)
        # With no word of its own it matches by what it quotes, unless by its signature.
        has_its_own = shared or not self._entry_stems.isdisjoint(stems(signature_of(item)))
        enough = WORDS_WITH_A_GUEST if near else WORDS_ALONE
        if has_its_own and self._weight_of(shared, item) < enough and not self._is_akin(item):
            return False  # Any two messages may share a word, each in its own sense.
        least = CLUES_WITH_A_GUEST if near else CLUES_ALONE
        return self._clues(item) + self._kinship(item) >= least

    def is_surely_on_topic(self, item: StoredItem, *, with_a_guest: bool) -> bool:
        """A stricter test, for open items: a long mail shares a few words with anything."""
        if not self.has_a_topic:
            return False
        if self._continues_a_match(item) or (not item.to and item.thread in self._threads):
            return True
        dilution: float = max(1, len(self._words(item)) / SHORT_MESSAGE_WORDS) ** 1.5
        if with_a_guest:
            return self._matches_the_entry(item) or self._clues(item) >= MINOR_CLUE * dilution
        return self._clues(item) >= CLUES_FOR_A_STRANGER * dilution

    def _weight_of(self, shared: frozenset[str], item: StoredItem) -> float:
        """A word counts fully if the entry has it, or two of the best matches do."""
        others = [self._words(each) for each in self.ranking.best_matches if each.id != item.id]
        weight = sum(
            1 if word in self._entry_stems or sum(word in x for x in others) > 1 else STRAY_WORD
            for word in shared
        )
        return weight + bool(self.ranking.share(Signal.TOPIC_IN_SUBJECT, item.id)) * IN_SUBJECT

    def _matches_the_entry(self, item: StoredItem) -> bool:
        return self._continues_a_match(item) or (
            self.ranking.share(Signal.COVERAGE, item.id) >= COVERAGE_ALONE
            and not self._words(item).isdisjoint(self._entry_stems)
        )

    def _continues_a_match(self, item: StoredItem) -> bool:
        # A chat's thread is only what was said at about the same time, unless it has replies.
        return item.thread in self._threads and (item.kind is Kind.MAIL or bool(item.parents))

    def _kinship(self, item: StoredItem) -> float:
        """Further clues, from all that it quotes and from its activity. Some word must match."""
        likeness = self._likeness(item)
        activity = self.ranking.activity_share(item.id) if likeness else 0
        return LIKENESS_CLUES * likeness + ACTIVITY_CLUE * activity

    def _is_akin(self, item: StoredItem) -> bool:
        """Whether it belongs although its own words say little, as when it only forwards."""
        in_the_activity = self.ranking.activity_share(item.id) >= MAIN_ACTIVITY
        return (in_the_activity and self._likeness(item) >= AKIN) or self.ranking.vote(item.id) > 0

    def _likeness(self, item: StoredItem) -> float:
        borrowed = (Signal.BORROWED_TERMS, Signal.BORROWED_WORDS)
        return sum(self.ranking.share(signal, item.id) for signal in borrowed)

    def _clues(self, item: StoredItem) -> float:
        words = self._words(item)
        return (
            len(words & self._entry_stems)
            + len(words & self._main_stems) * MAIN_CLUE
            + len(words & self._minor_stems) * MINOR_CLUE
            + max(self.ranking.vote(item.id), 0)
        )

    def explain(self, item: StoredItem) -> Related:
        ranking, words = self.ranking, self._words(item)
        own = _held(self._own_terms, words, frozenset())
        borrowed = _held(self._borrowed_terms, words, _stem_set(own))
        del borrowed[max(0, MOST_TERMS - len(own)) :]
        guests = self.meeting.guests_among(item.people)
        findings = {
            f"It shares words with the event: {', '.join(own)}.": own,
            f"It shares terms with the best matches: {', '.join(borrowed)}.": borrowed,
            f"Guests took part in it: {wording.listed(guests)}.": guests,
            "It comes from, or names, a guest's organization.": (
                not guests and self._is_of_their_firm(item)
            ),
            "Its thread matches the event.": not own and self._continues_a_match(item),
            "It is in the same activity as most of the best matches.": (
                ranking.activity_share(item.id) >= MAIN_ACTIVITY
            ),
            "You opened it, or items like it, for a similar meeting.": ranking.vote(item.id) > 0,
        }
        evidence = tuple(sentence for sentence, found in findings.items() if found)
        return Related(item, (*own, *borrowed)[:MOST_TERMS], guests, evidence)

    @cached_property
    def _own_terms(self) -> dict[str, frozenset[str]]:
        return {term: _stem_set([term]) for term in [*self.meeting.phrases, *self._entry]}

    @cached_property
    def _borrowed_terms(self) -> dict[str, frozenset[str]]:
        borrowed = self.ranking.borrowed
        terms = [*borrowed.terms, *borrowed.words] if self.has_a_topic else []
        return {term: _stem_set([term]) for term in terms}

    def _is_of_their_firm(self, item: StoredItem) -> bool:
        meeting = self.meeting
        if not meeting.firms:
            return False
        if any(host_of(each) in meeting.firms for each in item.people[:MOST_GUESTS]):
            return True
        # Firms are often called by a common word, so one that has never written proves nothing.
        named = not _stem_set([item.subject]).isdisjoint(_stem_set(meeting.organizations))
        return named and bool(self.ranking.borrowed.words)

    def _is_recent(self, item: StoredItem) -> bool:
        return self.meeting.as_of - item.date <= PEOPLE_MEMORY

    def _is_with_its_people(self, item: StoredItem) -> bool:
        # What a guest says in a room is said to everyone, and about anything.
        if (item.kind is Kind.CHAT and not item.to) or not self._is_recent(item):
            return False
        present = len(self.leading_people.intersection(each.person for each in item.people))
        return present >= min(len(self.leading_people), 2 if self.has_a_topic else 1) > 0

    def _words(self, item: StoredItem) -> frozenset[str]:
        if item.id not in self._read:
            self._read[item.id] = stems_of(item)
        return self._read[item.id]


def _stem_set(texts: Iterable[str]) -> frozenset[str]:
    return frozenset(stems(" ".join(texts)))


def _held(
    terms: Mapping[str, frozenset[str]], present: frozenset[str], told: frozenset[str]
) -> list[str]:
    """The terms whose words are all present, less those that repeat the ones before."""
    found = []
    for term, words in terms.items():
        if words and words <= present and words.isdisjoint(told):
            found.append(term)
            told |= words
    return found
