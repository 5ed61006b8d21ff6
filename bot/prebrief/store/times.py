"""How moments are kept: as whole seconds, and inside item ids."""

from datetime import UTC, datetime, timedelta

IDS_PER_SECOND = 1 << 12
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def seconds(when: datetime) -> int:
    return int(when.timestamp())


def moment(when: int) -> datetime:
    return _EPOCH + timedelta(seconds=when)


def first_id(when: datetime) -> int:
    """Items dated before `when` have smaller ids than this."""
    return first_id_at(seconds(when))


def first_id_at(second: int) -> int:
    # Ids stay above zero, which stands for "no item".
    return max(second, 1) * IDS_PER_SECOND


def date_of(item_id: int) -> datetime:
    return moment(item_id // IDS_PER_SECOND)
