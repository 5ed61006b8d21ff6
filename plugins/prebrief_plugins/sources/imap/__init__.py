"""The mail of an account on an IMAP server. It is only read, and none is marked as seen."""

from collections.abc import AsyncGenerator
from contextlib import aclosing

from prebrief.api import ConfigError
from prebrief.api.accounts import Environment, Prompter
from prebrief.api.sources import Batch, Feed, Source
from prebrief_plugins.sources.imap.connection import connect
from prebrief_plugins.sources.imap.download import Downloader
from prebrief_plugins.sources.imap.folders import list_folders
from prebrief_plugins.sources.imap.mirror import Mirror
from prebrief_plugins.sources.imap.settings import ImapSettings


class Imap(Source[ImapSettings]):
    settings_type = ImapSettings
    summary = "mail on an IMAP server (Gmail, Microsoft 365, Fastmail, iCloud, Proton)"

    def __init__(self, settings: ImapSettings, environment: Environment) -> None:
        super().__init__(settings, environment)
        self._downloader = Downloader()

    @property
    def owner_addresses(self) -> tuple[str, ...]:
        return (self.settings.user.lower(),) if "@" in self.settings.user else ()

    @classmethod
    async def interview(cls, owner: Prompter) -> ImapSettings:
        from prebrief_plugins.sources.imap.interview import interview

        return await interview(owner)

    async def check(self) -> str:
        async with connect(self.settings) as connection:
            folders = await list_folders(connection, self.settings.folders)
            if folders.missing:
                raise ConfigError(
                    f"The server has no folder named {folders.missing[0]!r}.",
                    f"Set folders to some of: {', '.join(folders.wanted + folders.others)}.",
                )
            count = 0
            for name in folders.wanted:
                status = await connection.call("folder_status", name, ["MESSAGES"])
                count += status[b"MESSAGES"]
        places = len(folders.wanted)
        return (
            f"Found {count:,} message{'s' * (count != 1)} in {places} folder{'s' * (places != 1)}."
        )

    async def changes(self, feed: Feed) -> AsyncGenerator[Batch]:
        async with connect(self.settings) as connection:
            mirror = Mirror(connection, feed, self.settings.folders, self._downloader)
            async with aclosing(mirror.batches()) as batches:
                async for batch in batches:
                    yield batch
