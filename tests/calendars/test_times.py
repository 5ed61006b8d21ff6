from datetime import timedelta
from zoneinfo import ZoneInfo

import pytest

from tests.calendars.samples import calendar, event, occurrences, read, starts

MONDAY = "DTSTART;TZID=Europe/Berlin:20260316T090000"
THREE_WEEKS = ["03-16 09:00", "03-23 09:00", "03-30 09:00"]


def fixed_zone(name, offset):
    return f"""
    BEGIN:VTIMEZONE
    TZID:{name}
    BEGIN:STANDARD
    DTSTART:16010101T000000
    TZOFFSETFROM:{offset}
    TZOFFSETTO:{offset}
    END:STANDARD
    END:VTIMEZONE"""


@pytest.mark.parametrize(
    "rule",
    [
        "FREQ=WEEKLY;COUNT=3",
        "freq=weekly;count=3;",
        "FREQ=WEEKLY;UNTIL=20260330T070000Z",
        "FREQ=WEEKLY;UNTIL=20260330T090000",
        "UNTIL=20260330;FREQ=WEEKLY",
        "FREQ=WEEKLY;COUNT=-1;UNTIL=20260330",
        "FREQ=WEEKLY;COUNT=3;UNTIL=20270101",
        "FREQ=WEEKLY;COUNT=9;UNTIL=20260331",
        "FREQ=WEEKLY;INTERVAL=0;BYDAY=;X-VENDOR=1;COUNT=3",
    ],
)
def test_a_series_keeps_its_hour_over_a_change_of_clocks_however_its_end_is_written(rule):
    assert starts(calendar(event(MONDAY, f"RRULE:{rule}"))) == THREE_WEEKS


@pytest.mark.parametrize(
    "exception",
    [
        "EXDATE;TZID=Europe/Berlin:20260323T090000",
        "EXDATE:20260323T080000Z,",
        "EXDATE:20260323T090000",
        "EXDATE;VALUE=DATE:20260323",
        "EXDATE;TZID=America/New_York:20260323T040000",
    ],
)
def test_an_excluded_date_in_any_form(exception):
    series = event(MONDAY, "RRULE:FREQ=WEEKLY;COUNT=3", exception)
    assert starts(calendar(series)) == ["03-16 09:00", "03-30 09:00"]


def test_sittings_are_moved_cancelled_and_added():
    text = calendar(
        event("RECURRENCE-ID:20260323T080000Z", "DTSTART:20260324T130000Z", "SUMMARY:Moved"),
        event(MONDAY, "RRULE:FREQ=WEEKLY;COUNT=3", "RDATE:20260501T100000Z/PT2H", "SUMMARY:Sync"),
        event("RECURRENCE-ID;VALUE=DATE:20260330", "STATUS:CANCELLED"),
    )
    found = occurrences(text)
    assert starts(text) == ["03-16 09:00", "03-24 14:00", "05-01 12:00"]
    assert [each.title for each in found] == ["Sync", "Moved", "Sync"]
    assert all(each.recurring for each in found)
    assert found[-1].end - found[-1].start == timedelta(hours=2)


def test_a_change_from_one_sitting_on():
    later = event("RECURRENCE-ID;RANGE=THISANDFUTURE:20260323T080000Z", "DTSTART:20260327T080000Z")
    text = calendar(event(MONDAY, "RRULE:FREQ=WEEKLY;COUNT=3"), later)
    assert starts(text) == ["03-16 09:00", "03-27 09:00", "04-03 09:00"]


def test_a_cancelled_series_takes_its_exceptions_with_it():
    moved = event("RECURRENCE-ID:20260323T080000Z", "DTSTART:20260324T130000Z")
    assert starts(calendar(event(MONDAY, "RRULE:FREQ=WEEKLY", "STATUS:CANCELLED"), moved)) == []


def test_the_latest_version_in_a_file_counts_and_equals_are_different_events():
    old, new = event(MONDAY, "SEQUENCE:1"), event("DTSTART:20260317T080000Z", "SEQUENCE:2")
    assert starts(calendar(new, old, new)) == ["03-17 09:00"]
    assert starts(calendar(old, new.replace(":2\n", ":1\n"))) == ["03-16 09:00", "03-17 09:00"]


@pytest.mark.parametrize("owner", ["Pacific/Auckland", "Europe/Berlin", "America/Los_Angeles"])
@pytest.mark.parametrize(
    "replaces", ["VALUE=DATE:20260323", "TZID=Asia/Tokyo:20260323T000000", "X-A=1:20260322T230000Z"]
)
def test_all_day_events_keep_their_days_wherever_the_owner_is(owner, replaces):
    text = calendar(
        event("DTSTART;TZID=Europe/Berlin;VALUE=DATE:20260316", "RRULE:FREQ=WEEKLY;UNTIL=20260330"),
        event(f"RECURRENCE-ID;{replaces}", "DTSTART;VALUE=DATE:20260325"),
    )
    zone = ZoneInfo(owner)
    assert starts(text, zone=zone) == ["03-16", "03-25", "03-30"]
    assert starts(text, "2026-03-17", "2026-03-25", zone=zone) == []
    assert starts(text, "2026-03-16T23:00", "2026-03-25T00:01", zone=zone) == ["03-16", "03-25"]


@pytest.mark.parametrize(
    ("name", "summer"),
    [
        ("America/New_York", "15:00"),
        ("america/new_york", "15:00"),
        ("/vendor.example/2020_1/America/New_York", "15:00"),
        ("Eastern Standard Time", "15:00"),
        ("Pacific Daylight Time", "18:00"),
        ('"(UTC-05:00) Eastern Time (US & Canada)"', "15:00"),
        ('"(GMT) Greenwich Mean Time : Dublin, Edinburgh"', "10:00"),
        ("Brussels, Copenhagen", "09:00"),
        ('"(UTC-03:00) Brasilia"', "14:00"),
        ('"GMT+05:30"', "05:30"),
        ("UTC", "11:00"),
        ("tzone://Microsoft/Utc".join('""'), "11:00"),
        ("", "09:00"),
    ],
)
def test_zones_that_the_file_does_not_define(name, summer):
    assert starts(calendar(event(f"DTSTART;TZID={name}:20260701T090000"))) == [f"07-01 {summer}"]


def test_a_zone_of_one_calendar_is_not_taken_for_another():
    meeting = event("DTSTART;TZID=Customized Time Zone:20260105T090000")
    for offset, expected in (("+0300", "07:00"), ("-0200", "12:00")):
        text = calendar(meeting, fixed_zone("Customized Time Zone", offset))
        assert starts(text) == [f"01-05 {expected}"]
    assert "zone 'Customized Time Zone' is unknown" in read(calendar(meeting))[1][0]


def test_the_zone_database_outranks_an_old_definition():
    text = calendar(fixed_zone("Europe/Berlin", "+0500"), event(MONDAY))
    assert starts(text) == ["03-16 09:00"]


def test_times_in_utc_repeat_by_the_clock_of_the_calendars_zone():
    series = event("DTSTART:20260316T080000Z", "RRULE:FREQ=WEEKLY;COUNT=3")
    assert starts(calendar("X-WR-TIMEZONE:Europe/Berlin", series)) == THREE_WEEKS
    assert starts(calendar(series))[-1] == "03-30 10:00"


@pytest.mark.parametrize(
    ("end", "minutes"),
    [
        ("DURATION:PT45M", 45),
        ("DTEND:20260316T090000Z", 60),
        ("DTEND:20260101T000000Z", 0),
        ("", 0),
    ],
)
def test_lengths(end, minutes):
    (only,) = occurrences(calendar(event(MONDAY, end)))
    assert only.end - only.start == timedelta(minutes=minutes)
    assert not only.recurring


def test_a_birthday_from_long_ago_and_a_leap_day():
    birthday = event("DTSTART;VALUE=DATE:16040716", "RRULE:FREQ=YEARLY")
    leap_day = event("DTSTART;VALUE=DATE:20000229", "RRULE:FREQ=YEARLY", uid="leap")
    assert starts(calendar(birthday, leap_day), "2028-01-01", "2029-01-01") == ["02-29", "07-16"]


def test_a_series_that_ends_before_it_starts_has_been_deleted():
    assert starts(calendar(event(MONDAY, "RRULE:FREQ=WEEKLY;UNTIL=20260315T225959Z"))) == []


def test_an_all_day_event_as_exchange_sends_it():
    times = ("DTSTART;TZID=Asia/Tokyo:20260316T000000", "DTEND;TZID=Asia/Tokyo:20260317T000000")
    text = calendar(event(*times, "X-MICROSOFT-CDO-ALLDAYEVENT:TRUE"))
    assert starts(text) == ["03-16"]
    assert starts(text, "2026-03-17") == []
