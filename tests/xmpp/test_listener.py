import asyncio
import json
from contextlib import aclosing
from datetime import UTC, datetime, timedelta
from xml.etree.ElementTree import fromstring

import pytest

from prebrief.api import Party, Unavailable
from prebrief_plugins.xmpp.archive import PAGE_SIZE
from tests.servers.prosody import prosody
from tests.servers.xmpp_client import xmpp_client
from tests.xmpp.accounts import Accounts, RecordingFeed
from tests.xmpp.test_chat import SEALED

pytestmark = pytest.mark.xmpp


async def read(accounts, **settings):
    return await RecordingFeed().read(accounts.listener(**settings))


def texts(feed):
    return [item.text for item in feed.items]


async def publish_bookmark(client, room, nick, autojoin="true"):
    conference = (
        f"<conference xmlns='urn:xmpp:bookmarks:1' autojoin='{autojoin}'>"
        f"<nick>{nick}</nick></conference>"
    )
    await client.stream.plugin["xep_0060"].publish(
        client.jid, "urn:xmpp:bookmarks:1", id=room, payload=fromstring(conference)
    )


async def test_both_directions_are_read_with_their_people(accounts, owner, colleague):
    await owner.stream.update_roster(colleague.jid, name="Priya Nair")
    question = await colleague.send(owner.jid, "Can you send the pricing?")
    await owner.send(
        colleague.jid,
        "> Can you send the pricing? 🙂\nWill do",
        extra=[
            f"<reply xmlns='urn:xmpp:reply:0' id='{question}'/>",
            "<fallback xmlns='urn:xmpp:fallback:0' for='urn:xmpp:reply:0'>"
            "<body start='0' end='30'/></fallback>",
        ],
    )
    asked, answered = (await read(accounts)).items
    priya, me = Party(colleague.jid, "Priya Nair"), Party(owner.jid)
    assert (asked.sender, asked.to, asked.room) == (priya, (me,), colleague.jid)
    assert (answered.sender, answered.to, answered.room) == (me, (priya,), colleague.jid)
    assert (answered.text, answered.parents) == ("Will do", (asked.source_id,))


async def test_the_owner_never_looks_online_and_misses_nothing(accounts, colleague, log_in, room):
    async with xmpp_client(accounts.server, accounts.owner) as phone:
        await phone.befriend(colleague)
    await colleague.join(room, "priya")
    colleague.presences.clear()
    feed = RecordingFeed()
    wishes = ["<request xmlns='urn:xmpp:receipts'/>", "<markable xmlns='urn:xmpp:chat-markers:0'/>"]
    await colleague.send(accounts.owner, "before", extra=wishes)
    async with aclosing(accounts.listener(rooms=[room]).changes(feed)) as batches:
        await feed.catch_up(batches)
        await colleague.send(accounts.owner, "during", extra=wishes)
    assert texts(feed) == ["before"]
    assert colleague.seen_online(accounts.owner) == set()
    assert colleague.seen_online(room) == set()
    assert colleague.received == []
    phone = await log_in(accounts.owner)
    assert [await phone.receive(), await phone.receive()] == ["before", "during"]


async def test_a_carbon_brings_the_next_look_forward(accounts, owner, colleague):
    feed = RecordingFeed()
    feed.wait = lambda _: asyncio.Event().wait()
    async with aclosing(accounts.listener().changes(feed)) as batches:
        await feed.catch_up(batches)
        await owner.send(colleague.jid, "now")
        await feed.catch_up(batches)
    assert texts(feed) == ["now"]


async def test_the_bots_chat_and_reactions_are_left_out(accounts, owner, colleague, log_in):
    bot = await log_in(accounts.bot)
    await bot.send(owner.jid, "a brief")
    await owner.send(bot.jid, "done 1", extra=[SEALED])
    reaction = "<reactions xmlns='urn:xmpp:reactions:0' id='1'><reaction>👍</reaction></reactions>"
    await colleague.send(owner.jid, "👍", extra=[reaction])
    await colleague.send(owner.jid, "kept")
    feed = await read(accounts)
    assert (texts(feed), feed.batches[-1].unreadable) == (["kept"], 0)


async def test_a_note_to_oneself_is_one_item(accounts, owner):
    await owner.send(owner.jid, "buy stamps")
    assert texts(await read(accounts)) == ["buy stamps"]


async def test_a_sender_chooses_neither_date_nor_identity(accounts, owner, colleague):
    made_up = [
        "<delay xmlns='urn:xmpp:delay' stamp='2001-01-01T00:00:00Z'/>",
        f"<stanza-id xmlns='urn:xmpp:sid:0' by='{owner.jid}' id='same'/>",
    ]
    for text in ("one", "two"):
        await colleague.send(owner.jid, text, extra=made_up, message_id="same")
    feed = await read(accounts)
    assert texts(feed) == ["one", "two"]
    assert all(item.date.year > 2001 for item in feed.items)


@pytest.mark.parametrize(
    "sealed",
    [
        SEALED,
        "<encrypted xmlns='urn:xmpp:omemo:2'><payload>AAAA</payload></encrypted>",
        "<x xmlns='jabber:x:encrypted'>AAAA</x>",
        "<encryption xmlns='urn:xmpp:eme:0' namespace='urn:example:new'/>",
    ],
)
async def test_encrypted_messages_are_counted_and_not_stored(accounts, colleague, sealed):
    feed = RecordingFeed()
    for count in (1, 2):
        await colleague.send(accounts.owner, "Your client cannot read this", extra=[sealed])
        await feed.read(accounts.listener())
        assert (feed.items, feed.batches[-1].unreadable) == ([], count)


async def test_an_open_room_names_its_writers_whatever_they_claim(accounts, owner, colleague, room):
    await owner.join(room, "sam", whois="anyone")
    await colleague.join(room, "Priya")
    claim = f"<x xmlns='http://jabber.org/protocol/muc#user'><item jid='{owner.jid}'/></x>"
    await colleague.send(room, "I'll pay for lunch", kind="groupchat", extra=[claim])
    await owner.settle()
    room_id = owner.received[-1].xml.find("{urn:xmpp:sid:0}stanza-id").get("id")
    reply = f"<reply xmlns='urn:xmpp:reply:0' id='{room_id}'/>"
    await owner.send(room, "Thanks", kind="groupchat", extra=[reply])
    first, second = (await read(accounts, rooms=[room])).items
    assert (first.sender, first.to, first.room) == (Party(colleague.jid, "Priya"), (), room)
    assert (second.sender, second.parents) == (Party(owner.jid, "sam"), (first.source_id,))


async def test_the_owner_is_known_in_an_anonymous_room(accounts, colleague, room):
    async with xmpp_client(accounts.server, accounts.owner) as owner:
        await owner.join(room, "Sam")
        await publish_bookmark(owner, room, "Sam")
        await colleague.join(room, "Priya")
        await owner.send(room, "mine", kind="groupchat")
        await colleague.send(room, "hers", kind="groupchat")
        await colleague.send(f"{room}/Sam", "aside")
        await owner.send(f"{room}/Priya", "aside back")
        await owner.join(room, "Sam_away")
        await owner.send(room, "mine too", kind="groupchat")
    await colleague.join(room, "Sam")
    await colleague.send(room, "under a borrowed name", kind="groupchat")
    items = (await read(accounts)).items
    assert {item.text: (item.sender, item.room) for item in items} == {
        "mine": (Party(accounts.owner, "Sam"), room),
        "hers": (Party(f"{room}/priya", "Priya"), room),
        "aside": (Party(f"{room}/priya", "Priya"), f"{room}/priya"),
        "aside back": (Party(accounts.owner), f"{room}/priya"),
        "mine too": (Party(accounts.owner, "Sam_away"), room),
        "under a borrowed name": (Party(f"{room}/sam", "Sam"), room),
    }


async def test_both_bookmark_stores_are_read_but_not_rooms_left(tmp_path):
    rooms = {name: f"{name}@rooms.localhost" for name in ("old", "new", "left")}
    with prosody(modules=["mam"]) as server:
        accounts = Accounts(server, tmp_path)
        async with xmpp_client(server, accounts.owner) as owner:
            for name, room in rooms.items():
                await owner.join(room, "sam")
                await owner.send(room, name, kind="groupchat")
            await publish_bookmark(owner, rooms["new"], "sam")
            private = owner.stream.plugin["xep_0048"].stanza.Bookmarks()
            private.add_conference(rooms["old"], "sam", autojoin=True)
            private.add_conference(rooms["left"], "sam", autojoin=False)
            await owner.stream.plugin["xep_0049"].store(private)
        assert sorted(texts(await read(accounts))) == ["new", "old"]


async def test_a_room_that_cannot_be_read_is_named_and_stops_nothing(accounts, colleague, room):
    await colleague.join(room, "priya", membersonly=True)
    await colleague.send(room, "private", kind="groupchat")
    await colleague.send(accounts.owner, "kept")
    feed = await read(accounts, rooms=[room, "nowhere@rooms.localhost"])
    assert texts(feed) == ["kept"]
    closed, missing = feed.notices
    assert room in closed
    assert "Make that account a member" in closed
    assert "nowhere@rooms.localhost: there is no such room" in missing


@pytest.mark.parametrize(("days_away", "warned"), [(0, False), (30, True)])
async def test_an_expired_cursor_is_found_again_by_time(accounts, colleague, days_away, warned):
    await colleague.send(accounts.owner, "old")
    feed = await read(accounts)
    cursor = json.loads(feed.cursor)
    cursor["positions"][accounts.owner]["id"] = "expired"
    cursor["last_look"] = str((datetime.now(UTC) - timedelta(days=days_away)).date())
    feed.cursor = json.dumps(cursor)
    await colleague.send(accounts.owner, "new")
    await feed.read(accounts.listener())
    assert texts(feed) == ["old", "new"]
    assert ["may be missing" in notice for notice in feed.notices] == [True] * warned


@pytest.mark.parametrize(
    "setup", [{"modules": ()}, {"settings": "default_archive_policy = false"}], ids=["none", "off"]
)
async def test_a_server_without_an_archive_is_reported(tmp_path, room, setup):
    with prosody(**setup) as server:
        accounts = Accounts(server, tmp_path)
        async with xmpp_client(server, accounts.owner) as owner:
            await owner.join(room, "sam")
            await owner.send(room, "rooms have their own", kind="groupchat")
        feed = await read(accounts, rooms=[room])
        with pytest.raises(Unavailable, match="keeps no archive"):
            await accounts.listener().check()
    [notice] = feed.notices
    assert "keeps no archive" in notice
    assert texts(feed) == ["rooms have their own"]


async def test_nothing_is_lost_or_doubled_when_the_server_restarts_midway(tmp_path):
    sent = [str(number) for number in range(2 * PAGE_SIZE + 5)]
    with prosody() as server:
        accounts = Accounts(server, tmp_path)
        feed = RecordingFeed()
        async with xmpp_client(server, accounts.colleague) as colleague:
            for text in sent[:-1]:
                await colleague.send(accounts.owner, text)
        async with aclosing(accounts.listener().changes(feed)) as batches:
            feed.store(await anext(batches))
            await asyncio.to_thread(server.restart)
            with pytest.raises(Unavailable):
                await feed.catch_up(batches)
        async with xmpp_client(server, accounts.colleague) as colleague:
            await colleague.send(accounts.owner, sent[-1])
        await feed.read(accounts.listener())
    assert [entry.content[0].text for batch in feed.batches for entry in batch.entries] == sent
