"""The bot's own Matrix account, which talks with the owner in an encrypted room."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from prebrief.api.accounts import Prompter
from prebrief.api.chats import Chat, Conversation
from prebrief.api.sources import Feed
from prebrief_plugins.chat.matrix.settings import BotSettings
from prebrief_plugins.matrix.settings import user_id


class MatrixChat(Chat[BotSettings]):
    """nio and aiohttp are slow to import, so each method imports what it uses."""

    settings_type = BotSettings
    summary = "Matrix, from an account of the bot's own"

    @property
    def bot_address(self) -> str:
        return self.settings.user

    @property
    def owner_addresses(self) -> tuple[str, ...]:
        return (self.settings.owner,)

    @classmethod
    async def interview(cls, owner: Prompter) -> BotSettings:
        from prebrief_plugins.matrix.discovery import ask_for_account, ask_valid

        account = await ask_for_account(owner, "The Matrix id of the bot's account")

        def another_id(text: str) -> str:
            if user_id(text) == account.user:
                raise ValueError("that is the bot's id, and the bot needs an account of its own")
            return user_id(text)

        return BotSettings(**dict(account), owner=ask_valid(owner, "Your Matrix id", another_id))

    async def log_in(self, owner: Prompter) -> None:
        from prebrief_plugins.chat.matrix.trust import Trust
        from prebrief_plugins.matrix.device import open_device

        async with open_device(self.settings, self.environment, owner) as device:
            await Trust(device.server, self.settings.owner).settle(device, owner)

    async def check(self) -> str:
        from prebrief_plugins.chat.matrix.trust import Trust
        from prebrief_plugins.matrix.homeserver import open_homeserver

        async with open_homeserver(self.settings, self.environment) as server:
            devices = await Trust(server, self.settings.owner).check()
        return f"Logged in as {server.user}. Verified devices of {self.settings.owner}: {devices}."

    @asynccontextmanager
    async def connect(self, feed: Feed) -> AsyncIterator[Conversation]:
        from prebrief_plugins.chat.matrix.conversation import MatrixConversation
        from prebrief_plugins.matrix.device import open_device

        async with open_device(self.settings, self.environment) as device:
            conversation = MatrixConversation(device, self.settings, feed, self.environment.zone)
            await conversation.open()
            yield conversation
