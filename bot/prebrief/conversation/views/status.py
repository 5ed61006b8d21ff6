"""How the bot is doing."""

from typing import NamedTuple

from prebrief.store import Store, analyses, items, people, sources
from prebrief.store.sources import Health


class Status(NamedTuple):
    items: int
    unanalysed: int
    owner: list[str]
    accounts: list[Health]


def status_of(store: Store) -> Status:
    with store.concealing(False):
        owner = [each.address for each in people.owner(store)]
        return Status(items.count(store), analyses.backlog(store), owner, sources.health(store))
