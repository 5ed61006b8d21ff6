import shutil
from contextlib import aclosing

import pytest

from prebrief.api import Origin
from prebrief.testing import SourceContract, eventually
from prebrief_plugins.matrix import timeline
from tests.matrix.gateway import error
from tests.matrix.worlds import BotWorld, delete_device, edit_of, prebrief_device

pytestmark = pytest.mark.matrix


class TestContract(SourceContract):
    @pytest.fixture
    def world(self, listener):
        return listener


@pytest.fixture
def small_pages(monkeypatch):
    monkeypatch.setattr(timeline, "PAGE_EVENTS", 7)


@pytest.fixture
def secret(listener, open_client):
    """The same two people in an encrypted room, with clients that accept only signed devices."""
    listener.ada, listener.tom = open_client(listener.owner), open_client(listener.colleague)
    listener.room = listener.tom.create_encrypted_room(listener.owner.id)
    listener.ada.accept_invitation()
    return listener


async def verify(world):
    return await world.log_in(world.source(), world.ada.recovery_key)


def claims_fallback_key(user):
    """Use up one of the listener's one-time keys, and say whether there was none left."""
    wanted = {"one_time_keys": {user.id: {prebrief_device(user): "signed_curve25519"}}}
    (keys,) = user.call("POST", "/keys/claim", wanted)["one_time_keys"][user.id].values()
    (key,) = keys.values()
    return key.get("fallback", False)


async def test_an_encrypted_chat_is_read_and_leaves_no_trace(secret, harness, gateway):
    await verify(secret)
    secret.settings["homeserver"] = gateway.url
    async with harness.following(secret.source()):
        asked = secret.tom.say(secret.room, "Can you send the heron?")
        secret.ada.say(
            secret.room, "Sent.", **{"m.relates_to": {"m.in_reply_to": {"event_id": asked}}}
        )
        await secret.holds("Can you send the heron?", "Sent.")
        assert "It is verified" in await secret.source().check()
    question, answer = await harness.items()
    assert question.sender.address == secret.colleague.id
    assert [each.address for each in question.to] == [secret.owner.id]
    assert [each.address for each in answer.to] == [secret.colleague.id]
    assert (question.encrypted, answer.parents) == (True, (asked,))
    assert question.link.startswith(f"https://matrix.to/#/{secret.room}/{asked}?via=")
    assert await harness.notices() == []

    presence = secret.colleague.call("GET", f"/presence/{secret.owner.id}/status")
    assert presence["presence"] == "offline"
    seen = secret.colleague.call("GET", "/sync")["rooms"]["join"][secret.room]
    assert seen["ephemeral"]["events"] == []
    written = {path.rpartition("/v3")[2] for method, path in gateway.requests if method != "GET"}
    assert written <= {"/keys/query", "/keys/upload"}
    kept = b"".join(file.read_bytes() for file in secret.source().environment.folder.iterdir())
    assert secret.ada.recovery_key.replace(" ", "").encode() not in kept.replace(b" ", b"")


async def test_the_key_backup_opens_history_while_it_runs(secret, harness):
    first = secret.tom.say(secret.room, "old heron")
    secret.tom.say(secret.room, "* old otter", **edit_of(first, "old otter"))
    regretted = secret.tom.say(secret.room, "regretted")
    secret.ada.wait_for(secret.room, "regretted")
    secret.ada.back_up_keys()
    await secret.sync()
    assert (await secret.texts(), (await harness.health()).unreadable) == ([], 3)
    await secret.notice("run: prebrief login tested")
    secret.colleague.redact(secret.room, regretted)
    async with harness.following(secret.source()):
        wrong = secret.tom.recovery_key
        said = await secret.log_in(secret.source(), "EsT1 typo", wrong, secret.ada.recovery_key)
        await secret.holds("old otter")
    assert "typing error" in said
    assert "not the present recovery key" in said
    await secret.sync()
    assert (await harness.health()).unreadable == 0


async def test_a_key_that_comes_after_a_restart_opens_its_message(secret, harness, gateway):
    await verify(secret)
    secret.settings["homeserver"] = gateway.url
    gateway.delays_keys = True
    secret.tom.say(secret.room, "late heron")
    await secret.sync()
    assert (await secret.texts(), (await harness.health()).unreadable) == ([], 1)
    async with harness.following(secret.source()):
        await secret.add("marker")
        await secret.holds("marker")
        gateway.delays_keys = False
        await secret.holds("marker", "late heron")


async def test_a_batch_that_was_never_stored_is_read_again(secret, harness):
    await verify(secret)
    await secret.sync()
    secret.tom.say(secret.room, "first heron")
    async with aclosing(secret.source().changes(await harness.feed())) as changes:
        assert (await anext(changes)).entries
    await secret.sync()
    assert await secret.texts() == ["first heron"]


async def test_it_is_reached_when_its_one_time_keys_have_run_out(secret):
    await verify(secret)
    assert any(claims_fallback_key(secret.owner) for _ in range(60))
    secret.tom.say(secret.room, "first heron")
    await secret.sync()
    assert await secret.texts() == ["first heron"]
    assert not claims_fallback_key(secret.owner)


async def test_a_channel_broken_by_a_restore_is_mended(secret, tmp_path):
    await verify(secret)
    folder = secret.source().environment.folder
    shutil.copytree(folder, tmp_path / "backup")
    assert any(claims_fallback_key(secret.owner) for _ in range(60))
    await secret.sync()
    shutil.copytree(tmp_path / "backup", folder, dirs_exist_ok=True)
    secret.tom.say(secret.room, "sent to a key that the backup lacks")
    await secret.sync()
    secret.owner.say(secret.room, "marker")
    secret.tom.wait_for(secret.room, "marker")
    secret.tom.discard_session(secret.room)
    secret.tom.say(secret.room, "first heron")
    await secret.sync()
    assert await secret.texts() == ["first heron", "marker"]


async def test_a_reset_identity_asks_for_the_new_recovery_key(secret, harness):
    await verify(secret)
    await secret.sync()
    async with harness.following(secret.source()):
        secret.ada.reset_identity()
        await secret.notice("has not signed the device")
        await verify(secret)
        secret.tom.say(secret.room, "first heron")
        await secret.holds("first heron")


async def test_it_skips_the_bots_room(secret, harness):
    await verify(secret)
    bot = BotWorld(secret.server, harness, secret.ada)
    secret.bots = [bot.user.id]
    async with bot.running():
        await bot.command("find otter")
    secret.tom.say(secret.room, "first heron")
    await secret.sync()
    assert (await secret.texts(), (await harness.health()).unreadable) == (["first heron"], 0)


async def test_history_and_gaps_are_read_across_restarts(listener, harness, small_pages):
    said = [f"message {number}" for number in range(90)]
    first = listener.colleague.say(listener.room, "draft")
    listener.colleague.say(listener.room, "* final", **edit_of(first, "final"))
    for text in said[:45]:
        await listener.add(text)
    feed = await harness.feed()
    async with aclosing(listener.source().changes(feed)) as changes:
        while not feed.cursor:
            await feed.take(await anext(changes))
    assert 0 < len(await listener.texts()) < 45
    for text in said[45:]:
        await listener.add(text)
    await listener.go_down()
    await listener.come_back()
    await listener.sync()
    assert await listener.texts() == sorted([*said, "final"])


async def test_edits_and_their_redaction(listener):
    tom, room = listener.colleague, listener.room
    original = tom.say(room, "40 seats")
    await listener.sync()
    tom.say(room, "* 45 seats", **edit_of(original, "45 seats"))
    last = tom.say(room, "* 50 seats", **edit_of(original, "50 seats"))
    listener.owner.say(room, "* no seats", **edit_of(original, "no seats"))
    await listener.sync()
    assert await listener.texts() == ["50 seats"]
    tom.redact(room, last)
    await listener.sync()
    assert await listener.texts() == ["45 seats"]
    tom.redact(room, original)
    await listener.sync()
    assert await listener.texts() == []


async def test_rooms_that_are_joined_renamed_and_left(listener, harness):
    ada, tom = listener.owner, listener.colleague
    room = tom.create_room(preset="public_chat", name="Harbor")
    listener.server.register("eve").join(room)
    for number in range(timeline.SYNC_EVENTS + 1):
        tom.say(room, f"before {number}")
    await listener.sync()
    ada.join(room)
    await listener.sync()
    tom.call("PUT", f"/rooms/{room}/state/m.room.name", {"name": "Quay"})
    tom.say(room, "Build failed", msgtype="m.notice")
    ada.call("POST", f"/rooms/{room}/leave", {})
    tom.say(room, "after")
    await listener.sync()
    *before, notice = await harness.items()
    assert len(before) == timeline.SYNC_EVENTS + 1
    assert {(item.room, item.to, item.origin) for item in before} == {("Harbor", (), Origin.PERSON)}
    assert (notice.room, notice.origin) == ("Harbor", Origin.AUTOMATIC)


async def test_malformed_events_cost_nothing_else(listener, harness):
    tom, room = listener.colleague, listener.room
    await listener.sync()
    megolm = {"algorithm": "m.megolm.v1.aes-sha2", "session_id": "none", "ciphertext": 7}
    olm = {
        "algorithm": "m.olm.v1.curve25519-aes-sha2",
        "sender_key": "otter",
        "ciphertext": "heron",
    }
    for number, content in enumerate([{}, megolm, olm, {"session_id": []}]):
        tom.call("PUT", f"/rooms/{room}/send/m.room.encrypted/{number}", content)
        to_device = {"messages": {listener.owner.id: {"*": content}}}
        tom.call("PUT", f"/sendToDevice/m.room.encrypted/{number}", to_device)
    tom.say(room, "first heron", **{"m.relates_to": {"m.in_reply_to": 7}})
    await listener.sync()
    assert (await listener.texts(), (await harness.health()).unreadable) == (["first heron"], 1)


async def test_one_rooms_broken_history_holds_nothing_up(listener, gateway):
    listener.settings["homeserver"] = gateway.url
    for number in range(timeline.SYNC_EVENTS + 1):
        await listener.add(f"message {number}")
    gateway.errors["/messages"] = [error(502)]
    await listener.sync()
    assert len(await listener.texts()) == timeline.SYNC_EVENTS
    await listener.sync()
    assert len(await listener.texts()) == timeline.SYNC_EVENTS + 1


async def test_a_revoked_token_is_replaced_while_it_runs(listener, harness):
    await listener.add("first heron")
    async with harness.following(listener.source()):
        await eventually(listener.texts)
        delete_device(listener.owner)
        await listener.add("second otter")
        await listener.holds("first heron", "second otter")
    published = listener.owner.call("POST", "/keys/query", {"device_keys": {listener.owner.id: []}})
    assert len(published["device_keys"][listener.owner.id]) == 1
