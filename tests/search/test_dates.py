from contextlib import suppress
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from prebrief.dates import period, plain_period
from prebrief.errors import UsageError

BERLIN = ZoneInfo("Europe/Berlin")
THURSDAY = datetime(2027, 3, 11, 13, 48, tzinfo=BERLIN)


def read(typed, *, ahead, now=THURSDAY):
    start, end = period(typed, now, ahead=ahead)
    return f"{start:%Y-%m-%d %H:%M}" if start == end else f"{start:%Y-%m-%d} +{(end - start).days}"


@pytest.mark.parametrize(
    ("typed", "past", "coming"),
    [
        ("Today", "2027-03-11 +1", None),
        ("tomorrow", "2027-03-12 +1", None),
        ("friday", "2027-03-05 +1", "2027-03-12 +1"),
        ("on thu", "2027-03-04 +1", "2027-03-18 +1"),
        ("this thursday", "2027-03-11 +1", None),
        ("this friday", "2027-03-12 +1", None),
        ("this monday", "2027-03-08 +1", "2027-03-15 +1"),
        ("last monday", "2027-03-08 +1", None),
        ("next monday", "2027-03-15 +1", None),
        ("last  week", "2027-03-01 +7", None),
        ("2 weeks ago", "2027-02-22 +7", None),
        ("next month", "2027-04-01 +30", None),
        ("3 months ago", "2026-12-01 +31", None),
        ("last year", "2026-01-01 +365", None),
        ("3 days", "2027-03-08 +1", "2027-03-14 +1"),
        ("3 days ago", "2027-03-08 +1", None),
        ("a week", "2027-03-04 +1", "2027-03-18 +1"),
        ("2h", "2027-03-11 11:48", "2027-03-11 15:48"),
        ("30 minutes", "2027-03-11 13:18", "2027-03-11 14:18"),
        ("2027-02", "2027-02-01 +28", None),
        ("2027/2/3", "2027-02-03 +1", None),
        ("2027-02-03T09:30", "2027-02-03 09:30", None),
        ("14:00", "2027-03-11 14:00", None),
        ("tomorrow at 12am", "2027-03-12 00:00", None),
        ("5 April 2:30pm", "2026-04-05 14:30", "2027-04-05 14:30"),
        ("january", "2027-01-01 +31", "2028-01-01 +31"),
        ("3.4.2027", "2027-04-03 +1", None),
        ("25/3/2027", "2027-03-25 +1", None),
    ],
)
def test_what_people_type(typed, past, coming):
    assert (read(typed, ahead=False), read(typed, ahead=True)) == (past, coming or past)


def test_hours_are_counted_across_a_change_of_the_clocks():
    night = datetime(2027, 3, 28, 1, 30, tzinfo=BERLIN)
    assert read("2 hours", ahead=True, now=night) == "2027-03-28 04:30"


@pytest.mark.parametrize(
    "typed",
    ["", "soon", "3", "30m", "2027-13-01", "2027-02-30", "25:00", "13pm", "0001", "9" * 999, "3/4"],
)
def test_what_is_unclear_is_refused(typed):
    with pytest.raises(UsageError, match="Try friday"):
        period(typed, THURSDAY, ahead=True)


@pytest.mark.parametrize("typed", ["march", "may", "budget", "monday review", "and", "ad", "4821"])
def test_words_are_not_plain_dates(typed):
    assert plain_period(typed, THURSDAY, ahead=True) is None


PIECES = ["next", "ago", "in", "at", "may", "fri", "week", "years", "pm", ":", "-", "/", ".", " "]


@given(st.lists(st.sampled_from(PIECES) | st.integers(0, 99999).map(str) | st.text(max_size=3)))
def test_any_text_is_a_period_or_is_refused(pieces):
    with suppress(UsageError):
        start, end = period("".join(pieces), THURSDAY, ahead=True)
        assert start <= end
        assert start.tzinfo is BERLIN
