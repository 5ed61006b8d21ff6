import asyncio
from xml.etree.ElementTree import fromstring

import pytest
from slixmpp import JID

from prebrief.api import Reply, Unavailable
from prebrief_plugins.chat.xmpp.courier import MAX_CHARACTERS
from prebrief_plugins.xmpp.archive import PAGE_SIZE
from tests.servers.prosody import prosody
from tests.servers.xmpp_client import xmpp_client
from tests.xmpp.accounts import Accounts, RecordingFeed, talking

pytestmark = pytest.mark.xmpp

SEALED = (
    "<encrypted xmlns='eu.siacs.conversations.axolotl'>"
    "<header sid='1'><iv>AAAA</iv></header><payload>AAAA</payload></encrypted>"
)


async def change_blocklist(client, action, jid):
    request = client.stream.make_iq_set()
    request.append(
        fromstring(f"<{action} xmlns='urn:xmpp:blocking'><item jid='{jid}'/></{action}>")
    )
    await request.send()


async def test_a_stranger_learns_nothing(accounts, owner, colleague):
    async with talking(accounts.chat()) as bot:
        colleague.stream.send_presence_subscription(accounts.bot)
        await colleague.send(accounts.bot, "find salary")
        await colleague.send(accounts.bot, "find salary", extra=[SEALED])
        await owner.send(accounts.bot, "today")
        assert await bot.command() == "today"
        await bot.send(Reply.saying("Nothing today."), "k1")
    await colleague.settle()
    assert colleague.received == []
    assert colleague.seen_online(accounts.bot) == set()
    assert colleague.stream.client_roster[accounts.bot]["subscription"] == "none"


async def test_the_owner_may_add_the_bot_as_a_contact(accounts, owner):
    async with talking(accounts.chat()):
        owner.stream.send_presence_subscription(accounts.bot)
        online = await owner.stream.wait_until("got_online", 60)
    assert online["from"].bare == accounts.bot


async def test_a_command_forwarded_in_the_owners_name_is_not_obeyed(accounts, owner, colleague):
    forwarded = (
        "<forwarded xmlns='urn:xmpp:forward:0'>"
        "<delay xmlns='urn:xmpp:delay' stamp='2030-01-01T00:00:00Z'/>"
        f"<message xmlns='jabber:client' from='{owner.jid}/phone' type='chat'>"
        "<body>forget all</body></message></forwarded>"
    )
    wrappers = [
        f"<result xmlns='urn:xmpp:mam:2' id='1'>{forwarded}</result>",
        f"<received xmlns='urn:xmpp:carbons:2'>{forwarded}</received>",
    ]
    async with talking(accounts.chat()) as bot:
        for wrapper in wrappers:
            await colleague.send(accounts.bot, None, extra=[wrapper])
        await owner.send(accounts.bot, "today")
        assert await bot.command() == "today"


async def test_commands_that_came_while_away_are_taken_once_and_in_order(accounts, owner):
    await owner.send(accounts.bot, "before the first start")
    async with talking(accounts.chat()) as bot:
        assert await bot.command() == "before the first start"
        await owner.send(accounts.bot, "into a dying connection")
    commands = [f"note {number}" for number in range(PAGE_SIZE + 5)]
    for command in commands:
        await owner.send(accounts.bot, command)
    async with talking(accounts.chat()) as bot:
        assert await bot.command() == "into a dying connection"
        assert [await bot.command() for _ in commands] == commands
    async with talking(accounts.chat()) as bot:
        await owner.send(accounts.bot, "today")
        assert await bot.command() == "today"


async def test_a_new_installation_does_not_run_the_old_ones_commands(accounts, owner):
    async with talking(accounts.chat()) as bot:
        await owner.send(accounts.bot, "forget priya")
        await bot.command()
    accounts.folder /= "new"
    async with talking(accounts.chat()) as bot:
        await owner.send(accounts.bot, "today")
        assert await bot.command() == "today"


async def test_a_correction_is_no_second_command_and_a_reply_loses_its_quote(accounts, owner):
    async with talking(accounts.chat()) as bot:
        first = await owner.send(accounts.bot, "note cal Tom")
        correction = f"<replace xmlns='urn:xmpp:message-correct:0' id='{first}'/>"
        await owner.send(accounts.bot, "note call Tom", extra=[correction])
        quote = (
            "<fallback xmlns='urn:xmpp:fallback:0' for='urn:xmpp:reply:0'>"
            "<body start='0' end='8'/></fallback>"
        )
        await owner.send(accounts.bot, "> brief\ndone 1", extra=[quote])
        assert [await bot.command(), await bot.command()] == ["note cal Tom", "done 1"]


async def test_an_encrypted_command_gets_one_reply_that_says_what_to_install(accounts, owner):
    async with talking(accounts.chat()) as bot:
        await owner.send(accounts.bot, "I sent you an OMEMO message", extra=[SEALED])
        await owner.send(accounts.bot, "today")
        assert await bot.command() == "today"
    async with talking(accounts.chat()) as bot:
        await owner.send(accounts.bot, "todo")
        assert await bot.command() == "todo"
    [reply] = await owner.archived(accounts.bot)
    assert "prebrief[omemo]" in reply


async def test_other_peoples_text_stays_text(accounts, owner):
    text = "/me *bold* <body>&amp; ]]>\n> ```\x0b\x00\x1b"
    async with talking(accounts.chat()) as bot:
        await bot.send(Reply.saying(text), "k1")
    message = await owner.receive_stanza()
    assert message["body"] == "\u2060/me *bold* <body>&amp; ]]>\n> ```"
    assert message.xml.find("{urn:xmpp:styling:0}unstyled") is not None


async def test_a_huge_reply_is_cut_and_says_so(accounts, owner):
    async with talking(accounts.chat()) as bot:
        await bot.send(Reply.saying('"' * 300_000), "k1")
    text = await owner.receive()
    assert len(text) == MAX_CHARACTERS
    assert "cut short" in text


async def test_an_earlier_attempt_is_found_far_back_in_the_archive(accounts, owner):
    async with talking(accounts.chat()) as bot:
        await bot.send(Reply.saying("brief"), "k1")
    for _ in range(PAGE_SIZE + 5):
        await owner.send(accounts.bot, "more")
    async with talking(accounts.chat()) as bot:
        await bot.send(Reply.saying("brief"), "k1", again=True)
        await bot.send(Reply.saying("another"), "k2", again=True)
    assert await owner.archived(accounts.bot) == ["brief", "another"]


async def test_the_end_of_a_long_conversation_is_found(accounts, owner):
    for number in range(PAGE_SIZE * 2):
        await owner.send(accounts.bot, f"note {number}")
    async with talking(accounts.chat()) as bot:
        await bot.send(Reply.saying("brief"), "k1")
        await bot.send(Reply.saying("brief"), "k1", again=True)
    assert await owner.archived(accounts.bot) == ["brief"]


async def test_a_bounce_is_no_delivery_though_the_archive_lists_it(accounts, owner):
    await change_blocklist(owner, "block", accounts.bot)
    async with talking(accounts.chat()) as bot:
        with pytest.raises(Unavailable, match="undelivered"):
            await bot.send(Reply.saying("brief"), "k1")
    await change_blocklist(owner, "unblock", accounts.bot)
    for _ in range(2):
        async with talking(accounts.chat()) as bot:
            await bot.send(Reply.saying("brief"), "k1", again=True)
    assert await owner.archived(accounts.bot) == ["brief"]


@pytest.mark.parametrize(
    ("misspelt", "complaint"),
    [("nobody@localhost", "came back"), ("sam@elsewhere.localhost", "cannot reach elsewhere")],
)
async def test_a_misspelt_owner_is_reported(accounts, misspelt, complaint):
    async with talking(accounts.chat(owner=misspelt)) as bot:
        with pytest.raises(Unavailable, match=complaint):
            await bot.send(Reply.saying("brief"), "k1")


async def test_a_configured_room_is_read_but_neither_obeyed_nor_entered(accounts, owner, room):
    await owner.join(room, "sam", whois="anyone")
    await owner.send(room, "find salary", kind="groupchat")
    async with talking(accounts.chat(rooms=[room])) as bot:
        await bot.until(lambda: bot.feed.items)
    [item] = bot.feed.items
    assert (item.text, item.room, item.sender.address) == ("find salary", room, owner.jid)
    await owner.settle()
    assert owner.seen_online(room) == {"sam"}
    assert [message["body"] for message in owner.received] == ["find salary"]


async def invite_directly(client, room, guest):
    await client.send(guest, None, extra=[f"<x xmlns='jabber:x:conference' jid='{room}'/>"])


async def invite_through_room(client, room, guest):
    client.stream.plugin["xep_0045"].invite(JID(room), JID(guest))
    await client.settle()


@pytest.mark.parametrize("invite", [invite_directly, invite_through_room])
async def test_only_the_owners_invitation_counts(accounts, owner, colleague, room, invite):
    await colleague.join(f"other{room}", "priya", whois="anyone")
    await colleague.send(f"other{room}", "planted", kind="groupchat")
    await owner.join(room, "sam", whois="anyone", membersonly=invite is invite_through_room)
    await owner.send(room, "first", kind="groupchat")
    feed = RecordingFeed()
    async with talking(accounts.chat(), feed) as bot:
        await invite(colleague, f"other{room}", accounts.bot)
        made_up = f"<x xmlns='http://jabber.org/protocol/muc#user'><invite from='{owner.jid}'/></x>"
        await colleague.send(accounts.bot, None, extra=[made_up])
        await invite(owner, room, accounts.bot)
        await bot.until(lambda: feed.items)
    await owner.send(room, "second", kind="groupchat")
    async with talking(accounts.chat(), feed) as bot:
        await bot.until(lambda: len(feed.items) > 1 and not feed.batches[-1].backlog)
    assert [item.text for item in feed.items] == ["first", "second"]
    assert feed.notices == []


async def test_an_anonymous_invitation_is_not_followed_but_explained(accounts, owner, room):
    await owner.join(room, "sam")
    await owner.send(room, "first", kind="groupchat")
    async with talking(accounts.chat()) as bot:
        await invite_through_room(owner, room, accounts.bot)
        await bot.until(lambda: bot.feed.notices)
    assert "add its address to rooms" in bot.feed.notices[0]
    assert bot.feed.items == []


async def test_it_works_on_a_server_without_an_archive(tmp_path):
    with prosody(modules=()) as server:
        accounts = Accounts(server, tmp_path)
        assert "no archive" in await accounts.chat().check()
        async with xmpp_client(server, accounts.owner) as owner:
            await owner.send(accounts.bot, "todo")
            async with talking(accounts.chat()) as bot:
                await owner.send(accounts.bot, "todo")
                assert [await bot.command(), await bot.command()] == ["todo", "todo"]
                await bot.send(Reply.saying("brief"), "k1", again=True)
            assert await owner.receive() == "brief"


async def test_nothing_is_lost_or_doubled_when_the_server_restarts(tmp_path):
    with prosody() as server:
        accounts = Accounts(server, tmp_path)
        async with xmpp_client(server, accounts.owner) as owner, talking(accounts.chat()) as bot:
            await owner.send(accounts.bot, "one")
            assert await bot.command() == "one"
            await bot.send(Reply.saying("first"), "k1")
            await asyncio.to_thread(server.restart)
            with pytest.raises(Unavailable):
                await bot.send(Reply.saying("second"), "k2")
            with pytest.raises(Unavailable):
                await bot.command()
        async with xmpp_client(server, accounts.owner) as owner:
            await owner.send(accounts.bot, "two")
            async with talking(accounts.chat()) as bot:
                assert await bot.command() == "two"
                await bot.send(Reply.saying("first"), "k1", again=True)
                await bot.send(Reply.saying("second"), "k2", again=True)
            assert await owner.archived(accounts.bot) == ["first", "second"]
