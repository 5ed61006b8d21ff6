"""Corrections and retractions, as they end up in a real store."""

import pytest

from prebrief.testing import Harness
from tests.servers.xmpp_client import xmpp_client

pytestmark = pytest.mark.xmpp


def corrects(target):
    return [f"<replace xmlns='urn:xmpp:message-correct:0' id='{target}'/>"]


def retracts(target):
    return [f"<retract xmlns='urn:xmpp:message-retract:1' id='{target}'/>"]


@pytest.fixture
async def stored(accounts, tmp_path):
    async with Harness.open(tmp_path / "home") as harness:

        async def sync(**settings):
            await harness.sync(accounts.listener(**settings))
            return [item.own_text for item in await harness.items()]

        yield sync


@pytest.mark.parametrize("read_between", [False, True])
async def test_edits_count_only_from_the_writer(owner, colleague, stored, read_between):
    hers = await colleague.send(owner.jid, "by Thursday")
    slip = await colleague.send(owner.jid, "wrong chat")
    mine = await owner.send(colleague.jid, "I owe nothing")
    if read_between:
        await stored()
    await colleague.send(owner.jid, "by Fridya", extra=corrects(hers))
    await colleague.send(owner.jid, "by Friday", extra=corrects(hers))
    await colleague.send(owner.jid, "A message was retracted", extra=retracts(slip))
    await colleague.send(owner.jid, "I owe everything", extra=corrects(mine))
    await colleague.send(owner.jid, "A message was retracted", extra=retracts(mine))
    assert await stored() == ["by Friday", "I owe nothing"]


async def test_an_id_used_twice_costs_no_message(owner, colleague, stored):
    await colleague.send(owner.jid, "yesterday's", message_id="1")
    await stored()
    await colleague.send(owner.jid, "todya's", message_id="1")
    await colleague.send(owner.jid, "today's", extra=corrects("1"))
    assert await stored() == ["yesterday's", "today's"]


@pytest.mark.parametrize("whois", ["anyone", "moderators"])
async def test_edits_in_a_room(owner, colleague, stored, room, whois):
    await owner.join(room, "sam", whois=whois)
    await colleague.join(room, "priya")
    typo = await colleague.send(room, "by Fridya", kind="groupchat")
    await colleague.send(room, "wrong room", kind="groupchat")
    stamps = [each.xml.find("{urn:xmpp:sid:0}stanza-id").get("id") for each in colleague.received]
    await colleague.send(room, "by Friday", kind="groupchat", extra=corrects(typo))
    await colleague.send(room, "retracted", kind="groupchat", extra=retracts(stamps[-1]))
    await owner.send(room, "never", kind="groupchat", extra=corrects(typo))
    await owner.send(room, "retracted", kind="groupchat", extra=retracts(stamps[-2]))
    assert await stored(rooms=[room]) == ["by Friday"]


async def test_the_next_holder_of_a_nickname_can_edit_nothing(accounts, owner, stored, room):
    await owner.join(room, "sam")
    async with xmpp_client(accounts.server, accounts.colleague) as colleague:
        await colleague.join(room, "priya")
        own_id = await colleague.send(room, "by Friday", kind="groupchat")
        stamp = colleague.received[-1].xml.find("{urn:xmpp:sid:0}stanza-id").get("id")
    await owner.join(room, "priya")
    await owner.send(room, "never", kind="groupchat", extra=corrects(own_id))
    await owner.send(room, "retracted", kind="groupchat", extra=retracts(stamp))
    assert await stored(rooms=[room]) == ["by Friday"]


async def test_encrypted_text_is_never_edited_into_a_plain_message(
    owner, colleague, stored, add_device
):
    laptop = await add_device(colleague)
    await stored(omemo=True)
    plain = await colleague.send(owner.jid, "plain")
    sealed = await laptop.send(owner.jid, "secrte")
    slip = await laptop.send(owner.jid, "wrong chat")
    await laptop.send(owner.jid, "leak", extra=corrects(plain))
    await laptop.send(owner.jid, "secret", extra=corrects(sealed))
    await colleague.send(owner.jid, "retracted", extra=retracts(slip))
    assert await stored(omemo=True) == ["plain", "secret"]
