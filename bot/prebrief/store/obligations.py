"""Finding the messages that may have left something open."""

from datetime import datetime

from prebrief.store.connection import Store
from prebrief.store.times import first_id


def asking(store: Store, *, since: datetime, before: datetime, limit: int) -> list[int]:
    """The newest items in which a person asks or promises something."""
    return store.values(
        "SELECT DISTINCT item FROM actions CROSS JOIN items ON id = item"
        " WHERE item >= ? AND item < ? AND actions.kind != 'information_delivery'"
        " AND origin IN ('person', 'list') ORDER BY item DESC LIMIT ?",
        *(first_id(since), first_id(before), limit),
    )
