"""What closes an open item, and what only seems to."""

from datetime import UTC, timedelta

import pytest

from prebrief.briefing import look_ahead
from prebrief.model import Origin
from prebrief.store import analyses, filing, marks
from prebrief.store.marks import MarkKind, MuteKind
from prebrief.text.actions.encoder import Encoder, load_encoder
from prebrief.text.actions.exchange import Exchange, Party

TASK = "Can you send the seating plan?"
QUESTION = "How many chairs does the hall have?"
HOLDING = [
    "Thanks!",
    "Got it, thanks Annika.",
    "{Will look tomorrow.}",
    "Sorry, swamped this week.",
    "Not yet, I'm afraid.",
    "Still waiting on the caretaker.",
    "Good question. {Let me find out.}",
    "I've asked the caretaker and {will get back to you.}",
    "Can't today, maybe Friday.",
    "On it",
    "Noted.",
]


@pytest.fixture(params=["mail", "chat"])
def say(request, desk):
    """Says the next thing in one conversation."""
    said = []

    def say(sender, text):
        to = "me" if sender == "ann" else "ann"
        if request.param == "mail":
            said.append(desk.mail(sender, to, text, re=said[-1] if said else None))
        else:
            said.append(desk.chat(sender, to, text))

    return say


@pytest.mark.parametrize("ask", [TASK, QUESTION])
@pytest.mark.parametrize("reply", HOLDING)
def test_a_holding_reply_leaves_one_item_open(desk, say, ask, reply):
    say("ann", f"[{ask}]")
    say("me", reply)
    assert desk.open() == [f"me: {ask}"]


@pytest.mark.parametrize(
    ("ask", "reply"),
    [
        (TASK, "Attached."),
        (TASK, "Sorry for the wait, here you go."),
        (TASK, "done"),
        (TASK, "https://files.office.example/7"),
        (TASK, "I can't, Robert has the only copy."),
        (TASK, "The plan is on your desk."),
        (QUESTION, "140"),
        (QUESTION, "About ninety, counting the folding ones."),
        ("Are you happy with the menu?", "sure"),
        ("Could you confirm the date?", "Yes, the 12th."),
        ("Can you review my speech?", "Looks good to me."),
    ],
)
def test_an_answer_or_a_delivery_closes(desk, say, ask, reply):
    say("ann", f"[{ask}]")
    say("me", "{Will look tomorrow.}")
    desk.wait(days=2)
    assert desk.open() == [f"me: {ask}"]
    say("ann", "[Any news?]")
    say("me", reply)
    assert desk.open() == []


@pytest.mark.parametrize("reply", ["Sure", "Yes, no problem.", "👍"])
def test_taking_a_task_on_is_not_doing_it(desk, say, reply):
    say("ann", f"[{TASK}]")
    say("me", reply)
    assert desk.open() == [f"me: {TASK}"]


@pytest.mark.parametrize(
    ("words", "closes"),
    [
        ("Never mind.", True),
        ("Found it, sorry for the noise.", True),
        ("Robert sent me the plan.", True),
        ("We no longer need the seating plan.", True),
        ("Thanks for sending the plan.", True),
        ("Thanks in advance!", False),
        ("No need to rush.", False),
        ("I still haven't received the plan.", False),
    ],
)
def test_the_asker_can_let_it_go(desk, say, words, closes):
    say("ann", f"[{TASK}]")
    say("ann", words)
    assert bool(desk.open()) != closes


def test_a_reply_settles_only_what_it_speaks_to(desk, say):
    say("ann", f"[{QUESTION}] [{TASK}]")
    say("me", "There are 140 chairs.")
    assert desk.open() == [f"me: {TASK}"]


def test_a_promise_gives_the_request_its_deadline(desk):
    friday = desk.now.date() + timedelta(days=4)
    asked = desk.mail("ann", "me", f"[{TASK}]")
    desk.mail("me", "ann", "{I'll send the plan on Friday.}", re=asked, due=friday)
    assert [(each.item, each.due) for each in desk.open_items()] == [(asked, friday)]


def test_an_absence_notice_closes_nothing(desk):
    asked = desk.mail("me", "ann", f"[{QUESTION}]")
    desk.mail("ann", "me", "The hall is shut until May.", re=asked, origin=Origin.AUTOMATIC)
    assert desk.open() == [f"ann: {QUESTION}"]


def test_forwarding_a_request_does_not_answer_it(desk):
    asked = desk.mail("ann", "me", f"[{QUESTION}]")
    desk.mail("me", "bob", "Annika is counting chairs again.", re=asked)
    assert desk.open() == [f"me: {QUESTION}"]


def test_someone_else_may_answer(desk):
    asked = desk.mail("ann", "me", f"[{QUESTION}]", cc="bob")
    desk.mail("bob", "ann", "It has 140.", cc="me", re=asked)
    assert desk.open() == []


@pytest.mark.parametrize(
    ("text", "closes"),
    [
        ("seating plan is in the shared folder", True),
        ("just sent the plan over", True),
        ("the wedding is going to be outdoors", False),
        ("still working on the seating plan", False),
        ("[do you want the seating plan in colour?]", False),
    ],
)
def test_another_channel_must_name_the_thing(desk, text, closes):
    desk.mail("ann", "me", "[Can you send the seating plan for the wedding?]", "Wedding")
    desk.wait(days=1)
    desk.chat("me", "ann", text)
    assert any(each.mine for each in desk.open_items()) != closes


def test_telling_a_third_person_closes_nothing(desk):
    desk.mail("ann", "me", f"[{TASK}]")
    desk.chat("me", "bob", "seating plan is in the shared folder")
    assert desk.open() == [f"me: {TASK}"]


def test_a_reminder_in_chat_is_the_same_item_and_closes_with_it(desk):
    desk.mail("ann", "me", f"[{TASK}]")
    desk.wait(days=3)
    desk.chat("ann", "me", "[any news on the seating plan?]")
    assert desk.open() == [f"me: {TASK}"]
    desk.chat("me", "ann", "just sent it")
    assert desk.open() == []


def test_a_calendar_entry_closes_nothing(desk):
    desk.mail("ann", "me", f"[{TASK}]")
    desk.meeting("Seating plan is ready", "ann", "ORGANIZER:mailto:me@office.example")
    desk.wait(days=1)
    assert desk.open() == [f"me: {TASK}"]


def test_a_request_for_another_thing_of_the_same_sort_is_its_own_item(desk):
    desk.mail("ann", "me", f"[{TASK}]", "Wedding")
    desk.chat("ann", "me", "[can you send the fire escape plan for the wedding?]")
    assert len(desk.open()) == 2


def test_later_chatter_answers_nothing(desk):
    desk.chat("ann", "me", f"[{QUESTION}]")
    desk.wait(days=3)
    desk.chat("me", "ann", "the boiler has broken down")
    assert desk.open() == [f"me: {QUESTION}"]


def test_an_item_goes_quiet_30_days_after_its_last_mention_or_deadline(desk):
    desk.mail("ann", "me", "[Can you oil the gate?]")
    desk.mail("ann", "me", "[Can you trim the hedge?]", due=desk.now.date() + timedelta(days=20))
    asked = desk.mail("ann", "me", f"[{TASK}]")
    desk.wait(days=25)
    desk.mail("me", "ann", "Not yet, sorry.", re=asked)
    desk.wait(days=10)
    assert sorted(desk.open()) == [f"me: {TASK}", "me: Can you trim the hedge?"]
    desk.wait(days=30)
    assert desk.open() == []
    assert len(desk.open(everything=True)) == 3


def test_a_question_of_the_moment_passes(desk):
    desk.chat("ann", "me", "[are you around?]")
    assert desk.open()
    desk.wait(days=3)
    assert desk.open() == []


@pytest.mark.parametrize("kind", [MarkKind.DONE, MarkKind.NOT_A_REQUEST])
def test_a_mark_closes_the_item_with_its_promise(desk, say, kind):
    say("ann", f"[{TASK}]")
    say("me", "{I'll send the plan tonight.}")
    marks.add(desk.store, kind, desk.open_items()[0].ref, desk.now)
    assert desk.open(everything=True) == []


def test_a_reminder_after_done_opens_it_again(desk, say):
    say("ann", f"[{TASK}]")
    marks.add(desk.store, MarkKind.DONE, desk.open_items()[0].ref, desk.now)
    desk.wait(days=1)
    say("ann", "[Any news on the plan?]")
    assert desk.open() == ["me: Any news on the plan?"]


@pytest.mark.parametrize("days", [2, 50])
def test_a_snoozed_item_comes_back_however_long_it_slept(desk, days):
    desk.mail("ann", "me", f"[{TASK}]")
    until = desk.now + timedelta(days=days)
    marks.add(desk.store, MarkKind.SNOOZED, desk.open_items()[0].ref, desk.now, until)
    assert desk.open() == []
    desk.wait(days=days, minutes=1)
    assert desk.open() == [f"me: {TASK}"]


@pytest.mark.parametrize(
    ("kind", "target"), [(MuteKind.SENDER, "ann@office.example"), (MuteKind.ROOM, "#hall")]
)
def test_what_is_muted_asks_for_nothing(desk, kind, target):
    desk.chat("ann", "#hall", f"[Robin: {TASK}]")
    assert desk.open()
    marks.mute(desk.store, kind, target)
    assert desk.open() == []


def test_skimmed_mail_is_read_again_before_it_is_shown(desk):
    real = desk.mail("ann", "me", f"[{TASK}]")
    false = desk.mail("bob", "me", "[The caretaker retired in June.]")
    analyses.save_actions(
        desk.store, analyses.actions_of(desk.store, [real, false]), thorough=False
    )
    assert desk.open() == [f"me: {TASK}"]
    assert analyses.thoroughly_read(desk.store, [real.id, false.id]) == {real.id, false.id}


def test_a_request_that_the_skim_missed_is_found(desk):
    missed = desk.mail("ann", "me", TASK)
    analyses.save_actions(desk.store, {missed.id: []}, thorough=False)
    assert desk.open() == [f"me: {TASK}"]


def test_a_judgement_is_made_once_and_goes_with_its_message(desk, say, monkeypatch):
    say("ann", f"[{TASK}]")
    say("me", "{I'll draw it up tonight.}")
    look_ahead(desk.store, desk.now, UTC, arrivals=2)
    monkeypatch.delattr(Encoder, "judge")
    assert desk.open() == [f"me: {TASK}"]
    [judged] = desk.store.values("SELECT DISTINCT item FROM judgements")
    with desk.store.transaction():
        filing.delete(desk.store, [judged])
    assert not desk.store.values("SELECT item FROM judgements")


@pytest.mark.parametrize("reply", ["?", "\ud83d", "🙂" * 900, "so " * 5000, "[SEP] [CLS] [PAD]"])
def test_any_text_can_be_judged(reply):
    exchange = Exchange(reply, reply, False, reply, Party.DEBTOR, is_reply=True)
    assert sum(load_encoder().judge(exchange)) == pytest.approx(1)


@pytest.mark.parametrize(
    "signature",
    [
        "Robin Hale\nWarden, North Hall",
        "robin / north hall",
        "Dr R. Hale | Warden",
        "Rob Hale, Warden",
    ],
)
def test_a_signature_is_no_answer(desk, signature):
    asked = desk.mail("ann", "me", f"[{QUESTION}]")
    desk.mail("me", "ann", f"Thanks!\n\n{signature}", re=asked)
    assert desk.open() == [f"me: {QUESTION}"]


def test_a_signature_asks_for_nothing_but_a_postscript_does(desk):
    desk.mail("ann", "me", "All is well.\n\nAnnika Berg\n[Please ring before you pay us.]")
    desk.mail("bob", "me", f"All is well.\n\nRobert\n\nPS [{TASK}]")
    assert desk.open() == [f"me: {TASK}"]


def test_a_command_that_answers_a_question_is_no_request(desk, say):
    say("ann", "[Which door should the band use?]")
    say("me", "The side door is nearest. [Park by the bins.]")
    assert desk.open() == []


def test_fine_takes_a_task_on_but_settles_a_review(desk):
    for request in (TASK, "Can you review my speech?"):
        desk.mail("me", "ann", "Fine by me.", re=desk.mail("ann", "me", f"[{request}]"))
    assert desk.open() == [f"me: {TASK}"]
