"""The calendars of an account on a CalDAV server."""

from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import AbstractAsyncContextManager
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

from prebrief.api import ConfigError, Unavailable
from prebrief.api.accounts import Prompter
from prebrief.api.formats import Blob
from prebrief.api.sources import Batch, Entry, Feed, Source
from prebrief_plugins.sources.caldav.discovery import entry_point, server_of
from prebrief_plugins.sources.caldav.settings import CalDavSettings
from prebrief_plugins.sources.web import Untrusted

if TYPE_CHECKING:
    from prebrief_plugins.sources.caldav.server import Collection, Server

POLL_SECONDS = 120
PAGE_SIZE = 100


class CalDav(Source[CalDavSettings]):
    settings_type = CalDavSettings
    summary = "calendars on a CalDAV server (Fastmail, iCloud, Nextcloud)"

    @property
    def owner_addresses(self) -> tuple[str, ...]:
        return (self.settings.user.lower(),) if "@" in self.settings.user else ()

    @classmethod
    async def interview(cls, owner: Prompter) -> CalDavSettings:
        answer = owner.ask("Your mail address there, or the server's address").strip()
        if "@" in answer and "/" not in answer:
            # DNS can be forged, so the owner sees the server before it gets the password.
            url = owner.ask("Server", default=await server_of(answer.rpartition("@")[2]))
            user = owner.ask("User name", default=answer)
        else:
            url, user = answer, owner.ask("User name")
        settings = CalDavSettings(url=url, user=user, password=owner.ask_secret("Password"))
        try:
            await entry_point(settings.url, None)
        except Untrusted as fault:
            owner.say(fault.cause)
            ca_file = Path(owner.ask("Path of the certificate of the server's CA").strip())
            return CalDavSettings(url=url, user=user, password=settings.password, ca_file=ca_file)
        return settings

    async def check(self) -> str:
        async with self._connect() as server:
            names = [calendar.name for calendar in await self._chosen(server)]
        return f"Found {len(names)} calendar{'s' * (len(names) != 1)}: {', '.join(names)}."

    async def changes(self, feed: Feed) -> AsyncGenerator[Batch]:
        listings: dict[tuple[Collection, str], dict[str, str]] = {}
        async with self._connect() as server:
            while True:
                listings = await self._listings(server, listings)
                by_calendar = {calendar: etags for (calendar, _), etags in listings.items()}
                async for batch in _differences(server, by_calendar, await feed.known()):
                    yield batch
                await feed.wait(POLL_SECONDS)

    def _connect(self) -> AbstractAsyncContextManager[Server]:
        from prebrief_plugins.sources.caldav.server import connect

        return connect(self.settings)

    async def _chosen(self, server: Server) -> list[Collection]:
        calendars = await server.calendars()
        if not calendars:
            raise Unavailable(
                f"The server shows no calendar for {self.settings.user}.", "Check url and user."
            )
        names = {calendar.name.casefold() for calendar in calendars}
        for wanted in self.settings.calendars:
            if wanted.casefold() not in names:
                raise ConfigError(
                    f"The server has no calendar named {wanted!r}.",
                    f"Set calendars to some of: {', '.join(each.name for each in calendars)}.",
                )
        chosen = {name.casefold() for name in self.settings.calendars} or names
        return [calendar for calendar in calendars if calendar.name.casefold() in chosen]

    async def _listings(
        self, server: Server, earlier: dict[tuple[Collection, str], dict[str, str]]
    ) -> dict[tuple[Collection, str], dict[str, str]]:
        """What each calendar holds, by its version. One that is unchanged is not listed again."""
        listings = {}
        for calendar in await self._chosen(server):
            key = calendar, (version := await server.version(calendar))
            unchanged = version and key in earlier
            listings[key] = earlier[key] if unchanged else await server.listing(calendar)
        return listings


async def _differences(
    server: Server, listings: dict[Collection, dict[str, str]], known: dict[str, str]
) -> AsyncIterator[Batch]:
    changed = {
        calendar: [path for path, etag in etags.items() if not etag or known.get(path) != etag]
        for calendar, etags in listings.items()
    }
    backlog = sum(map(len, changed.values()))
    for calendar, paths in changed.items():
        for first in range(0, len(paths), PAGE_SIZE):
            page, now = paths[first : first + PAGE_SIZE], datetime.now(UTC)
            entries = [
                Entry(
                    path,
                    Blob(name=path, data=data, date=now, format="calendar"),
                    listings[calendar][path],
                )
                for path, data in (await server.fetch(calendar, page)).items()
            ]
            yield Batch(entries=entries, backlog=backlog)
            backlog -= len(page)
    # Last, so that an event that moved to another calendar is never without a place.
    yield Batch(removed=sorted(set(known).difference(*listings.values())))
