import sqlite3
import tempfile
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from prebrief.changes import Entry
from prebrief.errors import StoreError
from prebrief.model import Contact, Kind
from prebrief.store import Store, index, integrity, matches, people, places, schema, sources
from prebrief.store.index import phrase
from prebrief.store.times import IDS_PER_SECOND
from tests.core.conftest import fill, message, stored


def found(store, words):
    return matches.count(store, phrase(words), 100)


def test_a_newer_store_is_refused_untouched(tmp_path):
    path = tmp_path / "store.db"
    with closing(sqlite3.connect(path)) as db:
        db.execute(f"PRAGMA user_version = {schema.VERSION + 1}")
    before = path.read_bytes()
    with pytest.raises(StoreError, match="Upgrade prebrief"):
        Store.open(path)
    assert path.read_bytes() == before


def test_a_migration_keeps_the_data_and_is_all_or_nothing(tmp_path, monkeypatch):
    with Store.open(tmp_path / "store.db") as store:
        fill(store, Entry("a", (message("a"),)))
    step = tmp_path / str(schema.VERSION + 1) / "step.sql"
    step.parent.mkdir()
    monkeypatch.setattr(schema, "MIGRATIONS", tmp_path)
    monkeypatch.setattr(schema, "VERSION", schema.VERSION + 1)
    step.write_text("CREATE TABLE added (x);\nSELECT nothing FROM nowhere;\n")
    with pytest.raises(sqlite3.OperationalError):
        Store.open(tmp_path / "store.db")
    step.write_text("CREATE TABLE added (x);\n")
    with Store.open(tmp_path / "store.db") as store:
        assert (len(stored(store)), store.value("SELECT count(*) FROM added")) == (1, 0)


def test_a_file_that_is_no_store_gets_a_clear_error(tmp_path):
    (tmp_path / "store.db").write_text("not a database, but long enough to look like one" * 9)
    with pytest.raises(StoreError, match=r"is damaged.*restore"):
        Store.open(tmp_path / "store.db")


def test_an_item_stays_until_its_last_place_goes(store):
    fill(store, Entry("inbox", (message("a"),)), Entry("archive", (message("a"),)))
    source = sources.id_of(store, "tested")
    places.remove(store, source, ["inbox"])
    assert len(stored(store)) == 1
    places.remove(store, source, ["archive"])
    assert (stored(store), found(store, "hello")) == ([], 0)


def test_a_changed_document_keeps_its_key_and_places(store):
    old = message("doc", "old words", kind=Kind.DOCUMENT)
    fill(store, Entry("here", (old,)), Entry("there", (old,)))
    (before,) = stored(store)
    fill(store, Entry("here", (message("doc", "new words", kind=Kind.DOCUMENT, minute=5),)))
    places.remove(store, sources.id_of(store, "tested"), ["here"])
    (after,) = stored(store)
    assert (after.key, after.own_text) == (before.key, "new words")
    assert (found(store, "old"), found(store, "new")) == (0, 1)


def test_only_the_writer_can_edit_and_a_retraction_is_not_replayed(store):
    said = Entry("m", (message("m", "at noon", kind=Kind.CHAT, room="r"),))
    fill(store, said)
    source = sources.id_of(store, "tested")
    places.edit(store, source, "m", "forged", "eve@x.org")
    places.edit(store, source, "m", "at one", "ann@x.org")
    fill(store, said)
    assert [each.own_text for each in stored(store)] == ["at one"]
    places.edit(store, source, "m", None, None)
    fill(store, said)
    assert stored(store) == []


def test_more_items_in_a_second_than_it_has_ids_keep_their_order(store):
    count = IDS_PER_SECOND + 5
    fill(store, Entry("log", tuple(message(str(n), kind=Kind.DOCUMENT) for n in range(count))))
    assert [each.source_id for each in stored(store)] == [str(n) for n in range(count)]


def test_concealing_hides_what_came_encrypted(store):
    fill(store, Entry("a", (message("plain"), message("secret", encrypted=True))))
    with store.concealing():
        assert [each.source_id for each in stored(store)] == ["plain"]
        assert store.value("SELECT count(*) FROM texts") == 1
        with store.concealing(False):
            assert len(stored(store)) == 2
    assert len(stored(store)) == 2


def test_cards_join_addresses_but_a_shared_address_joins_no_two_people(store):
    people.remember_owner(store, ["me@x.org", "family@x.org"])
    cards = (
        Contact("Sam Partner", ("sam@x.org", "family@x.org")),
        Contact("Me Myself", ("me@x.org", "family@x.org", "@me:x.org")),
        Contact("Ann", ("ann@x.org", "@ann:x.org")),
    )
    fill(store, Entry("cards", cards))
    known = people.by_address(store, [address for card in cards for address in card.addresses])
    assert known["@me:x.org"].is_owner
    assert not known["sam@x.org"].is_owner
    assert known["ann@x.org"].person == known["@ann:x.org"].person


@given(
    st.lists(
        st.tuples(st.sampled_from("abc"), st.sets(st.integers(0, 4)), st.text(max_size=30)),
        max_size=12,
    )
)
def test_any_sequence_of_changes_leaves_exactly_what_the_places_hold(changes):
    with tempfile.TemporaryDirectory() as folder, Store.open(Path(folder, "s"), bulk=True) as store:
        held = {}
        for locator, names, text in changes:
            documents = (message(str(n), text, kind=Kind.DOCUMENT, minute=len(text)) for n in names)
            fill(store, Entry(locator, tuple(documents)))
            held[locator] = set(map(str, names))
        assert sorted(x.source_id for x in stored(store)) == sorted(set().union(*held.values()))
        assert integrity.faults(store) == []


def test_the_integrity_check_sees_an_item_missing_from_the_index(store):
    fill(store, Entry("a", (message("a"),)))
    store.db.execute("INSERT INTO search (search) VALUES ('delete-all')")
    assert integrity.faults(store) == ["an item is not in the search index"]


def test_text_that_sqlite_cannot_hold_is_stored_all_the_same(store):
    fill(store, Entry("a", (replace(message("a", "x\0y \udc80 z"), subject="\ud800"),)))
    assert stored(store)[0].own_text == "x y ? z"


def test_consolidating_ends_with_one_segment_that_finds_the_same(store):
    for name in "abc":
        fill(store, Entry(name, (message(name),)))
    more = index.consolidate(store, afresh=True)
    while more:
        more = index.consolidate(store, afresh=False)
    assert store.value("SELECT count(DISTINCT segid) FROM search_idx") == 1
    assert found(store, "hello") == 3
