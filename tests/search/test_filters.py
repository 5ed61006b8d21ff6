import pytest

from prebrief.errors import UsageError
from prebrief.model import Kind, Party
from prebrief.search.plan import INDEXED_ADDRESSES
from prebrief.store import Store, activities, people
from tests.filed import file
from tests.search.conftest import found

ME = Party("alex@home.example", "Alex Rivera")
ANN = Party("ann@harbor.example", "Ann Müller")
JOANN = Party("joann@harbor.example", "Kjær, Søren Joann")
OTHER_ANN = Party("aw@mill.example", "Ann Wu")
WANG = Party("@wang:chat.example", "王伟")


@pytest.fixture(scope="module")
def filled(tmp_path_factory):
    """Now is Thursday 11 March 2027."""
    with Store.open(tmp_path_factory.mktemp("filters") / "store.db") as store:
        people.remember_owner(store, [ME.address])
        file(store, "plan a", name="a", days_ago=0, sender=ANN, to=(ME,), subject="Lease")
        file(store, "plan lease", name="b", days_ago=1, sender=ME, to=(JOANN,), cc=(ANN,))
        file(store, "plan", name="c", days_ago=7, sender=OTHER_ANN, attachments=("x.pdf",))
        room = "#ops:chat.example"
        file(
            store,
            "plan https://x.example",
            name="d",
            days_ago=30,
            sender=WANG,
            kind=Kind.CHAT,
            room=room,
        )
        file(
            store,
            "plan",
            name="e",
            days_ago=31,
            sender=ME,
            kind=Kind.CHAT,
            room="devops@muc.example",
        )
        file(store, "plan", name="f", days_ago=400, sender=None, kind=Kind.DOCUMENT)
        yield store


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("from:ann", "ac"),
        ("FROM: Ann", "ac"),
        ("from:muller", "a"),
        ("from:mül", "a"),
        ('from:"Wu, Ann"', "c"),
        ("from:ann wu", "c"),
        ("with:Ann Müller", "ab"),
        ("to:soren", "b"),
        ("to:ann", "b"),
        ("from:me", "be"),
        ("to:me", "a"),
        ("from:王伟", "d"),
        ("from:@wang:chat.example", "d"),
        ("from:<ANN@harbor.example>,", "a"),
        ("with:ann@", "ab"),
        ("from:harbor.example", "a"),
        ("with:@harbor.example", "ab"),
        ("(from:wu OR from:me)", "bce"),
        ("from:me to:ann", "b"),
        ("-from:ann", "bdef"),
        ("-from:nobody", "abcdef"),
        ("joann@harbor.example", "b"),
        ("subject:lease", "a"),
        ("-subject:lease", "bcdef"),
        ("in:mail", "abc"),
        ("in:Documents", "f"),
        ("-in:chat", "abcf"),
        ("in:#ops", "d"),
        ("in:devop", "e"),
        ("has:attachment", "c"),
        ("has:link", "d"),
        ("today", "a"),
        ("yesterday", "b"),
        ("last week", "c"),
        ("from last week?", "c"),
        ("last month", "de"),
        ("1 year ago", "f"),
        ("on:2027-03-04", "c"),
        ("on:today OR on:last week", "ac"),
        ("after:yesterday", "ab"),
        ("before:yesterday", "cdef"),
        ("after:2027-02 before:this week", "cde"),
        ("after:4 March", "abc"),
        ("before:Feb 9, 2027", "ef"),
        ("on:february", "de"),
        ("-on:last week", "abdef"),
        ("-after:yesterday", "cdef"),
        ("-before:yesterday", "ab"),
        ("after:today before:yesterday", ""),
    ],
)
def test_a_filter_works_with_words_and_alone(filled, query, names):
    assert "".join(sorted(found(filled, f"plan {query}"))) == names
    assert "".join(found(filled, query)) == names


@pytest.mark.parametrize(
    ("query", "advice"),
    [
        ("from:zed", "part of a name"),
        ("from:nn@harbor.example", "part of a name"),
        ("has:wings", "has:attachment"),
        ("in:attic", "room's name"),
        ("is:blue", "open"),
        ("after:whenever", "Try friday"),
        ("activity:knitting", "Say activities"),
    ],
)
def test_a_filter_that_names_nothing_says_what_to_try(filled, query, advice):
    with pytest.raises(UsageError, match=advice):
        found(filled, f"plan {query}")


@pytest.mark.parametrize("text", ["Payment due on: receipt", "Last week tonight", "today's menu"])
def test_prose_that_looks_like_a_filter_is_found(store, text):
    file(store, text, days_ago=100)
    assert found(store, text) == [text]


def test_a_whole_company_is_searched_however_large(store):
    staff = [Party(f"p{number}@big.example") for number in range(INDEXED_ADDRESSES + 20)]
    for person in staff:
        file(store, "plan", name="theirs", sender=person, to=(ME,))
    file(store, "plan", name="mine", sender=ME, cc=(staff[-1],))
    assert found(store, "plan from:big.example", 500) == ["theirs"] * len(staff)
    assert found(store, "-from:big.example") == found(store, "to:big.example") == ["mine"]
    assert len(found(store, "with:big.example", 500)) == len(staff) + 1


def test_what_is_open_can_be_searched(chat):
    assert "«seat»" in chat.say("find seat is:Open")
    assert "Nothing matches" in chat.say("find procurement approved is:open")
    assert "«Procurement»" in chat.say("find procurement approved -is:open")


def test_an_activity_can_be_searched(store):
    with store.transaction():
        for activity, title in enumerate(["Harbor renewal", "Migration"], 1):
            item_id = file(store, "plan", name=title)
            store.db.execute("INSERT INTO memberships VALUES (?, ?)", (item_id, activity))
            activities.rename(store, activity, title)
    assert found(store, "plan activity:harbor") == ["Harbor renewal"]
    assert found(store, 'plan -activity:"harbor renewal"') == ["Migration"]
    assert len(found(store, "activity:harbor OR activity:migration")) == 2
    assert found(store, "activity:harbor activity:migration") == []
