"""A device on the owner's Matrix account that reads their rooms and never writes."""

from collections.abc import AsyncGenerator
from contextlib import aclosing

from prebrief.api.accounts import Prompter
from prebrief.api.sources import Batch, Feed, Source
from prebrief_plugins.matrix.settings import MatrixSettings


class MatrixListener(Source[MatrixSettings]):
    """nio and aiohttp are slow to import, so each method imports what it uses."""

    settings_type = MatrixSettings
    summary = "my Matrix chats and rooms"

    @property
    def owner_addresses(self) -> tuple[str, ...]:
        return (self.settings.user,)

    @classmethod
    async def interview(cls, owner: Prompter) -> MatrixSettings:
        from prebrief_plugins.matrix.discovery import ask_for_account

        return await ask_for_account(owner, "Your Matrix id")

    async def log_in(self, owner: Prompter) -> None:
        from prebrief_plugins.matrix.device import open_device
        from prebrief_plugins.sources.matrix.verification import verify

        async with open_device(self.settings, self.environment, owner) as device:
            await verify(device, owner)

    async def check(self) -> str:
        from prebrief_plugins.matrix.homeserver import open_homeserver
        from prebrief_plugins.matrix.signing import fetch_identity
        from prebrief_plugins.sources.matrix.verification import shortcoming

        async with open_homeserver(self.settings, self.environment) as server:
            rooms = (await server.call("GET", "/joined_rooms"))["joined_rooms"]
            standing = shortcoming(server, await fetch_identity(server, server.user))
        return f"Logged in as {server.user}. Rooms: {len(rooms)}. {standing or 'It is verified.'}"

    async def changes(self, feed: Feed) -> AsyncGenerator[Batch]:
        from prebrief_plugins.matrix.device import open_device
        from prebrief_plugins.sources.matrix.listening import listen

        async with (
            open_device(self.settings, self.environment) as device,
            aclosing(listen(device, feed, self.environment.bot_addresses)) as batches,
        ):
            async for batch in batches:
                yield batch
