"""People and rooms."""

from typing import NamedTuple

from prebrief import wording
from prebrief.conversation.views import View
from prebrief.model import Address, StoredItem
from prebrief.store import directory, items, matches
from prebrief.store.index import Facet, facet

MOST_NAMESAKES = 30


class Person(NamedTuple):
    addresses: tuple[Address, ...]

    @property
    def id(self) -> int:
        return self.addresses[0].person

    @property
    def name(self) -> str:
        return wording.full_name(max(self.addresses, key=lambda each: bool(each.name)))

    @property
    def label(self) -> str:
        """The name, with an address to tell namesakes apart."""
        address = self.addresses[0].address
        return address if self.name == address else f"{self.name} ({address})"


class People(View):
    def called(self, typed: str) -> list[Person]:
        """Those whom a name or address fits, the one most lately in touch first."""
        grouped: dict[int, list[Address]] = {}
        for address in directory.people_called(self._store, typed):
            grouped.setdefault(address.person, []).append(address)
        found = [Person(tuple(addresses)) for addresses in grouped.values()][:MOST_NAMESAKES]
        return sorted(found, key=lambda person: self._latest(person, 1), reverse=True)

    def latest_items(self, person: Person, limit: int) -> list[StoredItem]:
        """The newest that they wrote or were sent."""
        return items.get(self._store, self._latest(person, limit))

    def rooms_called(self, typed: str) -> list[str]:
        return directory.rooms_called(self._store, typed)

    def _latest(self, person: Person, limit: int) -> list[int]:
        roles = (Facet.FROM, Facet.TO, Facet.CC)
        anywhere = " OR ".join(facet(role, each.id) for each in person.addresses for role in roles)
        expression = f"({anywhere}) NOT {facet(Facet.KIND, 'event')}"
        return list(matches.latest(self._store, expression, matches.Bounds(), limit, scored=False))
