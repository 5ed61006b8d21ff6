"""Ranking in two rounds: by the calendar entry, then by what its best matches have in common."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import datetime, timedelta
from math import sqrt

from prebrief.briefing.feedback import RankingFeedback, Votes
from prebrief.briefing.meeting import Meeting
from prebrief.briefing.ranking import signals
from prebrief.briefing.ranking.postings import Index
from prebrief.briefing.ranking.signals import Signal, Signals
from prebrief.briefing.silenced import Silenced
from prebrief.briefing.vocabulary import signature_of, stem, stems, stems_of
from prebrief.model import Kind, Origin, StoredItem, Term
from prebrief.store import Store, activities, analyses, items, marks, people, related
from prebrief.store.marks import MarkKind
from prebrief.store.related import Outline
from prebrief.store.rows import key_of
from prebrief.store.times import IDS_PER_SECOND, first_id

WEIGHTS = {
    Signal.TOPIC: 0.5,
    Signal.TOPIC_IN_SUBJECT: 1.5,
    Signal.GUESTS: 3.0,
    Signal.ORGANIZER: 1.5,
    Signal.ORGANIZATION: 2.0,
    Signal.BORROWED_TERMS: 2.5,
    Signal.BORROWED_WORDS: 1.5,
    Signal.BORROWED_IN_SUBJECT: 2.0,
}
ACTIVITY_WEIGHT = 1.5
FRESHNESS_WEIGHT = 1.0
FEEDBACK_WEIGHT = 3.0
OWN_MESSAGE_COST = 0.5
"""The owner needs less reminding of what they wrote themselves."""
HALF_LIFE = timedelta(days=45)

COVERAGE_WITH_A_GUEST = 0.2
COVERAGE_ALONE = 0.6
SHORTLIST = 100
SEEDS = 8
ACTIVITY_MEMBERS = 30
_HALF_LIFE_IN_IDS = HALF_LIFE.total_seconds() * IDS_PER_SECOND


class Ranking:
    """Orders items for one meeting. Whether they belong to it at all is `Relevance`'s to say."""

    def __init__(self, store: Store, meeting: Meeting, index: Index) -> None:
        self.meeting = meeting
        self._store = store
        self._now = first_id(meeting.as_of)
        self._silenced = Silenced.at(store, meeting.as_of)
        self._mine = {address.id for address in people.owner(store)}
        self._votes = Votes()
        self._ruled_out = _ruled_out(store, meeting.occurrence.uid)
        self._signals: Signals = defaultdict(dict)
        self._scores: dict[int, float] = {}
        self._outlines: dict[int, Outline] = {}
        self._activity: dict[int, int] = {}
        self._activity_shares: dict[int | None, float] = {}

        self._add(signals.from_the_entry(index, meeting))
        self.anchors = self._anchors() or self._by_the_lead()
        """The items that match the words of the calendar entry by themselves."""
        seeds = self._seeds()
        self.best_matches = items.get(store, seeds)
        matches = [(terms, seeds[x]) for x, terms in _terms_of(store, self.best_matches).items()]
        self.borrowed = signals.borrow(meeting, matches)
        self._add(signals.from_the_borrowed(index, self.borrowed))
        self._follow_activities(seeds)
        self._votes = RankingFeedback.load(store).votes_for(meeting.traits(), self._activity_shares)

    def best(self, since: datetime | None = None) -> list[Outline]:
        """The candidates, best first. Concealed items are among them."""
        oldest = first_id(since) if since else 0
        if since:
            recent = (each for each in self._scores if each >= oldest)
            self.consider(heapq.nlargest(SHORTLIST, recent, key=self._scores.__getitem__))
        found = (each for each in self._outlines.values() if each.id >= oldest)
        return sorted(found, key=self._score, reverse=True)

    def consider(self, ids: Iterable[int]) -> None:
        """Make candidates of these, unless they are automatic, muted or marked as unrelated."""
        new = [each for each in ids if each not in self._outlines]
        self._activity |= activities.activity_of(self._store, new)
        for each in related.outlines(self._store, new):
            if (
                each.origin in (Origin.PERSON, Origin.LIST)
                and each.key not in self._ruled_out
                and not self._silenced.covers(each.sender, each.room, self._activity.get(each.id))
            ):
                self._outlines[each.id] = each

    def allows(self, item_id: int) -> bool:
        return item_id in self._outlines

    def share(self, signal: Signal, item_id: int) -> float:
        return self._signals[signal].get(item_id, 0.0)

    def activity_share(self, item_id: int) -> float:
        """How much of the best matches is in this item's activity."""
        return self._activity_shares.get(self._activity.get(item_id), 0.0)

    def vote(self, item_id: int) -> float:
        """What the owner's marks at similar meetings say of it, from -1 to 1."""
        item = self._outlines.get(item_id)
        return (
            self._votes.total(item.key, item.thread, self._activity.get(item_id)) if item else 0.0
        )

    def _score(self, item: Outline) -> float:
        score = (
            self._scores.get(item.id, 0.0)
            + ACTIVITY_WEIGHT * self.activity_share(item.id)
            + FEEDBACK_WEIGHT * self.vote(item.id)
            - OWN_MESSAGE_COST * (item.sender in self._mine)
        )
        # An earlier meeting's entry says that it happened, and little else.
        return score / 2 if item.kind == Kind.EVENT else score

    def _add(self, found: Signals) -> None:
        self._signals |= found
        scores = self._scores
        for item_id in set().union(*found.values()).difference(scores):
            scores[item_id] = FRESHNESS_WEIGHT * 0.5 ** ((self._now - item_id) / _HALF_LIFE_IN_IDS)
        for signal, shares in found.items():
            # The root makes a little of several kinds of evidence worth more than much of one.
            if weight := WEIGHTS.get(signal):
                for item_id, share in shares.items():
                    scores[item_id] += weight * sqrt(share)
        self.consider(heapq.nlargest(SHORTLIST, scores, key=scores.__getitem__))

    def _anchors(self) -> list[Outline]:
        coverages = {}
        for item in self._outlines.values():
            with_a_guest = self.share(Signal.GUESTS, item.id)
            least = COVERAGE_WITH_A_GUEST if with_a_guest else COVERAGE_ALONE
            if (coverage := self.share(Signal.COVERAGE, item.id)) >= least:
                coverages[item] = coverage * (item.kind != Kind.EVENT)
        best = max(coverages.values(), default=0)
        found = [item for item, coverage in coverages.items() if coverage and coverage >= best / 2]
        first = [each.id for each in heapq.nlargest(SEEDS * 2, found, key=self._score)]
        false = {x.id for x in items.get(self._store, first) if self._matches_by_its_signature(x)}
        return [item for item in found if item.id not in false]

    def _by_the_lead(self) -> list[Outline]:
        """A title often goes on with words that no message has: "Podcast pilot brainstorm".

        Among strangers, such a word is rather the sign of something new.
        """
        written = [each for each in self._outlines.values() if each.kind != Kind.EVENT]
        are_known = any(self.share(Signal.GUESTS, each.id) for each in written)
        if self.meeting.is_about_its_people or not are_known:
            return []
        since = first_id(self.meeting.as_of - HALF_LIFE)
        return [x for x in written if self.share(Signal.LEAD, x.id) and x.id >= since]

    def _matches_by_its_signature(self, item: StoredItem) -> bool:
        wanted = set(map(stem, self.meeting.title_words))
        in_signature = wanted.intersection(stems(signature_of(item)))
        return bool(in_signature) and wanted.isdisjoint(stems_of(item))

    def _seeds(self) -> dict[int, float]:
        with_guests = [
            x
            for x in self._outlines.values()
            if self.share(Signal.GUESTS, x.id) and x.kind != Kind.EVENT
        ]
        best = heapq.nlargest(SEEDS, self.anchors or with_guests, key=self._score)
        return {each.id: self._score(each) ** 2 for each in best if self._score(each) > 0}

    def _follow_activities(self, seeds: dict[int, float]) -> None:
        votes: dict[int, float] = defaultdict(float)
        for item_id in seeds.keys() & self._activity.keys():
            votes[self._activity[item_id]] += seeds[item_id] / sum(seeds.values())
        self._activity_shares.update(votes.items())
        before = self.meeting.as_of
        for activity, _ in Counter(votes).most_common(2):
            self.consider(
                activities.members(self._store, activity, before=before, limit=ACTIVITY_MEMBERS)
            )


def _terms_of(store: Store, found: list[StoredItem]) -> dict[int, list[Term]]:
    """Each item's terms, less those from under its writer's name: they describe the writer."""
    terms = analyses.terms_of(store, [item.id for item in found])
    kept = {}
    for item in found:
        ending = " ".join(signature_of(item).lower().split())
        kept[item.id] = [each for each in terms.get(item.id, []) if each.text.lower() not in ending]
    return kept


def _ruled_out(store: Store, uid: str) -> set[int]:
    """The keys of the event itself, and of what was marked unrelated at any of its sittings."""
    unrelated = marks.of_kinds(store, MarkKind.UNRELATED)
    marked = {mark.item_key for mark in unrelated if mark.meeting.partition("/")[2] == uid}
    return marked | {key_of(Kind.EVENT, uid)}
