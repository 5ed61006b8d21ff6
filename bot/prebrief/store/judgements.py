"""What the full model made of a message that came after a request or a promise."""

from collections.abc import Mapping
from typing import NamedTuple

from prebrief.store.connection import Store


class Judgement(NamedTuple):
    """Two probabilities. What is left is that the message does not bear on the matter."""

    settles: float
    puts_off: float


def of(store: Store, item_id: int) -> dict[int, Judgement]:
    """By the fingerprint of each exchange."""
    query = "SELECT exchange, settles, puts_off FROM judgements WHERE item = ?"
    return {key: Judgement(*rest) for key, *rest in store.db.execute(query, (item_id,))}


def save(store: Store, found: Mapping[tuple[int, int], Judgement]) -> None:
    """By item and exchange. An item that has been deleted meanwhile is passed over."""
    store.db.executemany(
        "INSERT OR REPLACE INTO judgements SELECT id, ?2, ?3, ?4 FROM items WHERE id = ?1",
        [(*key, *judgement) for key, judgement in found.items()],
    )
