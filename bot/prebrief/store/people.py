"""Addresses, and which of them are one person."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping

from prebrief.fingerprints import fingerprint
from prebrief.model import OWNER, Address
from prebrief.store.connection import Store

ADDRESS_COLUMNS = "id, address, coalesce(contact_name, name), coalesce(person, id)"
INFERENCE_SAMPLE = 5000


def _select(store: Store, condition: str, wanted: Iterable[object]) -> list[Address]:
    query = f"SELECT {ADDRESS_COLUMNS} FROM addresses WHERE {condition}"
    return [Address(*row) for row in store.db.execute(query, (json.dumps(list(wanted)),))]


def by_id(store: Store, ids: Iterable[int]) -> dict[int, Address]:
    found = _select(store, "id IN (SELECT value FROM json_each(?))", ids)
    return {address.id: address for address in found}


def by_address(store: Store, addresses: Iterable[str]) -> dict[str, Address]:
    found = _select(store, "address IN (SELECT value FROM json_each(?))", addresses)
    return {address.address: address for address in found}


def addresses_of(store: Store, people: Iterable[int]) -> list[Address]:
    """Every address of each of these people."""
    wanted = "(SELECT value FROM json_each(?1))"
    return _select(store, f"person IN {wanted} OR (person IS NULL AND id IN {wanted})", people)


def owner(store: Store) -> list[Address]:
    return addresses_of(store, [OWNER])


def register(store: Store, names: Mapping[str, str]) -> dict[str, int]:
    """Give each address an id, and a name if it has none yet."""
    known = by_address(store, names)
    store.db.executemany(
        "UPDATE addresses SET name = ? WHERE id = ?",
        [(names[key], found.id) for key, found in known.items() if names[key] and not found.name],
    )
    ids = {key: found.id for key, found in known.items()}
    for address, name in names.items():
        if address not in ids:
            row = (address, name)
            added = store.db.execute("INSERT INTO addresses (address, name) VALUES (?, ?)", row)
            ids[address] = added.lastrowid or 0
    return ids


def remember_owner(store: Store, addresses: Iterable[str], *, inferred: bool = False) -> None:
    """Add to the owner's addresses. Any that were only inferred give way."""
    rows = [(address, inferred) for address in addresses]
    if rows:
        store.db.execute("DELETE FROM owner_addresses WHERE inferred")
        store.db.executemany("INSERT OR IGNORE INTO owner_addresses VALUES (?, ?)", rows)
        join_addresses(store)


def owner_is_stated(store: Store) -> bool:
    return bool(store.value("SELECT 1 FROM owner_addresses WHERE NOT inferred"))


def likeliest_owner(store: Store) -> str | None:
    """The address that takes part in the most of the recent mail and meetings."""
    counts: Counter[int] = Counter()
    for sender, to, cc in store.db.execute(
        "SELECT sender, to_addresses, cc_addresses FROM items WHERE kind IN ('mail', 'event')"
        " ORDER BY id DESC LIMIT ?",
        (INFERENCE_SAMPLE,),
    ):
        # Recipients come first, so that in a tie the reader wins over the writer.
        counts.update(dict.fromkeys([*json.loads(to), *json.loads(cc), sender], 1))
    likeliest = next((address for address, _ in counts.most_common(2) if address), None)
    return by_id(store, [likeliest])[likeliest].address if likeliest else None


def join_addresses(store: Store) -> None:
    """Work out anew who is who, from the address book and the owner's own addresses."""
    forgotten = set(store.values("SELECT fingerprint FROM forgotten"))
    cards = [
        (name, [each for each in json.loads(addresses) if fingerprint(each) not in forgotten])
        for name, addresses in store.db.execute("SELECT name, addresses FROM contacts")
    ]
    mine = store.values("SELECT address FROM owner_addresses")
    ids = register(store, dict.fromkeys(mine + [each for _, card in cards for each in card], ""))
    joined: dict[str, tuple[int, str | None]] = dict.fromkeys(mine, (OWNER, None))
    # The owner's fullest card comes first, so that a partner's card with a shared address loses.
    cards.sort(key=lambda card: -sum(address in mine for address in card[1]))
    for name, addresses in cards:
        # Cards that share an address are one person only if they agree on the name.
        free = [each for each in addresses if joined.get(each, (0, None))[1] in (None, name)]
        if free:
            known = [joined[each][0] for each in free if each in joined]
            person = min(known or [ids[each] for each in free])
            joined.update(dict.fromkeys(free, (person, name)))
    store.db.execute(
        "UPDATE addresses SET person = NULL, contact_name = NULL WHERE person IS NOT NULL"
    )
    store.db.executemany(
        "UPDATE addresses SET person = ?, contact_name = ? WHERE id = ?",
        [(person, name or None, ids[address]) for address, (person, name) in joined.items()],
    )
