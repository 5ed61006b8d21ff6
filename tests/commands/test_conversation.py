import re
from datetime import timedelta

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from prebrief import registry
from prebrief.conversation.dispatch import MESSAGE_CHARACTERS
from prebrief.replies import printable

NAMES = registry.names(registry.Group.COMMANDS)


def number_of(words, reply):
    return re.search(rf"^(\d+)\. .*{words}", reply, re.MULTILINE)[1]


@pytest.mark.parametrize("text", ["/find seat", "!find seat", "FIND seat", " Find: seat", "seat"])
def test_every_way_to_say_it(chat, text):
    assert chat.say(text) == chat.say("find seat")


def test_a_near_miss_gets_a_suggestion(chat):
    assert chat.say("tdoay") == "Did you mean the command: today"


def test_words_after_a_command_that_takes_none_are_a_search(chat):
    assert "Nothing matches" in chat.say("week in review")


def test_a_later_list_never_moves_a_number(chat):
    number = number_of("revised pricing", chat.say("prep"))
    for text in ("find offsite", "todo", "activities", "week", "find in:mail", "more"):
        chat.say(text)
    chat.now += timedelta(days=10)
    chat.say("find migration")
    assert "revised pricing" in chat.say(f"done {number}")


def test_numbers_are_reused_only_when_far_out_of_sight(chat):
    chat.say("today")
    chat.now += timedelta(days=4)
    assert not chat.say("find offsite").startswith("1. ")
    for _ in range(9):
        chat.say("find in:mail")
    assert chat.say("find runbook").startswith("1. ")


@pytest.mark.parametrize("verb", ["done", "wrong", "snooze"])
def test_a_mark_takes_an_item_off_and_undo_puts_it_back(chat, verb):
    chat.say(f"{verb} {number_of('revised pricing', chat.say('todo'))}")
    assert "revised pricing" not in chat.say("todo")
    chat.say("undo")
    assert "revised pricing" in chat.say("todo")


@pytest.mark.parametrize(
    ("when", "hours"), [("", 11), ("friday", 11), ("2 days", 35), ("until 16:00", 3), ("3h", 3)]
)
def test_a_snoozed_item_comes_back(chat, when, hours):
    chat.say(f"snooze {number_of('revised pricing', chat.say('todo'))} {when}")
    chat.now += timedelta(hours=hours - 1)
    assert "revised pricing" not in chat.say("todo")
    chat.now += timedelta(hours=1)
    assert "revised pricing" in chat.say("todo")


def test_one_bad_number_changes_nothing(chat):
    before = chat.say("todo")
    assert "Nothing has the number 77" in chat.say("done 1 77")
    assert chat.say("todo") == before


def test_a_note_comes_back_before_the_next_meeting(chat):
    chat.now += timedelta(minutes=30)
    assert "Harbor renewal" in chat.say("note Priya wants a pilot in Rotterdam")
    assert "pilot" in chat.say("find pilot is:note")
    chat.say("undo")
    assert "Nothing matches" in chat.say("find pilot")
    chat.now += timedelta(hours=20, minutes=30)
    assert "stand-up" in chat.say("note Freeze the schema on Monday")
    chat.now += timedelta(hours=1)
    assert "Freeze the schema on Monday" in chat.say("prep stand-up")


def test_a_correction_to_activities_can_be_undone(chat):
    before = chat.say("activities")
    for text in ("rename 1 Big deal", "merge 2 into 1"):
        chat.say(text)
    assert "Big deal" in chat.say("activities")
    for _ in range(2):
        chat.say("undo")
    assert chat.say("activities") == before


def test_more_pages_through_a_list_once(chat):
    pages = [chat.say("find in:mail"), chat.say("more")]
    numbers = re.findall(r"^(\d+)\. ", "\n".join(pages), re.MULTILINE)
    assert len(numbers) == len(set(numbers)) > 7
    assert "no more" in chat.say("more")


def test_a_message_past_the_limit_is_refused(chat):
    assert "Make it shorter" in chat.say("find " + "word " * MESSAGE_CHARACTERS)


@settings(max_examples=250, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from([name for name in NAMES if name != "sparql"]),
    st.lists(
        st.sampled_from(["1", "2-4", "0", "to", "new", "all", "tom", "until", "9" * 30, "²", "-"])
        | st.sampled_from(["room", "next week", "25:61", "3 days", "٣", "1,2", "#1", '"', "9999"])
        | st.text(max_size=6),
        max_size=4,
    ),
)
def test_any_words_get_a_printable_answer(chat, name, words):
    reply = chat.say(" ".join([name, *words]))
    assert reply
    assert reply == printable(reply)
