"""A watched file or folder: documents, a Maildir, calendars, contacts or chat logs."""

import asyncio
import os
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from pathlib import Path

from pydantic import Field

from prebrief.api import Unavailable
from prebrief.api.accounts import ConfigPath, Prompter, Settings
from prebrief.api.sources import Batch, Feed, Source

SCAN_SECONDS = 300
"""For changes that the system does not report, as on a network share."""


class FilesSettings(Settings):
    path: ConfigPath = Field(description="The file, or the folder with all that is below it.")


class Files(Source[FilesSettings]):
    settings_type = FilesSettings
    summary = "a folder of documents, a Maildir, or a calendar or contacts file"

    @classmethod
    async def interview(cls, owner: Prompter) -> FilesSettings:
        # A path that is dragged into a terminal comes in quotes.
        answer = owner.ask("Path of the file or folder").strip().strip("'\"")
        return FilesSettings(path=Path(answer))

    async def check(self) -> str:
        return await asyncio.to_thread(_described, self.settings.path)

    async def changes(self, feed: Feed) -> AsyncGenerator[Batch]:
        path = await asyncio.to_thread(self.settings.path.resolve)
        is_folder = await asyncio.to_thread(path.is_dir)
        changed, stop = asyncio.Event(), asyncio.Event()
        watcher = asyncio.create_task(self._watch(path, is_folder, changed, stop))
        try:
            while True:
                await self.check()
                changed.clear()
                async for batch in feed.scan(self.settings.path):
                    yield batch
                await _wait(feed, changed)
        finally:
            stop.set()  # cancelling would not reach the thread that waits
            await watcher

    async def _watch(
        self, path: Path, is_folder: bool, changed: asyncio.Event, stop: asyncio.Event
    ) -> None:
        from watchfiles import awatch

        def matters(_: object, name: str) -> bool:
            if is_folder:
                return f"{os.sep}." not in name.removeprefix(str(path)) or _is_mail(name)
            return name == str(path)

        # Programs save a file by putting another in its place, which only its folder shows.
        watched = awatch(
            path if is_folder else path.parent,
            recursive=is_folder,
            watch_filter=matters,
            ignore_permission_denied=True,
            stop_event=stop,
        )
        try:
            async with aclosing(watched):
                async for _ in watched:
                    changed.set()
        except (OSError, RuntimeError) as error:
            warning = "Cannot watch %s (%s), so it is only scanned every %d seconds."
            self.environment.log.warning(warning, path, type(error).__name__, SCAN_SECONDS)


def _is_mail(name: str) -> bool:
    """A Maildir's folders are hidden, but unlike other hidden folders they are read."""
    return Path(name).parent.name in ("new", "cur")


async def _wait(feed: Feed, changed: asyncio.Event) -> None:
    waits = [asyncio.create_task(feed.wait(SCAN_SECONDS)), asyncio.create_task(changed.wait())]
    try:
        done, _ = await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
        done.pop().result()
    finally:
        for each in waits:
            each.cancel()


def _described(path: Path) -> str:
    try:
        with suppress(NotADirectoryError):
            return f"{path} is a folder with {len(os.listdir(path))} entries."
        with path.open("rb"):
            return f"{path} is a file of {path.stat().st_size:,} bytes."
    except FileNotFoundError:
        raise Unavailable(
            f"{path} is missing.", "Mount its disk, or correct path in config.toml."
        ) from None
    except OSError as error:
        raise Unavailable(
            f"Cannot read {path}: {error.strerror}.", "Check its permissions."
        ) from None
