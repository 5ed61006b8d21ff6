"""The queue of items to analyse, and the terms and actions found in them."""

import json
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime

from prebrief.fingerprints import fingerprint
from prebrief.model import Action, ActionClass, StoredItem, Term
from prebrief.store.connection import Store
from prebrief.store.times import first_id

_WANTED = "item IN (SELECT value FROM json_each(?))"


def enqueue(store: Store, ids: Iterable[int]) -> None:
    store.db.executemany("INSERT OR IGNORE INTO unanalysed VALUES (?)", zip(ids))


def waiting(store: Store, limit: int, skipping: Iterable[int] = ()) -> list[int]:
    """The newest items that are still to analyse."""
    query = f"SELECT item FROM unanalysed WHERE NOT {_WANTED} ORDER BY item DESC LIMIT ?"
    return store.values(query, json.dumps(list(skipping)), limit)


def any_waiting(store: Store, since: datetime) -> bool:
    return bool(store.value("SELECT 1 FROM unanalysed WHERE item >= ?", first_id(since)))


def backlog(store: Store) -> int:
    return int(store.value("SELECT count(*) FROM unanalysed"))


def dequeue(store: Store, texts: Mapping[int, str]) -> set[int]:
    """Take items off the queue, but not those whose own text has changed since it was read."""
    unchanged = (
        "DELETE FROM unanalysed WHERE item = ?1 AND ?2 = (SELECT own FROM texts WHERE item = ?1)"
    )
    return {pair[0] for pair in texts.items() if store.db.execute(unchanged, pair).rowcount}


def save_terms(store: Store, terms: Mapping[int, Sequence[Term]]) -> None:
    ordered = sorted(terms.items())
    store.db.executemany(
        "INSERT INTO analyses VALUES (?, 0, ?)",
        [
            (item_id, json.dumps([(term.text, round(term.weight, 3)) for term in found]))
            for item_id, found in ordered
        ],
    )
    store.db.executemany(
        "INSERT INTO tagged (rowid, terms) VALUES (?, ?)",
        [(item_id, _tags(found)) for item_id, found in ordered],
    )


def save_actions(store: Store, actions: Mapping[int, Sequence[Action]], *, thorough: bool) -> None:
    """Replace the actions of items whose terms are already saved."""
    query = f"UPDATE analyses SET thorough = ? WHERE {_WANTED} RETURNING item"
    present = store.values(query, thorough, json.dumps(list(actions)))
    store.db.execute(f"DELETE FROM actions WHERE {_WANTED}", (json.dumps(present),))
    store.db.executemany(
        "INSERT OR IGNORE INTO actions VALUES (?, ?, ?, ?, ?, ?, ?)",
        [
            (
                *(item_id, each.start, each.end, each.kind.value, each.confidence),
                *(each.addressee, each.due and each.due.isoformat()),
            )
            for item_id in present
            for each in actions[item_id]
        ],
    )


def discard(store: Store, ids: Iterable[int]) -> None:
    found = terms_of(store, ids)
    store.db.executemany(
        "INSERT INTO tagged (tagged, rowid, terms) VALUES ('delete', ?, ?)",
        [(item_id, _tags(terms)) for item_id, terms in sorted(found.items())],
    )
    for table in ("analyses", "actions"):
        store.db.executemany(f"DELETE FROM {table} WHERE item = ?", zip(found))


def terms_of(store: Store, ids: Iterable[int]) -> dict[int, list[Term]]:
    """Each analysed item's terms, best first."""
    query = f"SELECT item, terms FROM analyses WHERE {_WANTED}"
    return {
        item_id: [Term(*pair) for pair in json.loads(terms)]
        for item_id, terms in store.db.execute(query, (json.dumps(list(ids)),))
    }


def tagged_with(store: Store, term: str) -> list[int]:
    """The items that have exactly this term, newest first."""
    query = (
        "SELECT id FROM tagged CROSS JOIN items ON id = tagged.rowid WHERE tagged MATCH ?"
        " ORDER BY tagged.rowid DESC"
    )
    return store.values(query, term_word(term))


def actions_of(store: Store, items: Iterable[StoredItem]) -> dict[int, list[Action]]:
    texts = {item.id: item.own_text for item in items}
    found: dict[int, list[Action]] = {item_id: [] for item_id in texts}
    for item_id, start, end, kind, confidence, addressee, due in store.db.execute(
        f"SELECT * FROM actions WHERE {_WANTED} ORDER BY item, starts", (json.dumps(list(texts)),)
    ):
        found[item_id].append(
            Action(
                start=start,
                end=end,
                quote=texts[item_id][start:end],
                kind=ActionClass(kind),
                confidence=confidence,
                addressee=addressee,
                due=date.fromisoformat(due) if due else None,
            )
        )
    return found


def thoroughly_read(store: Store, ids: Iterable[int]) -> set[int]:
    """Those of `ids` whose actions come from the full model."""
    query = f"SELECT item FROM analyses WHERE thorough AND {_WANTED}"
    return set(store.values(query, json.dumps(list(ids))))


def term_word(term: str) -> str:
    return f"{fingerprint(term) % (1 << 48):x}"


def _tags(terms: Sequence[Term]) -> str:
    return " ".join([term_word(term.text) for term in terms])
