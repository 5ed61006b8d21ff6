"""What has been learnt from the owner's marks. It holds fingerprints and ids, and no text.

Both models remember examples and go by the nearest ones. One mark therefore takes effect at
once, and a mistaken one does harm only to what is like it.
"""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from prebrief.fingerprints import fingerprint
from prebrief.store import Store, models
from prebrief.store.models import Model
from prebrief.text.actions import clause_features

ALIKE_CLAUSES = 0.6
ALIKE_MEETINGS = 0.1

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


@dataclass(frozen=True, slots=True)
class RankingFeedback:
    meetings: list[tuple[Prints, dict[str, float]]]
    """Each marked meeting's words and guests, and the votes for the traits of its items."""

    @classmethod
    def load(cls, store: Store) -> Self:
        saved = json.loads(models.load(store, Model.RANKING_FEEDBACK) or "[]")
        return cls([(frozenset(features), votes) for features, votes in saved])

    def save(self, store: Store) -> None:
        saved = [(sorted(features), votes) for features, votes in self.meetings]
        models.save(store, Model.RANKING_FEEDBACK, json.dumps(saved).encode())

    def votes_for(self, meeting: Prints) -> dict[str, float]:
        """The votes of earlier meetings, each weighed by how like this one it was."""
        total: Counter[str] = Counter()
        for features, votes in self.meetings:
            if (likeness := _likeness(meeting, features)) >= ALIKE_MEETINGS:
                total.update({trait: likeness * vote for trait, vote in votes.items()})
        return dict(total)
