"""Short exchanges in many trades, through the real models. They err, so this holds a floor."""

import re
from pathlib import Path

from prebrief.store import analyses
from prebrief.text.actions.finder import find_actions

EXCHANGES = Path(__file__).with_name("exchanges.txt").read_text("utf-8").strip().split("\n\n")[1:]
_LINE = re.compile(r"(\w+)>(#?\w+) (?:\[(.*?)\] |(re|chat) )?(.*)")


def play(desk, lines):
    last = None
    for line in lines:
        if line == "+":
            desk.wait(days=1)
            continue
        sender, to, subject, channel, text = _LINE.fullmatch(line).groups()
        if subject or channel == "re":
            cc = "bob" if "me" in (sender, to) else "me"
            item = last = desk.mail(sender, to, text, subject, cc=cc, re=None if subject else last)
        else:
            item = desk.chat(sender, to, text)
        [actions] = find_actions([item.passage(desk.now.tzinfo)], thorough=True)
        with desk.store.transaction():
            analyses.save_actions(desk.store, {item.id: actions}, thorough=True)


def is_right(expected, found):
    """An item that ends in "?" may be listed or not."""
    wanted = [each.strip() for each in expected.removeprefix("=").split(",") if each.strip()]

    def fits(item, entry):
        who, words = entry.rstrip("?").split(" ", 1)
        return item.startswith(f"{who}:") and words in item

    needed = [each for each in wanted if not each.endswith("?")]
    return (
        len(found) <= len(wanted)
        and all(any(fits(item, entry) for item in found) for entry in needed)
        and all(any(fits(item, entry) for entry in wanted) for item in found)
    )


def test_four_in_five_exchanges_leave_the_right_items_open(desk):
    misses = []
    for exchange in EXCHANGES:
        *lines, expected = exchange.splitlines()
        play(desk, lines)
        if not is_right(expected, desk.open()):
            misses.append(f"{' / '.join(lines)} {expected}, not {desk.open()}")
        desk.wait(days=70)
    assert len(misses) <= len(EXCHANGES) / 5, "\n".join(misses)
