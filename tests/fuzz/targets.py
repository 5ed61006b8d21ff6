"""Each target gives some seeds, and a check that any bytes must pass."""

import json
from datetime import date

from prebrief import registry
from prebrief.api.formats import Blob
from prebrief.conversation import dispatch
from prebrief.errors import Unreadable
from prebrief.model import Item
from prebrief.store import Store
from prebrief.store.rows import row_for
from prebrief.testing.sample import NOW, ZONE, SampleChat


def _text(data):
    return data.decode(errors="replace")


def own_text(_):
    from prebrief.text.own_text import split_own_text

    def check(data):
        kept = "".join(split_own_text(_text(data)))
        assert sorted("".join(kept.split())) == sorted("".join(_text(data).split()))

    return check, [
        "Yes.\n\nOn Mon, 4 Jan 2027 at 09:00, Ann <a@x.org> wrote:\n> Can you?\n>> No\n\nP.S. Hi",
        "See below\n-----Original Message-----\nFrom: Ann\nSent: Monday\nTo: Bo\nSubject: x\n\nHi",
        "Hi Bo,\n\nDone.\n\nBest regards,\nAnn Lee\nCEO | +1 555 0100\n-- \nSent from my iPhone",
        "CAUTION: external email.\n\nOk\n\nThis message is confidential. Click to unsubscribe.",
    ]


def deadlines(_):
    from prebrief.text.deadlines import find_deadline

    def check(data):
        for written in (NOW, NOW.replace(month=12, day=31), NOW.replace(2028, 2, 29)):
            due = find_deadline(_text(data), written, is_question=len(data) % 2 == 0)
            assert due is None or type(due) is date

    seeds = "by next Friday|before March 31st, 2027|in 3 weeks|by the 30th|due 2/28|by 2027-04-01"
    return check, [*seeds.split("|"), "by the end of next month", "EOD tomorrow", "by 29 Feb"]


def queries(folder):
    chat = SampleChat.build(folder)
    return lambda data: chat.say(f"find {_text(data)}"), [
        'from:priya "revised pricing" -draft OR seat* after:2027-03-01 before:last week',
        "to:me with:tom in:mail subject:harbor has:attachment is:open activity:1 on:3 days ago",
    ]


def commands(folder):
    chat = SampleChat.build(folder)
    # `sparql` starts a process for each query, which is too slow here.
    names = set(registry.names(registry.Group.COMMANDS)) - {"sparql"}
    examples = [each for name in sorted(names) for each in dispatch.load(name).examples]
    store = Store.open(chat.home.store)

    def check(data):
        store.db.execute("BEGIN")
        try:
            for text in _text(data).split("\n")[:4]:
                situation = dispatch.Situation("fuzz", NOW, ZONE, encrypted=True)
                assert dispatch.answer(store, text, situation).plain_text()
        finally:
            store.db.rollback()

    return check, ["\n".join([*each.after, each.text]) for each in examples]


def chat_logs(_):
    from prebrief_plugins.formats.chat_log import ChatLog

    def check(data):
        for found in ChatLog().parse(Blob(name="log.jsonl", data=data, date=NOW), ZONE):
            assert isinstance(found, Item | Unreadable)
            if isinstance(found, Item):
                row_for(found, found.text)

    line = {"id": "1", "room": "r", "from": "Ann <a@x.org>", "text": "Hi", "to": ["b@x.org"]}
    dates = ("2027-03-01T09:00:00+01:00", "0001-01-01", "9999-12-31T23:59", 1799000000.5)
    return check, [json.dumps(line | {"date": each, "reply_to": 0}) for each in dates]


TARGETS = {each.__name__: each for each in (own_text, deadlines, queries, commands, chat_logs)}
