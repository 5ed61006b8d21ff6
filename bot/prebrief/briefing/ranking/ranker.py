"""Ranking in two rounds: by the calendar entry, then by what its best matches have in common."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import timedelta
from math import sqrt

from prebrief.briefing.feedback import RankingFeedback
from prebrief.briefing.meeting import Meeting
from prebrief.briefing.ranking import signals
from prebrief.briefing.ranking.postings import Index
from prebrief.briefing.ranking.signals import Signal, Signals
from prebrief.briefing.silenced import Silenced
from prebrief.model import Kind, Origin
from prebrief.store import Store, activities, analyses, marks, people, related
from prebrief.store.marks import MarkKind
from prebrief.store.related import Outline
from prebrief.store.rows import key_of
from prebrief.store.times import IDS_PER_SECOND, first_id

WEIGHTS = {
    Signal.TOPIC: 1.0,
    Signal.TOPIC_IN_SUBJECT: 1.5,
    Signal.GUESTS: 2.0,
    Signal.ORGANIZER: 1.0,
    Signal.ORGANIZATION: 2.0,
    Signal.BORROWED_TERMS: 2.5,
    Signal.BORROWED_WORDS: 1.5,
    Signal.BORROWED_IN_SUBJECT: 2.5,
}
P = dict(
    act=1.0,
    rec=1.0,
    half=45,
    mine=0.5,
    seeds=8,
    a_g=0.2,
    a_t=0.6,
    rel=0.5,
    g_like=0.12,
    n_like=0.3,
    g_act=0.5,
    pw=1,
    fb=3.0,
    gate=1,
)
SHORTLIST = 120
ACTIVITY_MEMBERS = 30
PEOPLE_MEMORY = timedelta(days=90)
"""For how long an item is related by its people alone."""
_DAY = 86_400 * IDS_PER_SECOND


def traits_of(item: Outline, activity: int | None) -> dict[str, float]:
    """What a vote for or against an item carries over to, and how strongly."""
    traits = {f"item {item.key}": 1.0, f"thread {item.thread}": 0.5, f"from {item.sender}": 0.1}
    return traits | ({f"activity {activity}": 0.25} if activity else {})


class Ranking:
    def __init__(self, store: Store, meeting: Meeting, index: Index) -> None:
        self.meeting = meeting
        self._store = store
        self._now = first_id(meeting.as_of)
        self._silenced = Silenced.at(store, meeting.as_of)
        self._mine = {address.id for address in people.owner(store)}
        self._votes = RankingFeedback.load(store).votes_for(meeting.traits())
        uid = meeting.occurrence.uid
        self._ruled_out = {key_of(Kind.EVENT, uid)} | {
            mark.item_key
            for mark in marks.of_kinds(store, MarkKind.UNRELATED)
            if mark.meeting.partition("/")[2] == uid
        }
        self._signals: Signals = defaultdict(dict)
        self._strength: dict[int, float] = {}
        self._outlines: dict[int, Outline] = {}
        self._activity: dict[int, int] = {}
        self._shares_of_activities: dict[int | None, float] = {}
        self._threads: set[int] = set()
        self.borrowed: list[str] = []
        """The terms of the best matches."""

        self._add(signals.from_the_entry(index, meeting))
        self._best_coverage = max(
            (self.share(Signal.COVERAGE, each) for each in self._outlines if self._anchors(each)),
            default=0.0,
        )
        self.leans_on_people = meeting.is_about_its_people or not self._best_coverage
        self._leading = self._leading_guests(index)
        seeds = self._seeds()
        terms = analyses.terms_of(store, seeds)
        found, self.borrowed = signals.from_the_best_matches(
            index, meeting, [(terms[each], score) for each, score in seeds.items() if each in terms]
        )
        self._add(found)
        self._follow(seeds)

    def best(self) -> list[Outline]:
        """All that is related, best first. Concealed items are among them."""
        found = [each for each in self._outlines.values() if self.relates(each.id)]
        return sorted(found, key=lambda each: (self.score(each), each.id), reverse=True)

    def consider(self, ids: Iterable[int]) -> None:
        new = [each for each in ids if each not in self._outlines]
        self._activity |= activities.activity_of(self._store, new)
        for each in related.outlines(self._store, new):
            if (
                each.origin in (Origin.PERSON, Origin.LIST)
                and each.key not in self._ruled_out
                and not self._silenced.covers(each.sender, each.room, self._activity.get(each.id))
            ):
                self._outlines[each.id] = each

    @property
    def has_a_topic(self) -> bool:
        """Whether any item matches the words of the calendar entry."""
        return bool(self._best_coverage)

    def allows(self, item_id: int) -> bool:
        """Whether an item that was considered may be shown at all."""
        return item_id in self._outlines

    def share(self, signal: Signal, item_id: int) -> float:
        return self._signals[signal].get(item_id, 0.0)

    def activity_share(self, item_id: int) -> float:
        """How much of the best matches is in this item's activity."""
        return self._shares_of_activities.get(self._activity.get(item_id), 0.0)

    def vote(self, item_id: int) -> float:
        """What the owner's marks at similar meetings say of it."""
        if not self._votes or item_id not in self._outlines:
            return 0.0
        traits = traits_of(self._outlines[item_id], self._activity.get(item_id))
        total = sum(weight * self._votes.get(trait, 0.0) for trait, weight in traits.items())
        return max(-1.0, min(total, 1.0))

    def continues_a_match(self, item_id: int) -> bool:
        return item_id in self._outlines and self._outlines[item_id].thread in self._threads

    def score(self, item: Outline) -> float:
        score = self._rough_score(item.id) + P["act"] * self.activity_share(item.id)
        score += P["fb"] * self.vote(item.id) - P["mine"] * (item.sender in self._mine)
        # An earlier meeting's entry says that it happened, and little else.
        return score / 2 if item.kind == Kind.EVENT else score

    def relates(self, item_id: int) -> bool:
        """Whether there is enough to say that an item belongs to this meeting at all."""
        if item_id not in self._outlines:
            return False
        if not P["gate"]:
            return True
        if self.leans_on_people and item_id in self._leading:
            return True
        if not self._best_coverage:
            return False
        near = self.share(Signal.GUESTS, item_id) or self.share(Signal.ORGANIZATION, item_id)
        coverage = self.share(Signal.COVERAGE, item_id)
        likeness = (
            self.share(Signal.BORROWED_TERMS, item_id) + self.share(Signal.BORROWED_WORDS, item_id)
        ) / 2
        return bool(
            (self._anchors(item_id) and coverage >= P["rel"] * self._best_coverage)
            or self.continues_a_match(item_id)
            or likeness >= (P["g_like"] if near else P["n_like"])
            or (near and likeness and self.activity_share(item_id) >= P["g_act"])
        )

    def _add(self, found: Signals) -> None:
        self._signals |= found
        strength = self._strength.get
        for signal in found.keys() & WEIGHTS.keys():
            weight = WEIGHTS[signal]
            for item_id, share in found[signal].items():
                self._strength[item_id] = strength(item_id, 0.0) + weight * sqrt(share)
        self.consider(heapq.nlargest(SHORTLIST, self._strength, key=self._rough_score))

    def _rough_score(self, item_id: int) -> float:
        freshness: float = 0.5 ** ((self._now - item_id) / _DAY / P["half"])
        return self._strength.get(item_id, 0.0) + P["rec"] * freshness

    def _anchors(self, item_id: int) -> bool:
        """Whether it matches the entry by itself: a little with a guest, or well without."""
        least = P["a_g"] if self.share(Signal.GUESTS, item_id) else P["a_t"]
        is_event = self._outlines[item_id].kind == Kind.EVENT
        return self.share(Signal.COVERAGE, item_id) >= least and not is_event

    def _leading_guests(self, index: Index) -> set[int]:
        """The recent items of the guests that the meeting is about, if it is about no topic."""
        oldest = first_id(self.meeting.as_of - PEOPLE_MEMORY)
        return {
            item_id
            for person in self.leading_people
            for item_id in index.look_up(
                related.involving(self.meeting.guests[person]), all_time=True
            ).ids
            if item_id >= oldest
        }

    @property
    def leading_people(self) -> frozenset[int]:
        """A meeting with outsiders is about them, not about the colleagues who come along."""
        if not self.leans_on_people:
            return frozenset()
        return self.meeting.outsiders or frozenset(self.meeting.guests)

    def _seeds(self) -> dict[int, float]:
        fitting = [
            each
            for each in self._outlines.values()
            if self.relates(each.id) and each.kind != Kind.EVENT
        ]
        best = heapq.nlargest(P["seeds"], fitting, key=self.score)
        return {each.id: max(self.score(each), 0.1) ** P["pw"] for each in best}

    def _follow(self, seeds: dict[int, float]) -> None:
        """Take in the threads and the activities of the best matches."""
        votes: Counter[int] = Counter()
        for item_id, score in seeds.items():
            if item_id in self._activity:
                votes[self._activity[item_id]] += score
        self._shares_of_activities = {
            key: vote / sum(seeds.values()) for key, vote in votes.items()
        }
        as_of = self.meeting.as_of
        for activity, _ in votes.most_common(2):
            self.consider(
                activities.members(self._store, activity, before=as_of, limit=ACTIVITY_MEMBERS)
            )
        self._threads = {
            each.thread
            for each in self._outlines.values()
            if each.kind == Kind.MAIL and self._best_coverage and self.relates(each.id)
        }
