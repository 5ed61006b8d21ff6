"""What sources and chats share: settings, secrets, and setting an account up."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import tzinfo
from pathlib import Path
from typing import Any, ClassVar, Protocol

from prebrief.settings import ConfigPath, Secret, Settings, tls_context

__all__ = ["Account", "ConfigPath", "Environment", "Prompter", "Secret", "Settings", "tls_context"]


@dataclass(frozen=True, slots=True)
class Environment:
    """What the core hands to an account."""

    name: str
    """The name of its table in the config."""
    folder: Path
    """Private to this account and part of every backup: the place for keys and tokens."""
    zone: tzinfo
    log: logging.Logger
    """Never give it a secret or the text of a message."""
    bot_addresses: frozenset[str] = frozenset()
    """The bot's own accounts. A source skips conversations with them, or briefs feed on briefs."""


class Prompter(Protocol):
    """The owner at a terminal."""

    def say(self, text: str) -> None: ...

    def ask(self, question: str, *, default: str | None = None) -> str: ...

    def choose(self, question: str, options: Sequence[str]) -> str: ...

    def confirm(self, question: str, *, default: bool) -> bool: ...

    def ask_hidden(self, question: str) -> str:
        """Ask for something that is used once and never stored."""

    def ask_secret(self, question: str) -> Secret:
        """Ask for a password, and keep it outside the config."""


class Account[SettingsT: Settings](ABC):
    """One table of the config, at work. Making one must not touch the network."""

    settings_type: ClassVar[type[Any]]
    summary: ClassVar[str]
    """A few words for the menu of `prebrief init`."""

    def __init__(self, settings: SettingsT, environment: Environment) -> None:
        self.settings = settings
        self.environment = environment

    @property
    def owner_addresses(self) -> tuple[str, ...]:
        """The addresses that these settings show to be the owner's."""
        return ()

    @classmethod
    @abstractmethod
    async def interview(cls, owner: Prompter) -> SettingsT:
        """For `prebrief init`: ask for the least that is needed, and discover the rest."""

    async def log_in(self, owner: Prompter) -> None:  # noqa: B027 (most accounts have none)
        """For `prebrief init` and `prebrief login`: any one-time step that needs the owner."""

    @abstractmethod
    async def check(self) -> str:
        """Try the account, and say in a line what was found, or raise a `PrebriefError`.

        `prebrief doctor` calls this, perhaps while the bot runs in another process.
        """
