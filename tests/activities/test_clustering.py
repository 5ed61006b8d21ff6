import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from prebrief.model import Kind, Party
from prebrief.pipeline.clustering import PRIORS, Clusterer, clusterer
from prebrief.store import Store, activities, filing
from prebrief.store.activities import refining
from tests.activities.desk import TOPICS, Desk


def assert_one_activity_per_topic(desk, ids):
    assert len({desk.activity(*each) for each in ids.values()}) == len(TOPICS)


@pytest.mark.parametrize("prior", PRIORS)
def test_topics_become_activities(desk, prior):
    desk.clusterer = Clusterer(prior)
    assert_one_activity_per_topic(desk, desk.fill())


def test_one_by_one_gives_the_same_activities(desk):
    ids = {topic: [] for topic in TOPICS}
    for topic in [*TOPICS] * 8:
        ids[topic].append(desk.write(topic))
        desk.settle()
    assert_one_activity_per_topic(desk, ids)


def test_rounds_over_a_small_window_carry_activities_along(desk, monkeypatch):
    monkeypatch.setattr(clusterer, "ROUND_ITEMS", 30)
    monkeypatch.setattr(clusterer, "CONTEXT_ITEMS", 40)
    assert_one_activity_per_topic(desk, desk.fill(40))
    assert not refining.unrefined(desk.store, 1)


def test_an_arrival_is_placed_before_any_refinement_and_after_a_restart(desk):
    ids = desk.fill()
    desk.clusterer = Clusterer()
    known, strange = desk.write("choir"), desk.write("roof", "zeppelin", subject="", sender=None)
    desk.analyse()
    assert desk.activity(known) == desk.activity(*ids["choir"])
    assert activities.get(desk.store, [desk.activity(strange)])[0].size == 1


def test_chat_and_documents_join_the_mail_on_their_topic(desk):
    ids = desk.fill()
    room = {"kind": Kind.CHAT, "room": "hall", "to": (), "subject": "", "sender": Party("kim")}
    ferry = desk.write("ferry", days_ago=3, **room)
    roof = desk.write("roof", days_ago=2, **room)
    plan = desk.write("ferry", kind=Kind.DOCUMENT, sender=None, to=())
    desk.settle()
    assert desk.activity(ferry, plan, *ids["ferry"]) != desk.activity(roof, *ids["roof"])


def test_a_reply_stays_with_its_thread_whatever_it_says(desk):
    ids = desk.fill()
    reply = desk.write("choir", "soprano", parents=("message 0",))
    desk.analyse()
    assert desk.activity(reply) == desk.activity(*ids["roof"])


def test_ids_and_names_stay_as_activities_grow(desk):
    ids = desk.fill(12)
    before = desk.state()
    names = {activity: desk.name(activity) for activity in before.values()}
    desk.fill(30)
    assert before.items() <= desk.state().items()
    assert names == {activity: desk.name(activity) for activity in names}
    assert names[desk.activity(*ids["roof"])] == "Roof"


def test_a_first_guess_still_resolves_after_refinement(desk):
    ids = [desk.write(topic) for topic in [*TOPICS] * 5]
    desk.analyse()
    guesses = desk.state()
    desk.settle()
    assert len(set(guesses.values())) == len(ids)
    assert {
        key: activities.resolve(desk.store, old) for key, old in guesses.items()
    } == desk.state()


def test_an_activity_that_holds_two_topics_splits_and_the_larger_keeps_the_id(desk):
    ids = desk.fill()
    roof = desk.activity(*ids["roof"])
    activities.placing.place(desk.store, dict.fromkeys(ids["choir"][:5], roof))
    filing.delete(desk.store, ids["choir"][5:])
    desk.write("roof")
    desk.settle()
    assert desk.activity(*ids["roof"]) == roof != desk.activity(*ids["choir"][:5])


def test_a_large_and_vague_activity_draws_in_no_stranger(desk):
    bare = {"subject": "", "sender": None}
    ids = [desk.write("roof", f"x{number // 2} y{number // 2}", **bare) for number in range(100)]
    desk.settle()
    vague = desk.activity(ids[0])
    activities.move(desk.store, ids, vague)
    desk.clusterer = Clusterer()
    stranger = desk.write("roof", "x3 x9 x20", **bare)
    desk.analyse()
    assert desk.activity(stranger) != vague
    desk.settle()
    assert desk.activity(stranger) != vague


def test_an_edited_item_is_assigned_again(desk):
    ids = desk.fill()
    edited = desk.write("roof", subject="", sender=None)
    desk.settle()
    filing.reword(desk.store, edited, "ferry " + TOPICS["ferry"])
    desk.settle()
    assert desk.activity(edited) == desk.activity(*ids["ferry"])


def test_a_guess_heeds_what_another_process_has_done(desk):
    ids = desk.fill()
    ferry = desk.activity(*ids["ferry"])
    with Store.open(desk.store.path) as other:
        activities.merge(other, desk.activity(*ids["roof"]), ferry)
        choir = desk.activity(*ids["choir"])
        filing.delete(other, ids["choir"])
    roof_news, choir_news = desk.write("roof"), desk.write("choir")
    desk.analyse()
    assert desk.activity(roof_news) == ferry
    assert desk.activity(choir_news) != choir


def test_a_round_gives_way_to_changes_made_while_it_worked(desk, monkeypatch):
    ids = [desk.write(topic) for topic in [*TOPICS] * 5]
    desk.analyse()
    save, moved = refining.save, []

    def save_late(store, *arguments):
        filing.delete(store, ids[:4])
        moved.append(activities.move(store, [ids[-1]], None).activity)
        return save(store, *arguments)

    monkeypatch.setattr(refining, "save", save_late)
    desk.settle()
    assert desk.state().keys() == set(ids[4:])
    assert desk.activity(ids[-1]) == moved[0] != desk.activity(*ids[7:-1:4])


def test_a_round_that_dies_changes_nothing_and_is_done_again(desk, monkeypatch):
    ids = {topic: [desk.write(topic) for _ in range(5)] for topic in TOPICS}
    desk.analyse()
    before = desk.state()
    with monkeypatch.context() as patch:
        patch.setattr(activities.names, "keep_names", None)
        with pytest.raises(TypeError):
            desk.clusterer.refine(desk.store)
    assert desk.state() == before
    desk.clusterer = Clusterer()
    desk.settle()
    assert_one_activity_per_topic(desk, ids)


def test_deleted_items_leave_nothing_behind(desk):
    desk.fill()
    desk.write("roof")
    desk.analyse()
    filing.delete(desk.store, list(desk.state()))
    tables = "activities memberships descriptions unrefined activity_names name_sources"
    assert not any(desk.store.value(f"SELECT count(*) FROM {table}") for table in tables.split())
    assert not desk.clusterer.refine(desk.store)


def test_workers_and_commands_load_no_more_than_they_need():
    check = (
        "import sys, prebrief.store.activities; assert 'numpy' not in sys.modules;"
        "import prebrief.pipeline.clustering; assert 'scipy' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", check], check=True)


STEPS = st.tuples(
    st.sampled_from(["write"] * 4 + ["blank", "reply", "delete", "edit", "move", "merge", "undo"]),
    st.integers(0, 99),
    st.booleans(),
)


@settings(max_examples=40)
@given(st.lists(STEPS, min_size=8, max_size=30))
def test_the_tables_agree_after_any_history(tmp_path_factory, steps):
    with Store.open(tmp_path_factory.mktemp("history") / "store.db", bulk=True) as store:
        desk, corrections = Desk(store), []
        for step, number, refined in steps:
            take(desk, step, number, corrections)
            desk.settle() if refined else desk.analyse()
            state = desk.state()
            assert state.keys() == set(store.values("SELECT id FROM items"))
            assert all(activities.resolve(store, each) == each for each in state.values())
            counted = "SELECT activity, count(*), max(item) FROM memberships GROUP BY 1"
            assert set(store.db.execute(counted)) == set(
                store.db.execute("SELECT * FROM activities")
            )
            pins = "SELECT id, activity FROM activity_pins JOIN items ON key = item_key"
            assert dict(store.db.execute(pins)).items() <= state.items()


def take(desk, step, number, corrections):
    store, topic, state = desk.store, [*TOPICS][number % 4], desk.state()
    if step == "write" or not state:
        desk.write(topic)
        return
    item, latest = sorted(state)[number % len(state)], state[max(state)]
    match step:
        case "blank":
            desk.write(topic, " ", subject="", sender=None)
        case "reply":
            desk.write(topic, parents=(f"message {number % 8}",))
        case "delete":
            filing.delete(store, [item])
        case "edit":
            filing.reword(store, item, "会议记录 " + TOPICS[topic])
        case "move":
            corrections.append(activities.move(store, [item], latest if number % 2 else None))
        case "merge" if state[item] != latest:
            corrections.append(activities.merge(store, state[item], latest))
        case "undo" if corrections:
            activities.undo(store, corrections.pop())
