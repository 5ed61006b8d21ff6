import gzip
import stat
from datetime import UTC, datetime, timedelta

import pytest

from tests.program import calendar, prebrief, rows
from tests.servers.dovecot import OWNER, mail


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


def mbox(*messages):
    return b"".join(b"From x Mon Jan  1 00:00:00 2024\n" + each + b"\n" for each in messages)


def subjects(home):
    return sorted(row["subject"] for row in rows(home, "export", "--json"))


def test_a_broken_file_is_named_each_time_and_the_rest_is_kept(home, tmp_path):
    (tmp_path / "good.eml").write_bytes(mail("Good"))
    (tmp_path / "bad.ics").write_text("not a calendar")
    (tmp_path / "photo.xyz").write_bytes(b"\x89\0")
    paths = [tmp_path / name for name in ("bad.ics", "good.eml", "missing.mbox", "photo.xyz")]
    for _ in range(2):
        said = prebrief(home, "import", *paths, status=1).stderr
        assert all(name in said for name in ("bad.ics", "missing.mbox", "photo.xyz"))
    assert subjects(home) == ["Good"]


def test_copies_are_one_item_and_namesakes_are_two(home, tmp_path):
    first = mail("First", Message_ID="<same@x>")
    (tmp_path / "a.mbox.gz").write_bytes(
        gzip.compress(mbox(first, mail("Second", Message_ID="<same@x>")))
    )
    (tmp_path / "copy.eml").write_bytes(first)
    prebrief(home, "import", tmp_path / "a.mbox.gz", tmp_path / "copy.eml")
    assert subjects(home) == ["First", "Second"]


@pytest.mark.parametrize(("name", "wrap"), [("export.mbox", mbox), ("message.eml", bytes)])
def test_a_second_export_under_the_same_name_adds_to_the_first(home, tmp_path, name, wrap):
    for subject in ("First", "Second"):
        (tmp_path / name).write_bytes(wrap(mail(subject)))
        prebrief(home, "import", "--no-analyse", tmp_path / name)
    assert subjects(home) == ["First", "Second"]


def test_a_calendar_imported_again_loses_its_deleted_meetings(home, tmp_path):
    start = datetime(2027, 5, 3, 9, tzinfo=UTC)
    for titles in (["Kept", "Dropped"], ["Kept"]):
        (tmp_path / "work.ics").write_text(calendar(*[(title, start, []) for title in titles]))
        prebrief(home, "import", "--no-analyse", tmp_path / "work.ics")
    (row,) = rows(home, "agenda", "--json", "--from", "2027-05-03", TZ="Asia/Tokyo")
    assert (row["title"], row["start"]) == ("Kept", "2027-05-03T18:00:00+09:00")


def test_the_next_import_does_the_analysis_that_was_left(home, tmp_path):
    (tmp_path / "a.eml").write_bytes(mail("Budget", "Could you send the travel budget?"))
    said = prebrief(home, "import", "--no-analyse", tmp_path / "a.eml").stderr
    assert f"I take you to be {OWNER}" in said
    (row,) = rows(home, "find", "--json", "budget", "-draft")
    assert row["subject"] == "Budget"
    assert rows(home, "export", "--json")[0]["activity"] is None
    prebrief(home, "import")
    (row,) = rows(home, "export", "--json")
    assert row["actions"][0]["quote"] == "Could you send the travel budget?"
    assert row["terms"]
    assert row["activity"]
    assert stat.S_IMODE(home.stat().st_mode) == 0o700
    assert stat.S_IMODE((home / "store.db").stat().st_mode) == 0o600


def test_me_replaces_the_inferred_address_and_is_remembered(home, tmp_path):
    (tmp_path / "a.eml").write_bytes(mail("Budget"))
    prebrief(home, "import", "--no-analyse", tmp_path / "a.eml")
    prebrief(home, "import", "--no-analyse", "--me", "Priya <Priya@Example.org>")
    prebrief(home, "import", "--no-analyse", tmp_path / "a.eml")
    assert rows(home, "status", "--json")[0]["owner"] == ["priya@example.org"]


def test_mail_older_than_the_retention_is_not_stored(home, tmp_path):
    home.mkdir()
    (home / "config.toml").write_text("keep_days = 30")
    old = mail("Old", date=datetime.now(UTC) - timedelta(days=31))
    (tmp_path / "a.mbox").write_bytes(mbox(old, mail("New")))
    prebrief(home, "import", "--no-analyse", tmp_path / "a.mbox")
    assert subjects(home) == ["New"]
