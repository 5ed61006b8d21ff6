import json
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from prebrief.api import Kind, Party
from prebrief_plugins.formats import chat_log
from prebrief_plugins.formats.chat_log import ChatLog
from tests.files.reading import BERLIN, MAIL, parse, sorted_out

MESSAGE = {"id": "1", "room": "team@rooms.example.org", "date": "2026-03-02T09:30:00Z"}
MESSAGE |= {"from": "ada@example.org", "text": "Grüße\u2028✓"}


def line(**changes):
    return json.dumps(MESSAGE | changes, ensure_ascii=False) + "\n"


def message(**changes):
    (item,), faults = parse(ChatLog(), "a.jsonl", json.dumps(MESSAGE | changes).encode())
    assert not faults
    return item


def read_file(path, data):
    path.write_bytes(data)
    chunks = ChatLog().split(str(path))
    return sorted_out(each for blob in chunks for each in ChatLog().parse(blob, BERLIN))


def test_a_message():
    item = message(id=7, reply_to=0, to="Tom@Example.org/phone", date="2026-03-02 10:30")
    assert (item.kind, item.source_id, item.parents) == (Kind.CHAT, "7", ("0",))
    assert (item.sender, item.to) == (Party("ada@example.org"), (Party("tom@example.org"),))
    assert item.date == datetime(2026, 3, 2, 9, 30, tzinfo=UTC)


@pytest.mark.parametrize(
    ("written", "party"),
    [
        ("Ada", Party("ada", "Ada")),
        ("@Ada:example.org", Party("@ada:example.org")),
        ("team@rooms.example.org/Ada", Party("team@rooms.example.org/ada", "Ada")),
    ],
)
def test_writers(written, party):
    assert message(**{"from": written}).sender == party


def test_pasted_text():
    assert message(text="Can\xa0you?\0").text == "Can you?"


def test_a_repeated_id_is_another_message_but_a_corrected_one_is_not():
    assert message(text="corrected").identity == message().identity
    assert message(room="other").identity != message().identity
    assert message(date="2026-03-03T09:30:00Z").identity != message().identity


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\n\n"])
def test_however_the_file_was_saved(tmp_path, encoding, line_end):
    text = (line() + line(id="2")).replace("\n", line_end).rstrip()
    expected = [message(), message(id="2")]
    assert read_file(tmp_path / "a.jsonl", text.encode(encoding)) == (expected, [])


@pytest.mark.parametrize(
    ("broken", "cause"),
    [
        (b'{"id": \n', "not JSON"),
        (b"[" * 100_000 + b"\n", "not JSON"),
        (b"[]\n", "not an object"),
        (line(text="Grüße").encode("cp1252"), "not UTF-8"),
        (line(text=None).encode(), '"text" is missing'),
        (line(room=" ").encode(), '"room" is empty'),
        (line(date="03/02/2026").encode(), '"date" is not ISO 8601'),
        (line(date=1712031112).encode(), '"date" is not ISO 8601'),
        (line(text="x" * 2_000_000).encode(), "more than 1,000,000 characters"),
    ],
    ids=range(9),
)
def test_a_broken_line_is_named_and_the_rest_kept(tmp_path, monkeypatch, broken, cause):
    monkeypatch.setattr(chat_log, "CHUNK_CHARACTERS", 200)
    data = (line() * 4 + "\n").encode() + broken + line(id="last").encode()
    items, (fault,) = read_file(tmp_path / "a.jsonl", data)
    assert [item.source_id for item in items] == ["1"] * 4 + ["last"]
    assert fault.startswith(f"Line 6 is left out: {cause}")


def test_a_file_of_something_else_gets_one_complaint():
    _, (fault,) = parse(ChatLog(), "a.jsonl", b'{"level": "info"}\n' * 500)
    assert "9, 10 and 490 more are left out" in fault


def test_a_log_that_came_by_mail_is_not_believed():
    assert parse(ChatLog(), "a.jsonl", line().encode(), MAIL) == ([], [])


VALUES = st.none() | st.booleans() | st.floats() | st.text(st.characters()) | st.just("\ud83d")


@given(st.dictionaries(st.sampled_from([*MESSAGE, "to", "reply_to"]), VALUES | st.lists(VALUES)))
def test_any_line_is_a_message_that_can_be_stored_or_a_fault(changes):
    items, faults = parse(ChatLog(), "a.jsonl", json.dumps(MESSAGE | changes).encode())
    assert len(items) + len(faults) == 1
    assert all((item.identity + item.text).encode() and item.date.tzinfo for item in items)
