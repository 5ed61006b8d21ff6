"""The parts of a command's `Context`. Their public methods are the API that plugins rely on."""

from datetime import datetime, tzinfo

from prebrief.store import Store


class View:
    def __init__(self, store: Store, now: datetime, zone: tzinfo) -> None:
        self._store = store
        self._now = now
        self._zone = zone
