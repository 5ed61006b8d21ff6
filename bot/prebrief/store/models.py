"""Word statistics, and the models that are learnt from the owner's feedback."""

from enum import StrEnum

from prebrief.store.connection import Store


class Model(StrEnum):
    WORD_STATISTICS = "word statistics"
    TERM_FEEDBACK = "term feedback"
    REQUEST_FEEDBACK = "request feedback"
    RANKING_FEEDBACK = "ranking feedback"


def load(store: Store, model: Model) -> bytes | None:
    data: bytes | None = store.value("SELECT data FROM models WHERE name = ?", model.value)
    return data


def save(store: Store, model: Model, data: bytes) -> None:
    store.db.execute("INSERT OR REPLACE INTO models VALUES (?, ?)", (model.value, data))


def discard(store: Store, model: Model) -> None:
    store.db.execute("DELETE FROM models WHERE name = ?", (model.value,))
