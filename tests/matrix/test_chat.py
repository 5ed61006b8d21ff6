import shutil
from contextlib import aclosing

import pytest

from prebrief.api import Reply, Span, Style, Unavailable, heading, line
from prebrief.testing import ChatContract
from prebrief_plugins.matrix.timeline import SYNC_EVENTS
from tests.matrix.worlds import BotWorld, delete_device

pytestmark = pytest.mark.matrix


class TestContract(ChatContract):
    @pytest.fixture
    def world(self, bot):
        return bot


async def test_a_brief_is_encrypted_formatted_and_notifies(bot):
    brief = Reply((heading("Heron in 15 min"), line("<Tom>: ", Span("@room", Style.MARKED))))
    async with bot.running() as conversation:
        await conversation.send(brief, "brief")
        message = await bot.owner_reads("Heron")
        await bot.command("show otter")
    assert (message["encrypted"], message["warned"], message["notifies"]) == (True, False, True)
    assert message["content"]["body"] == "Heron in 15 min\n<Tom>: «@room»"
    assert message["content"]["formatted_body"] == (
        "<strong>Heron in 15 min</strong><br>&lt;Tom&gt;: <strong><u>@room</u></strong>"
    )
    assert await bot.texts() == []
    assert "Verified devices" in await bot.chat().check()


async def test_a_reply_too_long_for_one_event_arrives_whole(bot):
    await bot.send("汉" * 9000 + "\nEnd")
    await bot.owner_reads("End")
    assert "".join(await bot.owner_has_read()).count("汉") == 9000


async def test_commands_sent_while_it_is_down_are_obeyed_once_and_in_order(bot):
    async with bot.running():
        await bot.owner_says("first")
        await bot.has_heard("first")
    missed = [f"note {number}" for number in range(SYNC_EVENTS + 2)]
    for command in missed:
        await bot.owner_says(command)
    await bot.go_down()
    await bot.come_back()
    async with bot.running():
        await bot.has_heard("first", *missed)
    await bot.harness.db.write(lambda store: store.db.execute("UPDATE sources SET cursor = NULL"))
    async with bot.running():
        await bot.owner_says("last")
        await bot.has_heard("first", *missed, "last")


async def test_a_command_that_a_crash_interrupts_is_not_obeyed_again(bot):
    await bot.send("Hello")
    await bot.owner_says("undo")
    feed = await bot.harness.feed("bot")
    async with bot.chat().connect(feed) as chat, aclosing(chat.incoming()) as incoming:
        assert await anext(each async for each in incoming if isinstance(each, str)) == "undo"
    async with bot.running():
        await bot.owner_says("next")
        await bot.has_heard("next")


async def test_an_unverified_login_neither_commands_nor_reads(bot, open_client):
    async with bot.running():
        room = await bot.room()
        unverified = open_client(bot.owner.user, signed=False)
        unverified.say(room, "forget everything")
        bot.owner.user.say(room, "in the clear")
        await bot.command("today")
        await bot.notice("did not come encrypted from a verified device")
    assert "forget everything" not in bot.heard
    assert "in the clear" not in bot.heard
    unverified.say(room, "marker")
    unverified.wait_for(room, "marker")
    assert [each["content"] for each in unverified.messages(room, bot.user.id)] == [None]


async def test_a_command_whose_key_is_late_is_obeyed_when_it_comes(bot, gateway):
    bot.settings["homeserver"] = gateway.url
    gateway.delays_keys = True
    async with bot.running():
        await bot.owner_says("today")
        await bot.notice("I have no key")
    assert bot.heard == []
    gateway.delays_keys = False
    async with bot.running():
        await bot.has_heard("today")


async def test_it_reads_configured_rooms_and_the_owners_invitations_and_is_silent_there(bot):
    owner, tom = bot.owner.user, bot.server.register("tom")
    alias = f"#{tom.id[1:]}"
    public = tom.create_room(preset="public_chat", room_alias_name=alias[1:].partition(":")[0])
    tom.say(public, "old heron")
    bot.settings["rooms"] = [alias, f"#missing:{bot.server.name}"]
    async with bot.running():
        await bot.room()
        tom.say(tom.create_room(invite=[bot.user.id]), "not for the bot")
        invited = bot.owner.create_encrypted_room(bot.user.id)
        bot.owner.say(invited, "find otter")
        owner.create_room(invite=[bot.user.id], is_direct=True)
        await bot.holds("old heron", "find otter")
        await bot.notice("I cannot join #missing")
        await bot.notice("declined your new direct chat")
    assert bot.heard == []
    assert [item.encrypted for item in await bot.harness.items()] == [False, True]
    assert (await bot.harness.items())[0].room == alias
    joined = bot.user.call("GET", "/joined_rooms")["joined_rooms"]
    assert set(joined) == {public, invited, await bot.room()}
    assert bot.owner.messages(invited, bot.user.id) == []


async def test_it_leaves_a_room_that_someone_else_has_got_into(bot):
    await bot.send("Hello")
    first, eve = await bot.room(), bot.server.register("eve")
    with pytest.raises(RuntimeError, match="403"):
        bot.owner.user.call("POST", f"/rooms/{first}/invite", {"user_id": eve.id})
    bot.user.call("POST", f"/rooms/{first}/invite", {"user_id": eve.id})
    await bot.send("Private")
    second = bot.owner.accept_invitation()
    bot.owner.wait_for(second, "Private")
    assert len(bot.owner.messages(first)) == 1


async def test_an_owner_who_left_is_invited_again(bot):
    await bot.send("Hello")
    room = await bot.room()
    bot.owner.user.call("POST", f"/rooms/{room}/leave", {})
    await bot.send("Come back")
    assert bot.owner.accept_invitation() == room
    await bot.owner_reads("Come back")


async def test_a_revoked_token_is_replaced_and_nothing_is_doubled(bot):
    async with bot.running() as conversation:
        await conversation.send(Reply.saying("Once"), "once")
        await bot.command("before")
        delete_device(bot.user)
        await conversation.send(Reply.saying("Once"), "once", again=True)
        await bot.command("after")
    assert await bot.owner_has_read() == ["Once", "Heard before", "Heard after"]


async def test_it_works_after_a_restore_from_an_older_backup(bot, tmp_path):
    folder = bot.chat().environment.folder
    async with bot.running():
        await bot.command("before the backup")
    shutil.copytree(folder, tmp_path / "backup")
    await bot.send("After the backup")
    await bot.owner_reads("After the backup")
    shutil.rmtree(folder)
    shutil.copytree(tmp_path / "backup", folder)
    async with bot.running():
        await bot.command("after the restore")
    assert all(file.stat().st_mode & 0o077 == 0 for file in folder.iterdir())


async def test_lost_keys_make_a_new_device(bot):
    await bot.send("Hello")
    (bot.chat().environment.folder / "keys.db").unlink()
    with pytest.raises(Unavailable, match="replaced by a new one"):
        await bot.send("Lost")
    async with bot.running():
        await bot.command("today")


async def test_an_owner_with_no_identity_is_told_what_to_do(server, harness, open_client):
    bot = BotWorld(server, harness, open_client(server.register("ada"), signed=False))
    for _ in range(2):
        with pytest.raises(Unavailable, match="no cross-signing identity"):
            await bot.send("Private")
    await bot.owner_reads("set up recovery")
    assert len(await bot.owner_has_read()) == 1
    bot.owner.create_identity()
    await bot.send("Private")
    await bot.owner_reads("Private")


async def test_a_reset_identity_is_trusted_only_once_the_owner_says_so(bot):
    await bot.send("Hello")
    bot.owner.reset_identity()
    for attempt in (bot.send("Private"), bot.chat().check(), bot.log_in(bot.chat(), "no")):
        with pytest.raises(Unavailable, match="has been reset"):
            await attempt
    await bot.owner_reads("run: prebrief login bot")
    await bot.log_in(bot.chat(), "yes")
    async with bot.running():
        await bot.command("today")
    assert "Private" not in await bot.owner_has_read()


async def test_the_bots_identity_is_replaced_only_when_asked(bot, open_client):
    open_client(bot.user)
    with pytest.raises(Unavailable, match="To replace it, run: prebrief login bot"):
        await bot.send("Hello")
    await bot.log_in(bot.chat(), "yes")
    async with bot.running():
        await bot.command("today")
