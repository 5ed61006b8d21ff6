"""A calendar that is published at an address."""

import hashlib
import json
import re
from collections.abc import AsyncGenerator
from datetime import UTC, datetime
from http import HTTPStatus
from typing import NamedTuple

from aiohttp import ClientResponse
from pydantic import Field

from prebrief.api import ConfigError, Unavailable
from prebrief.api.accounts import ConfigPath, Prompter, Secret, Settings
from prebrief.api.formats import Blob
from prebrief.api.sources import Batch, Entry, Feed, Source
from prebrief_plugins.sources.web import is_private, request

MAX_MEGABYTES = 100
POLL_SECONDS = 300

_PLACE = "feed"
# Google stamps every event with the time of the download.
_STAMP = re.compile(rb"^DTSTAMP[:;].*", re.MULTILINE)


class IcsSettings(Settings):
    url: Secret = Field(description="The https or webcal address. Whoever has it can read it.")
    user_agent: str = Field(
        default="Mozilla/5.0 (compatible; prebrief)",
        pattern=r"^[ -~]+$",
        description="What to call this program. Some servers answer only to browsers.",
    )
    ca_file: ConfigPath | None = Field(
        default=None, description="The certificate of the server's CA, if it has its own."
    )


class Download(NamedTuple):
    data: bytes
    etag: str

    @property
    def events(self) -> int:
        return self.data.upper().count(b"BEGIN:VEVENT")


class IcsFeed(Source[IcsSettings]):
    settings_type = IcsSettings
    summary = "a calendar by its ICS address (Google, Microsoft 365, Proton)"

    @classmethod
    async def interview(cls, owner: Prompter) -> IcsSettings:
        owner.say("Look in the calendar's sharing settings for its secret or published address.")
        return IcsSettings(url=owner.ask_secret("The calendar's ICS address"))

    async def check(self) -> str:
        download = await self._download()
        events = download.events if download else 0
        return f"The calendar has {events:,} event{'s' * (events != 1)}."

    async def changes(self, feed: Feed) -> AsyncGenerator[Batch]:
        while True:
            yield await self._look((await feed.known()).get(_PLACE))
            await feed.wait(POLL_SECONDS)

    async def _look(self, stored: str | None) -> Batch:
        stored_digest, etag = json.loads(stored) if stored else ("", "")
        download = await self._download(etag)
        if download is None:
            return Batch()
        if not download.events:
            # As a removal, which the owner is asked about, and not as an empty replacement.
            return Batch(removed=[_PLACE] if stored else [])
        digest = hashlib.sha256(_STAMP.sub(b"", download.data)).hexdigest()
        if digest == stored_digest:
            return Batch()
        name = f"Calendar {self.environment.name}"
        blob = Blob(name=name, data=download.data, date=datetime.now(UTC), format="calendar")
        return Batch(entries=[Entry(_PLACE, blob, json.dumps([digest, download.etag]))])

    async def _download(self, etag: str = "") -> Download | None:
        """None if the calendar is still the one that `etag` names."""
        url = re.sub(r"(?i)^webcals?://", "https://", (await self.settings.url.reveal()).strip())
        if not is_private(url):
            raise ConfigError(
                "The calendar's address is not an https or webcal address.",
                "Copy all of it again, and write https:// in place of http://.",
            )
        headers = {"User-Agent": self.settings.user_agent, "Accept": "text/calendar, */*;q=0.5"}
        if etag:
            headers["If-None-Match"] = etag
        async with request("GET", url, self.settings.ca_file, headers) as response:
            if etag and response.status == HTTPStatus.NOT_MODIFIED:
                return None
            _require_success(response)
            return Download(await _calendar(response), response.headers.get("ETag", ""))


def _require_success(response: ClientResponse) -> None:
    cause = f"{response.url.host} answered {response.status}."
    if response.status in (401, 403, 404, 410):
        raise Unavailable(cause, "The address may have been reset. Copy it again.")
    if response.status != HTTPStatus.OK:
        raise Unavailable(cause, "If that lasts, set user_agent to your browser's.")


async def _calendar(response: ClientResponse) -> bytes:
    host, data = response.url.host, bytearray()
    async for chunk in response.content.iter_chunked(65536):
        data += chunk
        if len(data) > MAX_MEGABYTES * 1024 * 1024:
            raise Unavailable(
                f"The calendar at {host} is larger than {MAX_MEGABYTES} MB.",
                "Publish a shorter span of it.",
            )
    # What is not a whole calendar would replace the events that it lacks.
    if b"BEGIN:VCALENDAR" not in data[:64].upper():
        raise Unavailable(
            f"{host} sent something other than a calendar.",
            "Use the calendar's ICS address, not that of its web page.",
        )
    if b"END:VCALENDAR" not in data[-1024:].upper():
        raise Unavailable(f"{host} sent only part of the calendar.", "It will be fetched again.")
    return bytes(data)
