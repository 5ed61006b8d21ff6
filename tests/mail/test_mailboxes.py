import gzip
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from prebrief.api import Unreadable
from prebrief_plugins.formats import mbox
from prebrief_plugins.formats.mail import Mail
from prebrief_plugins.formats.mbox import Mbox

SEPARATOR = b"From tom@example.org Mon Jan  5 10:02:00 2026\n"


def split(path, content):
    path.write_bytes(content)
    return [blob.data for blob in Mbox().split(str(path))]


def test_a_maildir_gives_its_mail_and_nothing_else(tmp_path):
    kept = {"cur/1:2,S", "new/2", ".Sent/cur/3", ".Clients.Drafts/cur/4", "Work/Harbor/new/5"}
    left_out = {"tmp/6", "cur/7:2,ST", "cur/8:2,D", "cur/.DS_Store", "dovecot.index"}
    left_out |= {".Trash/cur/9", ".Trash.Old/cur/10", ".INBOX.Junk/new/11", "Work/Drafts/cur/12"}
    for name in kept | left_out:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    found = Mail().files_in(str(tmp_path))
    assert sorted(str(Path(path).relative_to(tmp_path)) for path in found) == sorted(kept)


def test_only_a_maildir_is_claimed(tmp_path):
    for name in ("Documents/new", "Documents/tmp", "Trash/cur", "Trash/new"):
        (tmp_path / name).mkdir(parents=True)
    (tmp_path / "Trash/cur/1").touch()
    assert Mail().files_in(str(tmp_path / "Documents")) is None
    assert list(Mail().files_in(str(tmp_path / "Trash"))) == []


@pytest.mark.parametrize(
    ("head", "is_mbox", "is_mail"),
    [
        (SEPARATOR + b"Message-ID: <x>\n", True, False),
        (b"From 17@xxx Mon Jan 05 10:02:00 +0000 2026\r\nX-GM-THRID: 1\r\n", True, False),
        (b"From \r\nX-Mozilla-Status: 0001\r\n", True, False),
        (b"Return-Path: <tom@example.org>\n", False, True),
        (b"From Monday we start at 10:00\nAgenda: none\n", False, False),
        (b"Title: Notes\nDate: today\n", False, False),
    ],
)
def test_recognises_files_without_a_suffix(head, is_mbox, is_mail):
    assert (Mbox().recognises(head), Mail().recognises(head)) == (is_mbox, is_mail)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    bodies=st.lists(
        st.lists(st.sampled_from([SEPARATOR, b">From x\n", b"To: x\n", b"\n", b"y" * 400 + b"\n"])),
        min_size=1,
        max_size=4,
    ),
    chunk=st.integers(3, 700),
)
def test_mboxrd_gives_back_each_message(tmp_path, monkeypatch, bodies, chunk):
    monkeypatch.setattr(mbox, "_CHUNK_BYTES", chunk)
    messages = [b"Subject: x\n\n" + b"".join(lines) for lines in bodies]
    escaped = [
        each.replace(b">From", b">>From").replace(b"\nFrom", b"\n>From") for each in messages
    ]
    content = b"\n".join(SEPARATOR + each for each in escaped)
    assert split(tmp_path / "a.mbox", content) == messages


def test_an_unescaped_from_line_stays_in_its_message(tmp_path):
    message = b"Subject: x\n\nFrom 10:00 to 11:00 on 5 May 2026\nWhere: here\n"
    assert split(tmp_path / "a.mbox", SEPARATOR + message) == [message]


def test_leaves_out_what_the_mail_program_threw_away(tmp_path):
    kept = [b"X-Gmail-Labels: Inbox,Clients/Drafts", b"X-Mozilla-Status: 0001"]
    left_out = [b"X-Gmail-Labels: Opened,\n Spam", b"X-Gmail-Labels: Trash,Sent"]
    left_out += [b"X-Gmail-Labels: =?UTF-8?Q?Entw=C3=BCrfe?=", b"X-Mozilla-Status: 0009"]
    content = b"".join(SEPARATOR + head + b"\n\nHi\n\n" for head in kept + left_out)
    assert [data.partition(b"\n")[0] for data in split(tmp_path / "a.mbox", content)] == kept
    (tmp_path / "Trash.msf").touch()
    assert split(tmp_path / "Trash", content) == []


def test_an_oversized_message_is_not_held_whole(tmp_path, monkeypatch):
    monkeypatch.setattr(mbox, "MAX_MESSAGE_BYTES", 1000)
    content = SEPARATOR + b"Subject: x\n\n" + b"y\n" * 500_000 + SEPARATOR + b"Subject: z\n"
    huge, after = split(tmp_path / "a.mbox", content)
    assert 1000 < len(huge) < 200_000
    assert after == b"Subject: z\n"


def test_a_cut_off_gzip_file_gives_what_it_has_and_says_so(tmp_path):
    content = b"".join(SEPARATOR + b"Subject: %d\n\nHi\n\n" % number for number in range(500))
    path = tmp_path / "a.mbox.gz"
    assert len(split(path, gzip.compress(content))) == 500
    path.write_bytes(path.read_bytes()[:-20])
    found = []
    with pytest.raises(Unreadable, match="cut short"):
        found.extend(Mbox().split(str(path)))
    assert len(found) > 400
