import json
from collections import Counter
from datetime import UTC

import pytest
from hypothesis import given
from hypothesis import strategies as st

from prebrief.api import Unreadable
from tests.calendars.samples import calendar, event, occurrences, read, starts

START = "DTSTART:20260302T090000Z"
GOOD = event(START, "SUMMARY:Café für zwei", uid="good")


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["DTSTART:soon"], "its dates cannot be read"),
        (["DTSTART:20260230T090000Z"], "its dates cannot be read"),
        (["SUMMARY:No start"], "its dates cannot be read"),
        ([START, "DURATION:long"], "its dates cannot be read"),
        ([START, "RRULE:FREQ=OFTEN"], "its dates cannot be read"),
        ([START, "RRULE:FREQ=WEEKLY;BYDAY=XX"], "its dates cannot be read"),
        ([START, "RRULE:FREQ=HOURLY;BYSETPOS=2"], "its dates cannot be read"),
        (["DTSTART;TZID=Nowhere:20260302T090000"], "its zone 'Nowhere' is unknown"),
        ([START, "RRULE:FREQ=SECONDLY"], "more than 96 times a day"),
        ([START, "RRULE:FREQ=MINUTELY;BYMONTH=2;BYMONTHDAY=30"], "more than 96 times a day"),
        ([START, "RRULE:FREQ=HOURLY;BYMINUTE=0,1,2,3,4"], "more than 96 times a day"),
        ([START, "RRULE:FREQ=DAILY;COUNT=999999999"], "more than 100,000 times"),
        (["DTSTART:19000101T090000Z", "RRULE:FREQ=HOURLY"], "more than 100,000 times"),
        ([START, *(f"RRULE:FREQ=DAILY;INTERVAL={n}" for n in range(1, 99))], "more than 4 rules"),
    ],
)
def test_a_bad_event_is_named_and_costs_only_itself(lines, cause):
    events, (fault,) = read(calendar(GOOD, event(*lines, uid="bad"), event(START, uid="last")))
    assert [each.item.identity for each in events] == ["good", "last"]
    assert fault.startswith("Event 2 (UID 'bad') is left out")
    assert cause in fault


@pytest.mark.parametrize(
    "rule", ["FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30", "FREQ=DAILY;INTERVAL=7;BYDAY=TU"]
)
def test_a_rule_that_never_applies_is_not_kept_searching(rule):
    text = calendar(event(START, f"RRULE:{rule}"))
    assert read(text)[0][0].latest is not None
    assert starts(text) == ["03-02 10:00"]


def test_a_zone_that_changes_every_second_is_refused():
    zone = """
    BEGIN:VTIMEZONE
    TZID:Restless
    BEGIN:STANDARD
    DTSTART:16010101T000000
    RRULE:FREQ=SECONDLY
    TZOFFSETFROM:+0100
    TZOFFSETTO:+0200
    END:STANDARD
    END:VTIMEZONE"""
    events, faults = read(calendar(zone, event("DTSTART;TZID=Restless:20260302T090000"), GOOD))
    assert (len(events), len(faults)) == (1, 1)


def test_a_bad_exception_leaves_its_series():
    text = calendar(event(START, "RRULE:FREQ=DAILY;COUNT=2"), event("RECURRENCE-ID:x"))
    assert len(read(text)[1]) == 1
    assert starts(text) == ["03-02 10:00", "03-03 10:00"]


def test_missing_ends_and_stray_lines_cost_nothing():
    unclosed = f"BEGIN:VEVENT\nUID:open\n{START}\nstray words\nBEGIN:VALARM\nDESCRIPTION:Ring"
    events, faults = read(calendar(unclosed, GOOD, "END:VEVENT"))
    assert [(each.item.identity, each.item.text) for each in events] == [("open", ""), ("good", "")]
    assert not faults


def test_a_file_that_is_cut_short_gives_its_whole_events():
    text = calendar(GOOD, event("DTSTART:20260303T090000Z"))
    events, faults = read(text[: text.index("20260303") + 8])
    assert [each.item.identity for each in events] == ["good"]
    assert "cut short" in faults[-1]


def test_an_event_outside_any_calendar():
    assert starts(GOOD) == starts(calendar() + GOOD) == ["03-02 10:00"]


def test_what_is_no_calendar():
    with pytest.raises(Unreadable, match="not a calendar"):
        read("<html>Please log in</html>")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\n", "\r", "\r\r\n"])
def test_however_the_file_was_saved(encoding, line_end):
    text = calendar(GOOD.replace("zwei", "zw\n ei"))
    assert read(text.replace("\r\n", line_end).encode(encoding)) == read(calendar(GOOD))


def test_a_fold_inside_a_character():
    data = calendar(GOOD).encode().replace("é".encode(), b"\xc3\r\n \xa9")
    assert read(data)[0][0].item.subject == "Café für zwei"


def test_events_without_a_uid_get_a_lasting_one_each():
    text = calendar(event(START, "SUMMARY:A", uid=""), event(START, "SUMMARY:B", uid=""))
    assert len({each.uid for each in occurrences(text) + occurrences(text)}) == 2


SERIES = calendar(
    event(
        "DTSTART;TZID=Europe/Berlin:20260302T090000",
        "DURATION:PT1H",
        "RRULE:FREQ=MONTHLY;BYDAY=1MO;COUNT=4",
        "EXDATE:20260406T070000Z",
        "RDATE;VALUE=PERIOD:20260310T090000Z/PT1H",
        'ATTENDEE;CN="Ada":mailto:ada@example.org',
    ),
    event("RECURRENCE-ID:20260504T070000Z", "DTSTART:20260505T070000Z"),
    GOOD,
)
DAMAGE = st.tuples(
    st.integers(SERIES.index("UID:one"), SERIES.index("BEGIN:VEVENT\r\nUID:good") - 8),
    st.text('0123456789:;,="\\/-TZé\n ', min_size=1, max_size=4),
)


@given(st.lists(DAMAGE, min_size=1, max_size=3))
def test_no_damage_to_one_event_reaches_another(damage):
    text = SERIES
    for position, noise in damage:
        text = text[:position] + noise + text[position + len(noise) :]
    assert "Café für zwei" in [each.title for each in occurrences(text)]


def test_calendars_from_real_programs(shared_data):
    folder = shared_data / "files"
    for name, wanted in json.loads((folder / "expected.json").read_bytes())["calendars"].items():
        found = occurrences(
            (folder / "calendars" / name).read_bytes(), wanted["from"], wanted["to"]
        )
        assert Counter(
            f"{each.start:%F}" if each.all_day else f"{each.start.astimezone(UTC):%FT%TZ}"
            for each in found
            if each.uid not in wanted.get("unscored_uids", ())
        ) == Counter(each["start"] for each in wanted["occurrences"]), name
