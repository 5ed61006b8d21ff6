"""Keeps every analysed item in an activity."""

from collections.abc import Sequence

from prebrief.model import Passage, StoredItem, Term
from prebrief.store import Store
from prebrief.store.activities import placing
from prebrief.text.terms import WordStatistics

PRIORS = ("default", "dirichlet", "pitman-yor", "uniform")


def describe(
    passages: Sequence[Passage],
    rests: Sequence[str],
    terms: Sequence[Sequence[Term]],
    statistics: WordStatistics,
) -> list[bytes]:
    return [b"" for _ in passages]


class Clusterer:
    def __init__(self, prior: str = "default") -> None:
        self._prior = prior

    def assign(
        self, store: Store, items: Sequence[StoredItem], descriptions: Sequence[bytes]
    ) -> None:
        for item in items:
            activity = placing.of_thread(store, item.thread) or placing.new_id(store)
            placing.place(store, {item.id: activity})

    def refine(self, store: Store) -> bool:
        return False
