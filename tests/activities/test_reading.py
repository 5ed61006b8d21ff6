from datetime import timedelta

from prebrief.model import Origin, Party
from prebrief.store import activities, filing
from prebrief.store.times import date_of
from tests.filed import NOW


def test_a_lone_thread_is_named_by_its_subject(desk):
    short = desk.write("roof", subject="Re: Fwd: Scaffold hire")
    long = desk.write("ferry", subject="timetable " * 20)
    desk.settle()
    assert desk.name(desk.activity(short)) == "Scaffold hire"
    assert desk.name(desk.activity(long)) == "timetable timetable timetable timetable…"


def test_a_term_keeps_the_capitals_that_it_was_written_with(desk):
    item = desk.write("roof", "NDA to sign", subject="")
    desk.settle()
    assert desk.name(desk.activity(item)) == "NDA"


def test_no_name_comes_from_encrypted_text(desk):
    secret = [desk.write("roof", encrypted=True) for _ in range(5)]
    desk.write("ferry")
    desk.settle()
    activity = desk.activity(*secret)
    assert desk.name(activity) == f"Activity {activity}"


def test_a_concealing_store_counts_nothing_encrypted(desk):
    ids = desk.fill()
    hidden = desk.write("roof", encrypted=True, sender=Party("hidden@example.org"), days_ago=1)
    alone = desk.write("roof", "zeppelin", encrypted=True, subject="", sender=None)
    desk.settle()
    store, roof = desk.store, desk.activity(hidden, *ids["roof"])
    with store.concealing():
        (shown,) = activities.get(store, [roof, desk.activity(alone)])
        assert (shown.size, shown.last) == (8, date_of(ids["roof"][-1]))
        assert hidden not in activities.members(store, roof, before=NOW, limit=20)
        assert "hidden@example.org" not in [a.address for a in activities.people(store, roof, 9)]
        assert activities.weekly_counts(store, roof, NOW, 1) == [0]


def test_a_name_goes_with_the_items_that_it_came_from(desk):
    ids = desk.fill()
    fields = {"subject": "", "sender": Party("dreamer@example.org")}
    telling = [desk.write("roof", "Moonshot rocket launch", **fields) for _ in range(6)]
    desk.settle()
    roof = desk.activity(*telling)
    activities.move(desk.store, ids["roof"], roof)
    assert desk.name(roof) == "Moonshot"
    filing.reword(desk.store, telling[-1], "slate")
    filing.delete(desk.store, telling[:-1])
    assert desk.name(roof) == "Roof"
    assert not activities.named(desk.store, "moonshot")
    assert "Moonshot" not in desk.store.values("SELECT name FROM activity_names")


def test_members_people_and_weeks(desk):
    ids = desk.fill()
    lead = Party("lead@example.org")
    late = [desk.write("roof", sender=lead, days_ago=days) for days in (16, 9, 8, 2, 1)]
    desk.settle()
    store, roof = desk.store, desk.activity(*late, *ids["roof"])
    before = NOW - timedelta(days=5)
    assert activities.members(store, roof, before=before, limit=2) == [late[2], late[1]]
    assert activities.weekly_counts(store, roof, NOW, 4) == [0, 1, 2, 2]
    assert [each.address for each in activities.people(store, roof, 1)] == [lead.address]


def test_recent_is_busiest_first_without_mass_mail_or_the_future(desk):
    for days in (1, 2, 3):
        desk.write("choir", days_ago=days)
        desk.write("roof", days_ago=days + 30)
        desk.write("ferry", days_ago=days, origin=Origin.BULK)
        desk.write("orchard", days_ago=-days)
    desk.settle()
    assert [each.name for each in activities.recent(desk.store, NOW, 5)] == ["Choir", "Roof"]


def test_named_puts_an_exact_name_first(desk):
    ids = desk.fill()
    activities.rename(desk.store, desk.activity(*ids["ferry"]), "Über roof")
    assert [each.name for each in activities.named(desk.store, "ROOF")] == ["Roof", "Über roof"]
    assert [each.name for each in activities.named(desk.store, "über")] == ["Über roof"]
    assert activities.named(desk.store, " ") == []
