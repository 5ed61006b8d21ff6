"""Whose a request is."""

import pytest

from prebrief.model import Origin

ASK = "[Can you send the rota?]"


@pytest.mark.parametrize(
    ("to", "cc", "text", "mine"),
    [
        ("me", "", ASK, True),
        ("me bob", "", ASK, True),
        ("bob", "me", ASK, False),
        ("bob", "me", "[Robin, can you send the rota?]", True),
        ("bob me", "", "[Bob, can you send the rota?]", False),
        ("bob me", "", "[Can you send the rota, Robert?]", False),
        ("bob me", "", f"Hi Bob,\n\nThe hall is booked.\n\n{ASK}", False),
        ("bob me", "", f"Hi Bob and Robin,\n\n{ASK}", True),
        ("bob me", "", f"Bob, the hall is booked.\n\nRobin, one thing. {ASK}", True),
        ("me " + " ".join(f"staff{n}" for n in range(12)), "", ASK, False),
    ],
)
def test_a_mail_asks_those_it_is_addressed_to(desk, to, cc, text, mine):
    desk.mail("ann", to, text, cc=cc)
    assert [each.mine for each in desk.open_items()] == [True] * mine


@pytest.mark.parametrize(
    ("text", "mine"),
    [
        (ASK, False),
        ("[robin: can you send the rota?]", True),
        ("[robin can you send the rota]", True),
        ("[can you send the rota @robin?]", True),
        ("[bob, can you send Robin the rota?]", False),
        ("[did robin send the rota?]", False),
    ],
)
def test_a_room_asks_only_by_name(desk, text, mine):
    desk.chat("bob", "#hall", "morning")
    desk.chat("ann", "#hall", text)
    assert len(desk.open()) == mine


def test_a_reply_in_a_room_asks_the_one_it_answers(desk):
    mine = desk.chat("me", "#hall", "the rota is finished")
    theirs = desk.chat("bob", "#hall", "the menu is finished")
    desk.chat("ann", "#hall", "[can you print it?]", re=mine)
    desk.chat("ann", "#hall", "[can you laminate it?]", re=theirs)
    assert desk.open() == ["me: can you print it?"]


def test_a_reply_to_all_speaks_to_the_one_it_answers(desk):
    first = desk.mail("bob", "ann me", "The rota is finished.")
    desk.mail("ann", "bob me", "[Can you print it?]", re=first)
    assert desk.open() == []


def test_promises_count_on_both_sides(desk):
    desk.mail("me", "ann", "{I'll draft the menu.}")
    desk.mail("bob", "me", "{I'll send the keys.}")
    desk.mail("bob", "ann", "{I'll send the linen.}", cc="me")
    assert desk.open() == ["me: I'll draft the menu.", "bob: I'll send the keys."]


@pytest.mark.parametrize(
    "text",
    [
        "{I'll be in Leeds that week.}",
        "{We will use the smaller hall.}",
        "[Please see the attached menu.]",
        "[Please don't park by the gate.]",
    ],
)
def test_what_leaves_nothing_to_hand_over_is_not_owed(desk, text):
    desk.mail("ann", "me", text)
    assert desk.open() == []


@pytest.mark.parametrize(
    "text", ["Please find out the price.", "Please have a look.", "Please see to the gate."]
)
def test_the_same_verbs_can_ask_for_something(desk, text):
    desk.mail("ann", "me", f"[{text}]")
    assert desk.open() == [f"me: {text}"]


@pytest.mark.parametrize("origin", [Origin.BULK, Origin.AUTOMATIC])
def test_machines_ask_for_nothing(desk, origin):
    desk.mail("ann", "me", ASK, origin=origin)
    assert desk.open() == []


def test_one_persons_items(desk):
    desk.mail("ann", "me", ASK)
    asked = desk.mail("me", "bob", "[Can you oil the gate?]")
    assert desk.open(person=asked.to[0].person) == ["bob: Can you oil the gate?"]
