"""Replies in many wordings. The model misreads some, so this holds a floor."""

from pathlib import Path

import pytest

ROWS = [
    row.split("|")
    for row in Path(__file__).with_name("replies.txt").read_text("utf-8").splitlines()[1:]
]


@pytest.mark.parametrize("expected", ["open", "settled"])
def test_five_in_six_replies_are_read_rightly(desk, expected):
    cases = [row for row in ROWS if row[1] == expected]
    misses = []
    for channel, _, request, reply in cases:
        if channel == "mail":
            desk.mail("me", "ann", reply, re=desk.mail("ann", "me", f"[{request}]"))
        else:
            desk.chat("ann", "me", f"[{request}]")
            desk.chat("me", "ann", reply)
        if bool(desk.open()) != (expected == "open"):
            misses.append(f"{request} {reply}")
        desk.wait(days=40)
    assert len(misses) <= len(cases) / 6, "\n".join(misses)
