import json
from dataclasses import asdict

import pytest

from prebrief.errors import UsageError
from prebrief.store import activities, analyses, marks
from prebrief.store.activities import Correction, placing
from prebrief.store.marks import MuteKind


def test_a_merge_lasts_and_takes_new_mail_on_both_topics(desk):
    ids = desk.fill()
    roof, choir = desk.activity(*ids["roof"]), desk.activity(*ids["choir"])
    activities.merge(desk.store, roof, choir)
    more = desk.fill(2)
    assert desk.activity(*ids["roof"], *more["roof"], *ids["choir"], *more["choir"]) == choir
    assert [each.id for each in activities.get(desk.store, [roof, choir])] == [choir]


def test_an_item_moved_out_stays_apart_from_its_like(desk):
    ids = desk.fill()
    *others, moved = ids["roof"]
    roof = desk.activity(*others)
    apart = activities.move(desk.store, [moved], None).activity
    desk.fill(4)
    assert (desk.activity(moved), desk.activity(*others)) == (apart, roof)


def test_later_replies_follow_a_moved_item_and_earlier_mail_does_not(desk):
    ids = desk.fill()
    reply = desk.write("roof", name="reply", parents=("message 0",))
    desk.settle()
    ferry = desk.activity(*ids["ferry"])
    activities.move(desk.store, [reply], ferry)
    later = desk.write("roof", parents=("reply",))
    desk.settle()
    assert desk.activity(reply, later) == ferry != desk.activity(*ids["roof"])


def test_a_muted_activity_swallows_no_other(desk):
    ids = desk.fill()
    (muted,) = placing.new_ids(desk.store, 1)
    placing.place(desk.store, dict.fromkeys(ids["roof"][:2], muted))
    marks.mute(desk.store, MuteKind.ACTIVITY, str(muted))
    desk.fill(2)
    assert desk.activity(*ids["roof"][:2]) == muted != desk.activity(*ids["roof"][2:])


def test_corrections_outlive_all_derived_data(desk):
    ids = desk.fill()
    roof = desk.activity(*ids["roof"])
    activities.rename(desk.store, roof, "  St Anne's\nroof ")
    activities.move(desk.store, ids["choir"][:1], roof)
    everything = list(desk.state())
    analyses.discard(desk.store, everything)
    desk.store.db.execute("DELETE FROM memberships")
    analyses.enqueue(desk.store, everything)
    desk.settle()
    assert desk.activity(*ids["roof"], ids["choir"][0]) == roof
    assert desk.name(roof) == "St Anne's roof"


def test_undo_restores_each_step_from_json(desk):
    ids, store = desk.fill(), desk.store
    roof, choir = desk.activity(*ids["roof"]), desk.activity(*ids["choir"])

    def view():
        pins = store.db.execute("SELECT * FROM activity_pins").fetchall()
        return desk.state(), activities.get(store, [roof, choir]), pins

    history = [
        (view(), json.dumps(asdict(correct())))
        for correct in (
            lambda: activities.rename(store, roof, "Repairs"),
            lambda: activities.move(store, ids["ferry"], roof),
            lambda: activities.merge(store, roof, choir),
            lambda: activities.move(store, ids["roof"][:1], None),
        )
    ]
    assert desk.name(choir) == "Repairs"
    for before, saved in reversed(history):
        activities.undo(store, Correction(**json.loads(saved)))
        assert view() == before


def test_impossible_corrections_are_refused(desk):
    roof = desk.activity(*desk.fill()["roof"])
    with pytest.raises(UsageError, match="already"):
        activities.merge(desk.store, roof, roof)
    with pytest.raises(UsageError, match="no longer"):
        activities.merge(desk.store, roof, 9999)
    for title in (" ", "x" * 81):
        with pytest.raises(UsageError, match="1 to 80"):
            activities.rename(desk.store, roof, title)
