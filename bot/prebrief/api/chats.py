"""Chats carry the conversation. Register one in the entry-point group `prebrief.chats`."""

from abc import abstractmethod
from collections.abc import AsyncGenerator
from contextlib import AbstractAsyncContextManager
from typing import Protocol

from prebrief.api.accounts import Account
from prebrief.changes import Batch, Feed
from prebrief.replies import Reply
from prebrief.settings import Settings


class Conversation(Protocol):
    """One connection, over which the bot talks with the owner and nobody else."""

    @property
    def encrypted(self) -> bool:
        """Whether all that `send` sends is end-to-end encrypted."""

    def incoming(self) -> AsyncGenerator[str | Batch]:
        """Yield the text of each command from the owner, and batches from rooms the bot reads.

        The generator is resumed only once the command is answered or the batch is stored, so
        `send` must work while it is paused. Raise `Unavailable` when the connection is lost.
        """

    async def send(self, reply: Reply, key: str, *, again: bool = False) -> None:
        """Return once the server has the message, or raise `Unavailable`.

        `key` is short, made of letters and digits, and the same for every attempt at one message.
        With `again`, an earlier attempt may have got through, and must not be doubled.
        """


class Chat[SettingsT: Settings](Account[SettingsT]):
    """The bot's own account on a network."""

    @property
    @abstractmethod
    def bot_address(self) -> str: ...

    @abstractmethod
    def connect(self, feed: Feed) -> AbstractAsyncContextManager[Conversation]:
        """Log in, or raise `Unavailable`. The core connects again after any failure."""
