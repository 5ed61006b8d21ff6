import json

import pytest

from tests.program import prebrief, rows


def test_the_demo_briefs_by_itself_and_answers_what_is_piped_in(tmp_path):
    said = prebrief(tmp_path / "unused", "demo", stdin="done 1\n").stdout
    brief, _, answer = said.partition("> done 1\n")
    assert brief.startswith("Harbor renewal in 1")
    assert "you owe 2, waiting on 1" in brief
    assert answer.startswith('Done: "Can you send the revised pricing')
    assert not (tmp_path / "unused").exists()


def test_tag_answers_good_lines_and_names_bad_ones(tmp_path):
    text = "Thanks. Could you book the large meeting room?"
    stdin = json.dumps({"id": 7, "kind": "chat", "text": text}) + "\n{broken\n"
    done = prebrief(tmp_path, "tag", "--terms", "1", stdin=stdin, status=1)
    row = json.loads(done.stdout)
    action = row["actions"][-1]
    assert (row["id"], len(row["terms"]), action["class"]) == (7, 1, "task_request")
    assert text[action["start"] : action["end"]] == action["quote"]
    assert "Line 2" in done.stderr


def test_prep_over_a_range_gives_every_occurrence_from_earlier_items_only(chat):
    span = ("--from", "2027-03-11", "--to", "2027-03-14")
    agenda, briefs = (rows(chat.home.data, name, "--json", *span) for name in ("agenda", "prep"))
    assert [each["uid"] for each in briefs] == [each["uid"] for each in agenda]
    sent = {each["title"] for each in briefs if each["send"]}
    assert "Harbor renewal" in sent
    assert "Dentist" not in sent


def test_forget_does_nothing_without_a_yes(chat):
    assert "--yes" in prebrief(chat.home.data, "forget", "tom", status=2).stderr
    assert rows(chat.home.data, "find", "--json", "parking")
    prebrief(chat.home.data, "forget", "--yes", "tom")
    assert rows(chat.home.data, "find", "--json", "parking") == []


@pytest.mark.parametrize(
    "arguments", [["agenda", "--from", "soon"], ["done", "x"], ["nonsense"], ["find"]]
)
def test_wrong_usage_exits_with_2(tmp_path, arguments):
    assert prebrief(tmp_path, *arguments, status=2).stderr


def test_the_shell_completes_commands(tmp_path):
    completing = {
        "_PREBRIEF_COMPLETE": "bash_complete",
        "COMP_WORDS": "prebrief to",
        "COMP_CWORD": "1",
    }
    offered = prebrief(tmp_path, **completing).stdout.split()
    assert offered == ["plain,today", "plain,todo", "plain,tomorrow"]
