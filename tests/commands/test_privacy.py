"""Forgetting, and keeping encrypted text off plain channels."""

import asyncio
from dataclasses import replace
from datetime import timedelta

import pytest

from prebrief.changes import Entry
from prebrief.model import Item, Kind, Party
from prebrief.pipeline.analysis import Analyser
from prebrief.pipeline.intake import Intake
from prebrief.pipeline.workers import Workers
from prebrief.store import Store, integrity, quotations
from prebrief.store.background import BackgroundStore
from prebrief.testing.sample import NOW, ZONE
from tests.commands.test_conversation import number_of
from tests.core.conftest import fill

ALEX, PRIYA = Party("alex@northwind.example"), Party("priya.nair@harbor.example")
SECRET = "Can you send the zanzibar pricing for the Harbor renewal to our auditor?"


def said(name, text, sender=PRIYA, to=ALEX, **fields):
    fields = {"kind": Kind.CHAT, "room": "!room", "date": NOW - timedelta(hours=1)} | fields
    return Item(identity=name, source_id=name, text=text, sender=sender, to=(to,), **fields)


def arrive(chat, *items):
    async def read():
        async with BackgroundStore(chat.home.store) as db:
            await db.run(fill, *(Entry(each.identity, (each,)) for each in items))
            with Workers() as workers:
                await Analyser(Intake(db, workers, ZONE, lambda: NOW), "default").finish()

    asyncio.run(read())


def on_disk(chat):
    return b"".join(file.read_bytes() for file in chat.home.data.glob("store.db*")).lower()


@pytest.mark.parametrize(
    ("target", "most_looked_up"), [("item", 9), ("person", 9), ("room", 9), ("person", 0)]
)
def test_what_is_forgotten_is_nowhere_on_disk_and_stays_away(
    chat, monkeypatch, target, most_looked_up
):
    monkeypatch.setattr(quotations, "MOST_LOOKED_UP", most_looked_up)
    writer = Party("quentin@auditors.example", "Quentin Vale")
    secret = said("secret", SECRET, writer)
    if target != "room":
        secret = replace(secret, kind=Kind.MAIL, room="", subject="Zanzibar")
    forward = said("forward", f"See below.\n\n> {SECRET}", ALEX, PRIYA, kind=Kind.MAIL, room="")
    alike = "Another matter.\n\n> Can you send the ocelot count to our auditor?"
    arrive(chat, secret, forward, said("alike", alike, ALEX, PRIYA, kind=Kind.MAIL, room=""))
    # A second connection stays open, as the running bot's does, so the log is not simply removed.
    with Store.open(chat.home.store) as store:
        number = number_of("zanzibar", chat.say("find zanzibar from:quentin"))
        chat.say(f"show {number}")
        question = chat.say(
            "forget " + {"item": number, "person": "quentin", "room": "!room"}[target]
        )
        assert "Say yes" in question
        assert b"zanzibar" in on_disk(chat)
        assert "Forgot" in chat.say("yes")
        assert b"zanzibar" not in on_disk(chat)
        assert b"ocelot" in on_disk(chat)
        assert target != "person" or b"quentin" not in on_disk(chat)
        assert integrity.faults(store) == []
    arrive(chat, secret)
    assert "Nothing matches" in chat.say("find zanzibar")
    assert "See «below»" in chat.say("find below")


@pytest.mark.parametrize("most_looked_up", [9, 0])
def test_a_forward_of_a_short_punctuated_line_is_forgotten_too(chat, monkeypatch, most_looked_up):
    monkeypatch.setattr(quotations, "MOST_LOOKED_UP", most_looked_up)
    line = "Door code : zanzibar - 4471"
    forward = said("forward", f"See below.\n\n> {line}", ALEX, PRIYA, kind=Kind.MAIL, room="")
    arrive(chat, said("secret", line, Party("quentin@auditors.example", "Quentin Vale")), forward)
    chat.say("forget quentin")
    assert "Forgot" in chat.say("yes")
    assert b"zanzibar" not in on_disk(chat)


def test_a_question_waits_for_one_message_only(chat):
    chat.say("forget tom")
    chat.say("today")
    assert chat.say("yes") == "I had no question open."
    assert "Tom Becker" in chat.say("who tom")


def test_encrypted_text_never_leaves_over_a_plain_channel(chat):
    arrive(chat, said("secret", SECRET, encrypted=True))
    chat.say("note zanzibar is on hold")
    number = number_of("zanzibar", chat.say("todo"))
    assert "zanzibar" in chat.say("prep")
    chat.say(f"snooze {number}")
    chat.say("find pricing OR zanzibar OR offsite OR migration")
    chat.encrypted = False
    asked = ["undo", "prep", "prep stand-up", "todo all", "find auditor", "find zanzibat", "more"]
    asked += ["who priya", "activities", "more", "find is:open", "find is:note", "mute"]
    asked += [f"{verb} {number}" for verb in ("show", "why", "activity", "done", "forget")]
    asked += ["sparql SELECT ?o WHERE { ?s ?p ?o FILTER(CONTAINS(STR(?o), 'anzib')) }"]
    for text in asked:
        assert "zanzibar" not in chat.say(text).lower(), text
