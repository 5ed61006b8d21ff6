from datetime import UTC, date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from prebrief.text.deadlines import find_deadline

TUESDAY = datetime(2026, 3, 10, 11, 0, tzinfo=UTC)


@pytest.mark.parametrize(
    ("clause", "due"),
    [
        ("Can you send it by Thursday?", "03-12"),
        ("Can you send it by\nThursday?", "03-12"),
        ("send it by mon", "03-16"),
        ("I need it EOD", "03-10"),
        ("Please sign by EOD Friday.", "03-13"),
        ("Please sign by close of business on Wednesday.", "03-11"),
        ("Please reply by 5 p.m. ET tomorrow.", "03-11"),
        ("Please reply by 3pm.", "03-10"),
        ("Please reply on Thursday by 3pm.", "03-12"),
        ("Please reply before the 14th.", "03-14"),
        ("Please reply before the 2nd", "04-02"),
        ("Read it before the board meeting on the 19th.", "03-19"),
        ("Return it no later than Friday, March 20.", "03-20"),
        ("Return it by 3 April 2026.", "04-03"),
        ("Return it by 2026-05-01.", "05-01"),
        ("Return it by 3/25.", "03-25"),
        ("Return it by 25/3/26.", "03-25"),
        ("Finish it by the end of the week.", "03-13"),
        ("Finish it by end of next week.", "03-20"),
        ("Finish it by the end of the month.", "03-31"),
        ("Finish it by end of April.", "04-30"),
        ("Finish it by next Monday.", "03-16"),
        ("Finish it by Friday next week.", "03-20"),
        ("I'll send it tomorrow.", "03-11"),
        ("I’ll call tomorrow", "03-11"),
        ("I'm going to fix it this afternoon.", "03-10"),
        ("I'll do it on Friday.", "03-13"),
        ("I was out on Monday but I'll do it Friday.", "03-13"),
        ("If it fails on Wednesday I'll replace it Thursday.", "03-12"),
        ("We will answer within five working days.", "03-17"),
        ("I'll have it in 2 weeks.", "03-24"),
        ("Don't forget to file it by Friday.", "03-13"),
        ("Send the notes from Monday by Thursday.", "03-12"),
    ],
)
def test_a_named_day_is_counted_from_the_message(clause, due):
    assert find_deadline(clause, TUESDAY) == date.fromisoformat(f"2026-{due}")


@pytest.mark.parametrize(
    "clause",
    [
        "Please send it soon.",
        "Please send it ASAP.",
        "I'll look next week.",
        "Finish it by next Friday.",
        "Finish it by Tuesday.",
        "Finish it by 4/5.",
        "Finish it by 9am.",
        "Finish it by 31 June.",
        "Finish it by Wednesday or Thursday.",
        "Send the notes from Monday.",
        "Send Friday's figures.",
        "Send the photos we took on Monday.",
        "Send the minutes of the meeting on Monday.",
        "Pay the invoice dated March 3.",
        "Move the review to Friday.",
        "Don't announce it before Friday.",
        "Hold the parcel until Friday.",
        "I'm away tomorrow, so please cover the desk.",
        "Meet me by the 3rd floor lifts.",
        "Plan the March 20 launch.",
        "Raise the limit by 5.",
        "Pay within 30 days of delivery.",
        "Add 1/4 of the budget.",
    ],
)
def test_no_day_is_guessed(clause):
    assert find_deadline(clause, TUESDAY) is None


def test_a_question_is_due_only_where_it_says_so():
    assert find_deadline("Did it snow on Friday?", TUESDAY, is_question=True) is None
    assert find_deadline("Tell me by Friday.", TUESDAY, is_question=True) == date(2026, 3, 13)


def test_a_date_rolls_into_the_new_year():
    written = datetime(2026, 12, 20, tzinfo=UTC)
    assert find_deadline("Send it by Jan 5.", written) == date(2027, 1, 5)


WORDS = "by before the next this end of week month 0 31 31st 2/30 0/0 feb fri 5pm in 99 days eod"


@given(st.lists(st.sampled_from(WORDS.split()), max_size=8), st.datetimes(timezones=st.just(UTC)))
def test_a_deadline_without_a_year_never_precedes_its_message(words, written):
    due = find_deadline(" ".join(words), written)
    assert due is None or due >= written.date()
