import hashlib

import pytest
from aiohttp import web

from prebrief.api import ConfigError, PrebriefError, Unavailable
from prebrief.testing import ScriptedOwner, SourceContract
from prebrief_plugins.sources import ics
from prebrief_plugins.sources.ics import IcsFeed, IcsSettings
from tests.calendars.samples import calendar, event
from tests.calendars.web_server import WebServer, redirect

SECRET_PATH = "/ada%40example.org/private-5ecret/basic.ics?key=a%2Fb"


class Published(WebServer):
    def __init__(self, harness, certificates):
        super().__init__(certificates, self._calendar)
        self.harness = harness
        self.titles = []

    def text(self, *lines):
        start = "DTSTART:20260302T090000Z"
        return calendar(*(event(start, f"SUMMARY:{t}", *lines, uid=t) for t in self.titles))

    def _calendar(self, request):
        etag = f'"{hashlib.sha256(self.text().encode()).hexdigest()}"'
        if request.raw_path != SECRET_PATH:
            return web.Response(status=404)
        if request.headers.get("If-None-Match") == etag:
            return web.Response(status=304)
        return web.Response(text=self.text(), headers={"ETag": etag})

    def source(self, url=None, **settings):
        secret = self.harness.secret(url or self.url.replace("https", "webcal") + SECRET_PATH)
        settings = IcsSettings(url=secret, **{"ca_file": self.ca_file} | settings)
        return IcsFeed(settings, self.harness.environment())

    async def add(self, words):
        self.titles.append(words)

    async def remove(self, words):
        self.titles.remove(words)

    go_down = WebServer.stop
    come_back = WebServer.start


async def first_batch(harness, source):
    changes = source.changes(await harness.feed())
    try:
        return await anext(changes)
    finally:
        await changes.aclose()


class TestIcsFeed(SourceContract):
    @pytest.fixture
    async def world(self, harness, certificates):
        async with Published(harness, certificates) as published:
            yield published

    async def test_an_unchanged_calendar_is_not_read_again(self, harness, world):
        await world.add("first heron")
        await harness.sync(world.source())
        assert not (await first_batch(harness, world.source(user_agent="Browser/1"))).entries
        assert "If-None-Match" in world.requests[-1].headers
        assert world.requests[-1].headers["User-Agent"] == "Browser/1"

        world.answer = lambda _: web.Response(text=world.text("DTSTAMP:20260101T000000Z"))
        await harness.sync(world.source())
        world.answer = lambda _: web.Response(text=world.text("DTSTAMP:20260102T000000Z"))
        assert not (await first_batch(harness, world.source())).entries

    async def test_only_a_whole_calendar_replaces_the_events(self, harness, world, monkeypatch):
        monkeypatch.setattr(ics, "MAX_MEGABYTES", 1)
        await world.add("first heron")
        await harness.sync(world.source())
        for answer, cause in [
            (lambda _: web.Response(status=500, text=calendar()), "answered 500"),
            (lambda _: web.Response(status=404), "may have been reset"),
            (lambda _: web.Response(text="<html>Log in</html>"), "other than a calendar"),
            (lambda _: web.Response(text=calendar()[:-10]), "only part"),
            (lambda _: web.Response(text=calendar("X" * 2**20)), "larger than 1 MB"),
            (lambda _: redirect(SECRET_PATH), "in a circle"),
            (lambda _: redirect(f"http://127.0.0.1:{world.port}{SECRET_PATH}"), "without TLS"),
        ]:
            world.answer = answer
            with pytest.raises(PrebriefError, match=cause) as raised:
                await harness.sync(world.source())
            assert "5ecret" not in str(raised.value)
        assert await harness.containing("first heron")

    async def test_an_emptied_calendar_keeps_its_events(self, harness, world):
        await world.add("first heron")
        await harness.sync(world.source())
        await world.remove("first heron")
        await harness.sync(world.source())
        assert await harness.containing("first heron")
        assert await harness.notices()

    async def test_a_redirect_is_followed(self, world):
        await world.add("first heron")
        calendar_at = world.answer
        world.answer = lambda asked: (
            redirect(SECRET_PATH) if asked.path == "/" else calendar_at(asked)
        )
        assert await world.source(world.url).check() == "The calendar has 1 event."

    async def test_the_certificate_is_verified(self, world):
        with pytest.raises(Unavailable, match="ca_file"):
            await world.source(ca_file=None).check()
        assert not world.requests

    @pytest.mark.parametrize("url", ["file:///calendar.ics", "https://[", "5ecret"])
    async def test_what_is_no_address(self, world, url):
        with pytest.raises(ConfigError, match="not an https or webcal address"):
            await world.source(url).check()


async def test_the_interview_keeps_the_address_out_of_the_config(tmp_path):
    settings = await IcsFeed.interview(ScriptedOwner(tmp_path, "webcal://example.org/5ecret"))
    assert "5ecret" not in settings.model_dump_json()
    assert await settings.url.reveal() == "webcal://example.org/5ecret"
