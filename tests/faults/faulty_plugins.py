"""Plugins that raise, hang or block. A source does so while the file that it names exists."""

import asyncio
import os
import sys
import time

from prebrief.api.accounts import ConfigPath, Settings
from prebrief.api.commands import command
from prebrief.api.formats import Format
from prebrief.api.sources import Batch, Source

PRIVATE = "Harbor pricing"


def misbehave(how):
    if how == "raise":
        raise ValueError(PRIVATE)
    if how == "exit":
        sys.exit(PRIVATE)
    if how == "crash":
        os.abort()
    time.sleep(3600)


class FaultySettings(Settings):
    how: str
    cause: ConfigPath


class FaultySource(Source):
    settings_type = FaultySettings
    summary = "trouble"
    interview = check = None

    async def changes(self, feed):
        while True:
            if self.settings.cause.exists():
                if self.settings.how == "hang":
                    await asyncio.Event().wait()
                misbehave(self.settings.how)
            yield Batch()
            await feed.wait(5)


class FaultyFormat(Format):
    suffixes = (".faulty",)

    def parse(self, blob, zone):
        misbehave(blob.data.decode())


@command("HOW")
def faulty_command(_, how):
    """Misbehave."""
    misbehave(how)
