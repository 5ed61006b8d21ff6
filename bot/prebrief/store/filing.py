"""Adding, changing and deleting items, with the indexes kept in step."""

import json
from collections.abc import Collection, Iterator, Sequence

from prebrief.fingerprints import fingerprint
from prebrief.model import Kind
from prebrief.store import analyses, index, people, threads
from prebrief.store.connection import Store
from prebrief.store.rows import Row, storable
from prebrief.store.times import IDS_PER_SECOND, first_id_at


def put(store: Store, rows: Sequence[Row]) -> dict[int, int]:
    """Store what is new or changed, and give the id for each key. Forgotten items have none."""
    # Of several versions of a document the last counts, and of copies of a message any will do.
    wanted = {row.key: row for row in _not_forgotten(store, rows)}
    ids, outdated = {}, {}
    for key, item_id, digest in store.db.execute(
        "SELECT key, id, digest FROM items WHERE key IN (SELECT value FROM json_each(?))",
        (json.dumps(list(wanted)),),
    ).fetchall():
        if digest == wanted[key].digest:
            ids[key] = item_id
        else:
            query = "SELECT source, locator, version FROM places WHERE item = ?"
            outdated[key] = (item_id, store.db.execute(query, (item_id,)).fetchall())
    delete(store, [item_id for item_id, _ in outdated.values()], keep_places=False)
    ids |= _insert(store, [row for key, row in wanted.items() if key not in ids])
    store.db.executemany(
        "INSERT INTO places (source, locator, version, item) VALUES (?, ?, ?, ?)",
        [(*place, ids[key]) for key, (_, places) in outdated.items() for place in places],
    )
    return ids


def _not_forgotten(store: Store, rows: Sequence[Row]) -> Iterator[Row]:
    forgotten = set(store.values("SELECT fingerprint FROM forgotten"))
    if not forgotten:
        yield from rows
        return
    for row in rows:
        to = [named for named in row.to if fingerprint(named[0]) not in forgotten]
        cc = [named for named in row.cc if fingerprint(named[0]) not in forgotten]
        by_them = row.sender and fingerprint(row.sender[0]) in forgotten
        only_to_them = (row.to or row.cc) and not (to or cc)
        if row.key in forgotten or (row.room and fingerprint(row.room) in forgotten):
            continue
        if row.kind == Kind.EVENT or row.kind == Kind.NOTE or not (by_them or only_to_them):
            quotes_them = (to, cc) != (row.to, row.cc) or not forgotten.isdisjoint(row.answers)
            sender = None if by_them else row.sender
            yield row._replace(sender=sender, to=to, cc=cc, rest="" if quotes_them else row.rest)


def _insert(store: Store, rows: list[Row]) -> dict[int, int]:
    rows.sort(key=lambda row: row.date)
    address_ids = people.register(store, _names(rows))
    ids, entries = {}, []
    for row in rows:
        item_id = ids[row.key] = _free_id(store, row.date)
        sender = address_ids[row.sender[0]] if row.sender else None
        to = [address_ids[address] for address, _ in row.to]
        cc = [address_ids[address] for address, _ in row.cc]
        thread = threads.join(store, threads.Arrival(item_id, row, sender, to + cc))
        byline = " ".join(row.sender or ())
        store.db.execute(
            "INSERT INTO items VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                *(item_id, row.key, row.kind, row.source_id, row.date),
                *(sender, _array(to), _array(cc), row.room, thread, _array(row.parents)),
                *(row.origin, row.encrypted, row.link),
                *(row.name, row.topic, row.relation, row.digest),
            ),
        )
        store.db.execute(
            "INSERT INTO texts VALUES (?, ?, ?, ?, ?, ?)",
            (item_id, row.subject, byline, _array(row.attachments), row.own, row.rest),
        )
        for name in row.answers:
            store.db.execute("INSERT OR IGNORE INTO answers VALUES (?, ?)", (item_id, name))
        entries.append(
            index.Indexed(
                *(item_id, row.kind, row.room, sender, to, cc),
                *(row.subject, byline, row.attachments, row.own, row.rest),
            )
        )
    index.add(store, entries)
    analyses.enqueue(store, ids.values())
    return ids


def _array(values: Sequence[object]) -> str:
    return json.dumps(values, separators=(",", ":")) if values else "[]"


def _names(rows: Sequence[Row]) -> dict[str, str]:
    names: dict[str, str] = {}
    for row in rows:
        for address, name in row.to + row.cc:
            if not names.get(address):
                names[address] = name
    # People spell their own names best.
    for address, name in (row.sender for row in rows if row.sender):
        names[address] = name or names.get(address, "")
    return names


def _free_id(store: Store, second: int) -> int:
    first = first_id_at(second)
    while True:
        last = first + IDS_PER_SECOND - 1
        taken = store.value("SELECT max(id) FROM items WHERE id BETWEEN ? AND ?", first, last)
        if taken != last:
            return first if taken is None else int(taken) + 1
        first = last + 1


def reword(store: Store, item_id: int, text: str) -> None:
    """Replace a chat message's text, and have it analysed again."""
    index.remove(store, [item_id])
    analyses.discard(store, [item_id])
    store.db.execute("UPDATE texts SET own = ? WHERE item = ?", (storable(text), item_id))
    index.add(store, [index.stored(store, item_id)])
    analyses.enqueue(store, [item_id])


def trim(store: Store, item_id: int, addresses: Collection[int]) -> None:
    """Take an item's quotations away, and these addresses off it."""
    entry = index.stored(store, item_id)
    index.remove(store, [item_id])
    if entry.sender in addresses:
        entry = entry._replace(sender=None, byline="")
    entry = entry._replace(
        to=[each for each in entry.to if each not in addresses],
        cc=[each for each in entry.cc if each not in addresses],
        rest="",
    )
    store.db.execute(
        "UPDATE items SET sender = ?, to_addresses = ?, cc_addresses = ? WHERE id = ?",
        (entry.sender, _array(entry.to), _array(entry.cc), item_id),
    )
    store.db.execute(
        "UPDATE texts SET rest = '', byline = ? WHERE item = ?", (entry.byline, item_id)
    )
    index.add(store, [entry])


def delete(store: Store, ids: Collection[int], *, keep_places: bool = True) -> None:
    """Delete items. Their places stay known, so that no source fetches them again."""
    index.remove(store, ids)
    analyses.discard(store, ids)
    rows = [(item_id,) for item_id in ids]
    if keep_places:
        store.db.executemany("UPDATE OR REPLACE places SET item = 0 WHERE item = ?", rows)
    else:
        store.db.executemany("DELETE FROM places WHERE item = ?", rows)
    store.db.executemany("DELETE FROM items WHERE id = ?", rows)
