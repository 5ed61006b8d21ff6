import asyncio

import pytest

from prebrief.api import ConfigError, LoginRefused, Unavailable
from prebrief.testing import ScriptedOwner
from prebrief_plugins.chat.matrix import MatrixChat
from prebrief_plugins.sources.matrix import MatrixListener
from tests.matrix.gateway import error
from tests.servers.loopback import PASSWORD

pytestmark = pytest.mark.matrix


@pytest.fixture
def oauth(listener, gateway):
    gateway.browser_user = listener.owner
    listener.settings = {"homeserver": gateway.url}
    return listener


async def test_the_interview_finds_the_server_from_the_id(server, tmp_path):
    bot, ada = f"@bot:{server.name}", f"@ada:{server.name}"
    owner = ScriptedOwner(tmp_path, "bot", bot, str(server.ca_file), PASSWORD, bot, ada)
    settings = await MatrixChat.interview(owner)
    assert (settings.user, settings.owner) == (bot, ada)
    assert (settings.homeserver, settings.ca_file) == (server.url, server.ca_file)
    assert await settings.password.reveal() == PASSWORD


async def test_the_interview_asks_no_password_of_a_server_that_takes_none(oauth, gateway, tmp_path):
    # The gateway speaks no TLS, so discovery fails and the address is asked for.
    owner = ScriptedOwner(tmp_path, f"@ada:127.0.0.1:{gateway.port}", gateway.url)
    settings = await MatrixListener.interview(owner)
    assert (settings.homeserver, settings.password) == (gateway.url, None)


async def test_an_unknown_certificate_is_refused(listener):
    del listener.settings["ca_file"]
    with pytest.raises(Unavailable, match="set ca_file"):
        await listener.source().check()


async def test_a_wrong_password_is_tried_once(listener, harness, gateway):
    listener.settings = {"homeserver": gateway.url, "password": harness.secret("wrong")}
    with pytest.raises(LoginRefused, match="refused the password"):
        await listener.sync()
    assert gateway.requests == [("POST", "/_matrix/client/v3/login")]


async def test_a_server_with_no_device_grant_asks_for_a_password(listener):
    del listener.settings["password"]
    with pytest.raises(ConfigError, match="Set password"):
        await listener.log_in(listener.source())


async def test_a_short_rate_limit_is_waited_out_and_a_long_one_reported(listener, gateway):
    listener.settings["homeserver"] = gateway.url
    gateway.errors["/login"] = [error(429, retry_after_ms=330_000)]
    with pytest.raises(Unavailable, match="Try again in 330 seconds"):
        await listener.sync()
    await listener.add("first heron")
    gateway.errors["/sync"] = [error(429, retry_after_ms=10) for _ in range(2)]
    await listener.sync()
    assert await listener.texts() == ["first heron"]


async def test_the_device_grant_and_its_refresh(oauth, harness, gateway):
    with pytest.raises(LoginRefused, match="Run: prebrief login tested"):
        await oauth.sync()
    assert "give the code WXYZ-1234" in await oauth.log_in(oauth.source())
    async with harness.following(oauth.source()):
        for words in (["first heron"], ["first heron", "second otter"]):
            gateway.expire_tokens()
            await oauth.add(words[-1])
            await asyncio.gather(oauth.source().check(), oauth.source().check())
            await oauth.holds(*words)
    gateway.end_sessions()
    with pytest.raises(LoginRefused, match="Run: prebrief login tested"):
        await oauth.sync()
    await oauth.log_in(oauth.source())
    await oauth.sync()


async def test_a_fault_at_the_token_service_keeps_the_grant(oauth, gateway):
    await oauth.log_in(oauth.source())
    gateway.expire_tokens()
    gateway.errors["/oauth/token"] = [error(503)]
    with pytest.raises(Unavailable, match="503"):
        await oauth.sync()
    await oauth.sync()


@pytest.mark.parametrize(("approver", "words"), [(None, "turned down"), ("colleague", "not as")])
async def test_a_grant_counts_only_if_the_right_account_approves(oauth, gateway, approver, words):
    gateway.browser_user = approver and oauth.colleague
    with pytest.raises(LoginRefused, match=words):
        await oauth.log_in(oauth.source())
    with pytest.raises(LoginRefused, match="is not logged in"):
        await oauth.sync()


async def test_the_bot_works_with_a_grant_and_replaces_its_identity_in_the_browser(
    bot, gateway, open_client
):
    open_client(bot.user)
    gateway.browser_user = bot.user
    bot.settings = {"homeserver": gateway.url}
    assert f"Allow it at {gateway.url}/reset" in await bot.log_in(bot.chat(), "yes", "")
    async with bot.running():
        gateway.expire_tokens()
        await bot.command("today")
