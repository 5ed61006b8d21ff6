"""Items put straight into a store, with no format or model between."""

from datetime import UTC, datetime, timedelta
from uuid import uuid4

from prebrief.model import Item, Kind, Party
from prebrief.store import filing
from prebrief.store.rows import row_for

NOW = datetime(2027, 3, 11, 12, tzinfo=UTC)
SOMEONE = Party("someone@example.org")


def file(store, own, *, name=None, rest="", days_ago=1, kind=Kind.MAIL, sender=SOMEONE, **fields):
    """Store an item, whose source id is `name` or else its text, and give its id."""
    item = Item(
        kind=kind,
        identity=uuid4().hex,
        source_id=name or own,
        date=NOW - timedelta(days=days_ago),
        sender=sender,
        **fields,
    )
    with store.transaction():
        (item_id,) = filing.put(store, [row_for(item, own, rest)]).values()
    return item_id
