import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from prebrief.text.actions.clauses import LONGEST_CLAUSE, clauses
from prebrief.text.sentences import sentences

PIECES = [
    *" \n\t\r.?!,:;-…。\u00a0\u2028",
    "\n- ",
    "1. ",
    "Dr",
    "and",
    "I'll",
    "can you",
    "é",
    "x" * 150,
]
TEXTS = st.lists(st.sampled_from(PIECES)).map("".join) | st.text()


def cut(text):
    return [text[start:end] for start, end in sentences(text)]


@pytest.mark.parametrize(
    ("joint", "parts"),
    [
        (" ", ["It failed.", "Why?", "Nobody knows!"]),
        (" ", ["Ask Dr. Lee, e.g. about the U.S. launch.", "She has v2.1 on example.org."]),
        (" ", ["We meet at 3 p.m. on Jan. 5 at Acme Inc. in Leeds.", "Bring the keys."]),
        (" ", ["We close at 5 p.m.", "Please be early."]),
        (" ", ['He asked "why?" and left.', "well... maybe not"]),
        ("", ["请确认。", "谢谢！"]),
        ("\n", ["Hi Tom,", "can you check the totals", "Thanks", "Ana"]),
        ("\r\n", ["deploy is done", "who takes the next one"]),
        ("\n\n", ["no stop here", "nor here"]),
    ],
)
def test_sentences_end_where_a_reader_would_end_them(joint, parts):
    assert cut(joint.join(parts)) == parts


@pytest.mark.parametrize("width", range(64, 81, 2))
def test_wrapping_does_not_change_the_sentences(width):
    parts = [
        "Could you send the revised drawings for the Harbor site to Priya Nair and Tom Becker"
        " before the review on Thursday, and copy me in?",
        "I will be in Leeds until then, so the quickest way to reach me is through the front desk.",
    ]
    assert [" ".join(s.split()) for s in cut(textwrap.fill(" ".join(parts), width))] == parts


def test_list_items_lose_their_bullets():
    assert cut("To do:\n- one\n  * two\n3. three\n(a) four") == [
        "To do:",
        "one",
        "two",
        "three",
        "four",
    ]


@pytest.mark.parametrize("split", [sentences, clauses])
@given(TEXTS)
def test_spans_are_ordered_trimmed_and_never_empty(split, text):
    position = 0
    for start, end, *_ in split(text):
        assert position <= start < end <= len(text)
        assert text[start:end] == text[start:end].strip()
        position = end


@given(st.lists(st.sampled_from(["word", "Name", " ", "\n", ". ", "? "])).map("".join))
def test_no_word_is_lost(text):
    assert "".join("".join(cut(text)).split()) == "".join(text.split())


@pytest.mark.parametrize(
    "text", ["x" * 100_000, "word " * 20_000, "a" + " " * 100_000 + "b"], ids=len
)
def test_an_endless_line_is_cut_into_quotable_clauses(text):
    assert max(end - start for start, end, _ in clauses(text)) <= LONGEST_CLAUSE
