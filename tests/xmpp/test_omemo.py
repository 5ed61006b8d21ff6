import logging
from contextlib import aclosing

import pytest

from prebrief.api import Reply, Unavailable
from tests.xmpp.accounts import RecordingFeed, talking
from tests.xmpp.test_chat import SEALED

pytestmark = pytest.mark.xmpp


async def test_the_bots_chat_is_encrypted_both_ways_across_restarts(
    accounts, owner, add_device, caplog
):
    caplog.set_level(logging.DEBUG)
    phone = await add_device(owner)
    feed = RecordingFeed()
    async with talking(accounts.chat(omemo=True), feed) as bot:
        assert bot.encrypted
        await phone.send(accounts.bot, "find zeppelin")
        assert await bot.command() == "find zeppelin"
        await bot.send(Reply.saying("The zeppelin is late."), "k1")
        await bot.until(lambda: feed.notices)
    brief = await owner.receive_stanza()
    assert "zeppelin" not in str(brief)
    assert await phone.open(brief) == "The zeppelin is late."

    await phone.send(accounts.bot, "today")
    async with talking(accounts.chat(omemo=True), feed) as bot:
        assert await bot.command() == "today"
        await bot.send(Reply.saying("The zeppelin is late."), "k1", again=True)
        await bot.send(Reply.saying("Nothing today."), "k2", again=True)
        await bot.until(lambda: not feed.batches[-1].backlog)
    assert await phone.open(await owner.receive_stanza()) == "Nothing today."
    [same_fingerprint] = feed.notices
    assert "fingerprint" in same_fingerprint
    assert "zeppelin" not in caplog.text
    for name in ("omemo.json", "conversation.json"):
        path = accounts.folder / "XmppChat" / accounts.bot / name
        assert path.stat().st_mode & 0o077 == 0
        assert "zeppelin" not in path.read_text()


async def test_nothing_goes_out_in_the_clear_if_it_cannot_be_encrypted(accounts, owner):
    async with talking(accounts.chat(omemo=True)) as bot:
        with pytest.raises(Unavailable, match="no OMEMO device"):
            await bot.send(Reply.saying("brief"), "k1")
    assert await owner.archived(accounts.bot) == []


async def test_the_listener_reads_both_directions_and_rooms_in_silence(
    accounts, owner, colleague, add_device, room
):
    phone, laptop = await add_device(owner), await add_device(colleague)
    await owner.join(room, "sam", whois="anyone")
    await colleague.join(room, "priya")
    await laptop.send(owner.jid, "from before it had a key")
    feed = await RecordingFeed().read(accounts.listener(omemo=True))
    await laptop.send(owner.jid, "Can you send the pricing?")
    await colleague.send(owner.jid, "garbled", extra=[SEALED])
    await phone.send(colleague.jid, "Will do")
    await phone.send(owner.jid, "note to self")
    await colleague.send(owner.jid, "plain")
    await laptop.send(room, "in the room", readers=[owner.jid], kind="groupchat")
    await feed.read(accounts.listener(omemo=True, rooms=[room]))
    assert {(item.sender.address, item.text, item.encrypted) for item in feed.items} == {
        (colleague.jid, "Can you send the pricing?", True),
        (owner.jid, "Will do", True),
        (owner.jid, "note to self", True),
        (colleague.jid, "plain", False),
        (colleague.jid, "in the room", True),
    }
    assert feed.batches[-1].unreadable == 2
    assert len(await colleague.archived(owner.jid)) == 1


async def test_a_crash_between_decrypting_and_storing_loses_nothing(
    accounts, owner, colleague, add_device
):
    laptop = await add_device(colleague)
    feed = await RecordingFeed().read(accounts.listener(omemo=True))
    await laptop.send(owner.jid, "only once decryptable")
    async with aclosing(accounts.listener(omemo=True).changes(feed)) as batches:
        while not (await anext(batches)).entries:
            pass
    await feed.read(accounts.listener(omemo=True))
    assert [item.text for item in feed.items] == ["only once decryptable"]
    assert feed.batches[-1].unreadable == 0
    assert (
        "decryptable"
        not in (accounts.folder / "XmppListener" / owner.jid / "omemo.json").read_text()
    )
