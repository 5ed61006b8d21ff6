import asyncio
from datetime import UTC, datetime

import pytest
from aiohttp import web

from prebrief.api import ConfigError, LoginRefused, Unavailable
from prebrief.testing import SourceContract
from prebrief_plugins.sources import caldav
from prebrief_plugins.sources.caldav import CalDav
from prebrief_plugins.sources.caldav.settings import CalDavSettings
from tests.calendars.web_server import WebServer
from tests.servers.radicale import radicale

START = datetime(2026, 3, 2, 9, tzinfo=UTC)


class Account:
    def __init__(self, harness, server):
        self.harness = harness
        self.server = server

    def source(self, **changes):
        return CalDav(CalDavSettings(**self.server.settings | changes), self.harness.environment())

    async def add(self, words, calendar="Work"):
        await asyncio.to_thread(self.server.put_event, words, words, START, calendar=calendar)

    async def remove(self, words, calendar="Work"):
        await asyncio.to_thread(self.server.delete_event, words, calendar=calendar)

    async def go_down(self):
        await asyncio.to_thread(self.server.stop)

    async def come_back(self):
        await asyncio.to_thread(self.server.start)

    async def synced_titles(self, **changes):
        await self.harness.sync(self.source(**changes))
        return sorted(item.subject for item in await self.harness.items())


@pytest.mark.caldav
class TestCalDav(SourceContract):
    @pytest.fixture
    def world(self, harness):
        with radicale(password="pässwörd ✓") as server:
            yield Account(harness, server)

    async def test_a_restart_midway_and_changes_meanwhile(self, harness, world, monkeypatch):
        monkeypatch.setattr(caldav, "PAGE_SIZE", 2)
        for title in "abcde":
            await world.add(title)
        feed = await harness.feed()
        changes = world.source().changes(feed)
        await feed.take(await anext(changes))
        await world.go_down()
        with pytest.raises(Unavailable, match="Cannot reach"):
            await anext(changes)
        gone, renamed = sorted(item.subject for item in await harness.items())
        world.server.file_of(gone).unlink()
        file = world.server.file_of(renamed)
        file.write_text(file.read_text().replace(f"SUMMARY:{renamed}", "SUMMARY:renamed"))
        await world.come_back()
        assert await world.synced_titles() == sorted({*"abcde", "renamed"} - {gone, renamed})

    async def test_several_calendars(self, harness, world):
        world.server.add_calendar("Zu Hause")
        await world.add("mail@host+50 ü")
        await world.add("dentist", "Zu Hause")
        assert await world.synced_titles(calendars=["work"]) == ["mail@host+50 ü"]
        assert await world.synced_titles() == ["dentist", "mail@host+50 ü"]

        before = await harness.items()
        await world.remove("dentist", "Zu Hause")
        await world.add("dentist")
        await world.synced_titles()
        assert await harness.items() == before

        await world.add("swim", "Zu Hause")
        assert "swim" in await world.synced_titles()
        world.server.delete_calendar("Zu Hause")
        assert "swim" not in await world.synced_titles()

    async def test_a_bad_event_costs_only_itself(self, world):
        await world.add("good")
        await world.add("odd")
        file = world.server.file_of("odd")
        file.write_text(file.read_text().replace("SUMMARY:odd", "SUMMARY:odd\ufffe"))
        world.server.put_event("endless", "endless", START, rrule={"freq": "secondly", "count": 99})
        assert [title[:3] for title in await world.synced_titles()] == ["goo", "odd"]

    async def test_what_is_wrong_with_the_settings_is_named(self, harness, world):
        assert await world.source().check() == "Found 1 calendar: Work."
        with pytest.raises(LoginRefused, match="app password"):
            await world.source(password=harness.secret("wrong")).check()
        for url in (world.server.url, f"{world.server.url}{world.server.user}/"):
            with pytest.raises(Unavailable, match="ca_file"):
                await world.source(url=url, ca_file=None).check()
        with pytest.raises(ConfigError, match=r"no calendar named 'Wrok'\. .* Work"):
            await world.source(calendars=["Wrok"]).check()

    async def test_an_error_page_is_not_an_empty_account(self, harness, world, certificates):
        await world.add("first heron")
        await harness.sync(world.source())
        for status in (200, 404, 500, 503):
            page = {"status": status, "text": "<p>Back soon", "content_type": "text/html"}
            async with WebServer(certificates, lambda _, page=page: web.Response(**page)) as other:
                with pytest.raises(Unavailable):
                    await harness.sync(world.source(url=other.url, ca_file=other.ca_file))
        assert await harness.containing("first heron")


@pytest.mark.parametrize("url", ["http://dav.example.org/", "https://ada:pw@dav.example.org/"])
def test_an_address_that_would_bare_the_password_is_refused(url):
    with pytest.raises(ValueError, match="password"):
        CalDavSettings(url=url, user="ada", password={"env": "PASSWORD"})
