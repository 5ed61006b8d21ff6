from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from prebrief.api import Item, Kind, Origin, Party, Unreadable
from prebrief.api.formats import Blob

BERLIN = ZoneInfo("Europe/Berlin")
MODIFIED = datetime(2026, 3, 1, tzinfo=UTC)


def sorted_out(found):
    """The records, and what was said of the faults."""
    found = list(found)
    faults = [str(each) for each in found if isinstance(each, Unreadable)]
    return [each for each in found if not isinstance(each, Unreadable)], faults


def parse(reader, name, data, within=None):
    return sorted_out(
        reader.parse(Blob(name=name, data=data, date=MODIFIED, within=within), BERLIN)
    )


MAIL = Item(
    kind=Kind.MAIL,
    identity="mail",
    source_id="1@example.org",
    date=datetime(2026, 2, 2, tzinfo=UTC),
    sender=Party("ada@example.org"),
    to=(Party("tom@example.org"),),
    origin=Origin.LIST,
    encrypted=True,
)
