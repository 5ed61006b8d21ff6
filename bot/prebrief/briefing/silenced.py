"""The senders, rooms and activities that the owner has muted."""

from dataclasses import dataclass
from datetime import datetime
from typing import Self

from prebrief.store import Store, activities, marks, people
from prebrief.store.marks import MuteKind


@dataclass(frozen=True, slots=True)
class Silenced:
    senders: frozenset[int]
    """Address ids."""
    rooms: frozenset[str]
    activities: frozenset[int]

    @classmethod
    def at(cls, store: Store, now: datetime) -> Self:
        named = people.by_address(store, marks.muted(store, MuteKind.SENDER, now)).values()
        senders = people.addresses_of(store, {address.person for address in named})
        muted = marks.muted(store, MuteKind.ACTIVITY, now)
        return cls(
            frozenset(address.id for address in senders),
            frozenset(marks.muted(store, MuteKind.ROOM, now)),
            frozenset(activities.resolve(store, int(activity)) for activity in muted),
        )

    def covers(self, sender: int | None, room: str, activity: int | None) -> bool:
        return sender in self.senders or room in self.rooms or activity in self.activities
