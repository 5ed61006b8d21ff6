"""A first guess for each item as it arrives, and rounds of refinement afterwards."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from prebrief.activities.descriptions import describe_people
from prebrief.activities.priors import Dirichlet, PitmanYor, Prior, Uniform
from prebrief.fingerprints import fingerprint
from prebrief.model import Kind, Origin, StoredItem
from prebrief.store import Store, analyses
from prebrief.store.activities import names, placing, refining
from prebrief.store.activities.placing import Seat

if TYPE_CHECKING:
    from prebrief.pipeline.clustering.window import Window

PRIORS: dict[str, Prior] = {
    "default": Uniform(4),
    "dirichlet": Dirichlet(200),
    "pitman-yor": PitmanYor(100, discount=0.5),
    "uniform": Uniform(4),
}

ROUND_ITEMS = 1600
LAST_ROUND_ITEMS = 2100
CONTEXT_ITEMS = 4000
CONTEXT_CHATTER = 3000
BULK_ITEMS = 100
"""So many arrivals get no first guess, since a round of refinement follows at once."""
PATIENCE = 300
"""A round waits for one new item for every so many in view, so its cost per item stays level."""


class Clusterer:
    """One per process. The store is the truth: what is kept here only makes guesses quick."""

    def __init__(self, prior: str = "default") -> None:
        self._prior = PRIORS[prior]
        self._window: Window | None = None
        self._centre = 0

    def assign(
        self, store: Store, items: Sequence[StoredItem], descriptions: Sequence[bytes]
    ) -> None:
        """Give each item an activity, within the caller's transaction."""
        described = {
            item.id: words + _people(item) for item, words in zip(items, descriptions, strict=True)
        }
        seats = placing.known_seats(store, items)
        new_threads: dict[int, list[int]] = {}
        for item in items:
            if item.id not in seats:
                new_threads.setdefault(item.thread, []).append(item.id)
        guesses: Sequence[int | None] = [None] * len(new_threads)
        if new_threads and len(items) < BULK_ITEMS:
            texts = [b"".join(described[each] for each in ids) for ids in new_threads.values()]
            if window := self._window_near(store, items[0].id):
                guesses = window.guess(store, texts)
        unused = iter(placing.new_ids(store, guesses.count(None)))
        for ids, guess in zip(new_threads.values(), guesses, strict=True):
            seats |= dict.fromkeys(ids, Seat(guess or next(unused), loose=True))
        rows = [(item.id, _is_chatter(item), described[item.id]) for item in items]
        placing.admit(store, seats, rows)

    def refine(self, store: Store) -> bool:
        """Do one round if one is due, and say whether another is."""
        if not (fresh := _due(store)):
            return False
        window = self._load(store, fresh[len(fresh) // 2], fresh)
        # The work is done before the lock is taken, and checked against the store under it.
        moves = window.regroup() if window else []
        with store.transaction():
            concerned = refining.save(store, fresh, moves)
            names.keep_names(store, concerned | (window.gaining if window else set()))
        return bool(_due(store))

    def _window_near(self, store: Store, item_id: int) -> Window | None:
        if self._window and refining.are_near(store, self._centre, item_id, CONTEXT_ITEMS // 2):
            return self._window
        return self._load(store, item_id, [])

    def _load(self, store: Store, centre: int, fresh: list[int]) -> Window | None:
        # scipy is slow to load, and a bot with nothing new to place never needs it.
        from prebrief.pipeline.clustering.window import Window

        self._window, self._centre = None, centre
        context = [
            *refining.refined_near(store, centre, chatter=False, limit=CONTEXT_ITEMS),
            *refining.refined_near(store, centre, chatter=True, limit=CONTEXT_CHATTER),
        ]
        if members := refining.members(store, list({*fresh, *context})):
            self._window = Window(store, members, self._prior)
        return self._window


def _due(store: Store) -> list[int]:
    """The items for the next round, or none while it is better to wait for more."""
    # A round costs much the same however few items it has, so the last takes in a small remainder.
    fresh = refining.unrefined(store, LAST_ROUND_ITEMS)
    if not fresh or len(fresh) == LAST_ROUND_ITEMS:
        return fresh[:ROUND_ITEMS]
    more_coming = len(analyses.waiting(store, BULK_ITEMS)) == BULK_ITEMS
    if more_coming and len(fresh) >= ROUND_ITEMS:
        return fresh[:ROUND_ITEMS]
    enough = len(fresh) >= refining.count_members(store, CONTEXT_ITEMS) // PATIENCE
    return fresh if enough and not more_coming else []


def _people(item: StoredItem) -> bytes:
    recipients = [address.id for address in item.to + item.cc]
    if item.room and not recipients:
        recipients = [fingerprint(item.room)]
    return describe_people(item.sender.id if item.sender else None, recipients)


def _is_chatter(item: StoredItem) -> bool:
    return item.kind is Kind.CHAT or item.origin in (Origin.BULK, Origin.AUTOMATIC)
