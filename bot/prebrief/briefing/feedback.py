"""What has been learnt from the owner's marks. It holds fingerprints and ids, and no text.

Both models remember examples and go by the nearest ones. One mark therefore takes effect at
once, and a mistaken one does harm only to what is like it.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple, Self

from prebrief.fingerprints import fingerprint
from prebrief.store import Store, models
from prebrief.store.models import Model
from prebrief.text.actions.features import clause_features

ALIKE_CLAUSES = 0.6
SAME_TOPIC = 0.4

Prints = frozenset[int]


def prints(features: Iterable[str]) -> Prints:
    return frozenset(map(fingerprint, features))


def _likeness(one: Prints, other: Prints) -> float:
    return len(one & other) / (len(one | other) or 1)


@dataclass(frozen=True, slots=True)
class RequestFeedback:
    examples: list[tuple[Prints, bool]]
    """Each marked clause's features, and whether it was a real request or promise."""

    @classmethod
    def load(cls, store: Store) -> Self:
        saved = json.loads(models.load(store, Model.REQUEST_FEEDBACK) or "[]")
        return cls([(frozenset(features), real) for features, real in saved])

    def save(self, store: Store) -> None:
        saved = [(sorted(features), real) for features, real in self.examples]
        models.save(store, Model.REQUEST_FEEDBACK, json.dumps(saved).encode())

    def rejects(self, quote: str) -> bool:
        """Whether the marked clause that is most like this one was not a request."""
        if not self.examples:
            return False
        features = prints(clause_features(quote))
        likeness, real = max((_likeness(features, other), real) for other, real in self.examples)
        return likeness >= ALIKE_CLAUSES and not real


class Judged(NamedTuple):
    """An item that the owner opened, or marked as unrelated."""

    key: int
    thread: int
    activity: int | None
    opened: bool


@dataclass(frozen=True, slots=True)
class RankingFeedback:
    meetings: list[tuple[Prints, list[Judged]]]
    """Each marked meeting's words and guests, and the items that were judged for it."""
    reset_at: int
    """The id of the last mark before the owner had everything unlearnt."""

    @classmethod
    def load(cls, store: Store) -> Self:
        saved, reset_at = json.loads(models.load(store, Model.RANKING_FEEDBACK) or "[[], 0]")
        meetings = [(frozenset(traits), list(map(Judged._make, rows))) for traits, rows in saved]
        return cls(meetings, reset_at)

    def save(self, store: Store) -> None:
        saved = [(sorted(traits), judged) for traits, judged in self.meetings]
        models.save(store, Model.RANKING_FEEDBACK, json.dumps([saved, self.reset_at]).encode())

    def votes_for(self, meeting: Prints, activities: Mapping[int | None, float]) -> Votes:
        """What the marks say to a meeting whose best matches are spread over `activities`."""
        votes = Votes()
        for traits, judged in self.meetings:
            opened = [activities.get(each.activity, 0.0) for each in judged if each.opened]
            likeness = max(min(2 * _likeness(meeting, traits), 1), fmean(opened or [0]))
            for each in judged:
                # What was wanted for a very different meeting is about something else.
                votes.cast(each, likeness - SAME_TOPIC if each.opened else -likeness)
        return votes


class Votes:
    """A vote on an item carries over to its thread, and faintly to its activity."""

    def __init__(self) -> None:
        self._items: dict[int, float] = defaultdict(float)
        self._threads: dict[int, float] = defaultdict(float)
        self._activities: dict[int | None, float] = defaultdict(float)

    def cast(self, item: Judged, vote: float) -> None:
        self._items[item.key] += 0.4 * vote
        self._threads[item.thread] += 0.2 * vote
        self._activities[item.activity] += 0.05 * vote * bool(item.activity)

    def total(self, key: int, thread: int, activity: int | None) -> float:
        """From -1 to 1."""
        return max(
            -1.0, min(self._items[key] + self._threads[thread] + self._activities[activity], 1)
        )
