import pytest
from hypothesis import given
from hypothesis import strategies as st

from prebrief.api import Origin, Party, UsageError
from prebrief_plugins.matrix.events import MESSAGE, RoomEvent, Seal
from prebrief_plugins.matrix.messages import as_item, latest_edit
from prebrief_plugins.matrix.rooms import Room
from prebrief_plugins.sources.matrix.recovery import parse_recovery_key

ADA, TOM, EVE = "@ada:example.org", "@Tom:example.org", "@eve:example.org"
SEAL = Seal("ed25519", "curve25519", "session 0")


def room(*present, gone=()):
    return Room("!room", "Harbor", {user: user[1:4] for user in present + gone}, set(present))


def event(content, *, sender=TOM, name="$one", time=0, seal=None):
    source = {"event_id": name, "sender": sender, "origin_server_ts": time}
    return RoomEvent("!room", source, MESSAGE, {"msgtype": "m.text", **content}, seal)


def edit(text, **options):
    relation = {"rel_type": "m.replace", "event_id": "$one"}
    new = {"msgtype": "m.text", "body": text}
    return event({"m.new_content": new, "m.relates_to": relation}, **options)


def read(content, where=None):
    return as_item(event(content), None, where or room(ADA, TOM))


def test_only_a_room_of_two_has_an_addressee():
    assert read({"body": "Hi"}).sender == Party("@tom:example.org", "Tom")
    assert read({"body": "Hi"}).to == (Party(ADA, "ada"),)
    assert read({"body": "Hi"}, room(ADA, gone=(TOM,))).to == (Party(ADA, "ada"),)
    assert read({"body": "Hi"}, room(ADA, TOM, EVE)).to == ()


@pytest.mark.parametrize(
    ("relation", "parents"),
    [
        ({}, ("$last",)),
        ({"rel_type": "m.thread", "event_id": "$root"}, ("$root", "$last")),
        ({"rel_type": "m.thread", "event_id": "$root", "is_falling_back": True}, ("$root",)),
    ],
)
def test_replies_and_threads(relation, parents):
    relation = {"m.in_reply_to": {"event_id": "$last"}, **relation}
    item = read({"body": f"> <{ADA}> Can you?\n> Today?\n\nYes.", "m.relates_to": relation})
    assert (item.parents, item.text) == (parents, "Yes.")


def test_a_quotation_that_the_writer_typed_is_kept():
    relation = {"m.in_reply_to": {"event_id": "$last"}}
    assert read({"body": "> 40 seats", "m.relates_to": relation}).text == "> 40 seats"


def test_notices_and_files():
    assert read({"msgtype": "m.notice", "body": "Build failed"}).origin is Origin.AUTOMATIC
    bare = read({"msgtype": "m.file", "body": "plan.pdf"})
    assert (bare.text, bare.attachments) == ("", ("plan.pdf",))
    captioned = read({"msgtype": "m.image", "body": "See this", "filename": "a.png"})
    assert (captioned.text, captioned.attachments) == ("See this", ("a.png",))


def test_the_newest_valid_edit_wins():
    original = event({"body": "first"}, seal=SEAL)
    edits = [
        edit("third", time=2, seal=SEAL),
        edit("second", time=1, seal=SEAL),
        edit("by another", time=3, seal=SEAL, sender=EVE),
        edit("in the clear", time=4),
    ]
    assert as_item(original, latest_edit(original, edits), room(ADA, TOM)).text == "third"


def test_encrypted_text_never_gets_into_an_unencrypted_item():
    assert latest_edit(event({"body": "first"}), [edit("secret", seal=SEAL)]) is None


FIELDS = "msgtype body filename m.relates_to m.in_reply_to m.new_content rel_type event_id"
objects = st.deferred(lambda: st.dictionaries(st.sampled_from(FIELDS.split()), values, max_size=4))
values = st.sampled_from([None, 7, [], "", "m.file", "m.thread", "m.replace", "\ud800"]) | objects


@given(objects, objects, values | st.integers())
def test_any_content_gives_a_storable_item(content, edit_content, time):
    original = event(content, time=time)
    item = as_item(original, latest_edit(original, [event(edit_content)]), room(ADA, TOM))
    assert "".join([item.link, item.text, *item.parents, *item.attachments]).encode()


KEY = "EsT1 LNUX MDms ANAX agQj fcXe gRsN 8C1U qeaX HfkR 6Pg6 6R8S"


def test_a_recovery_key_is_read_however_it_is_spaced():
    assert len(parse_recovery_key(KEY)) == 32
    assert parse_recovery_key(f" {KEY.replace(' ', '')}\n") == parse_recovery_key(KEY)


@pytest.mark.parametrize("typed", [KEY[:-1], KEY.replace("8C1U", "8C1V"), "z" * 48, "password"])
def test_a_mistyped_recovery_key_is_refused(typed):
    with pytest.raises(UsageError, match="not a recovery key"):
        parse_recovery_key(typed)
