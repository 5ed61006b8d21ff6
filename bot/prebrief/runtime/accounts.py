"""From the config's tables to the plugins that they name."""

import logging
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from prebrief import registry
from prebrief.api.accounts import Account, Environment
from prebrief.api.chats import Chat
from prebrief.api.sources import Source
from prebrief.config import Config, checked, did_you_mean
from prebrief.errors import ConfigError
from prebrief.home import Home
from prebrief.registry import Group

SECTIONS = {"sources": Group.SOURCES, "chats": Group.CHATS}
_NAME = re.compile(r"\w[\w.@+-]*")


@dataclass(frozen=True, slots=True)
class Accounts:
    sources: dict[str, Source[Any]]
    chats: dict[str, Chat[Any]]

    @property
    def by_heading(self) -> dict[str, Account[Any]]:
        found: dict[str, Account[Any]] = {f"chats.{x}": chat for x, chat in self.chats.items()}
        return found | {f"sources.{name}": source for name, source in self.sources.items()}

    @property
    def owner_addresses(self) -> list[str]:
        return [address for each in self.by_heading.values() for address in each.owner_addresses]


def channel_of(chat_name: str) -> str:
    """What a chat is called in the store and in `status`, where a source may share its name."""
    return f"{chat_name} chat"


def load_accounts(config: Config, home: Home) -> Accounts:
    chats = {name: account(home, "chats", name, table) for name, table in config.chats.items()}
    sources = {
        name: account(home, "sources", name, table) for name, table in config.sources.items()
    }
    bots = frozenset(chat.bot_address for chat in chats.values())
    for each in (*chats.values(), *sources.values()):
        each.environment = replace(each.environment, bot_addresses=bots)
    return Accounts(sources, chats)


def account(home: Home, section: str, name: str, table: Mapping[str, Any]) -> Any:
    """The source or chat for one table of the config."""
    where = f"{home.config}: {section}.{name}"
    if not _NAME.fullmatch(name):
        raise ConfigError(f"{where}: that cannot be a name.", "Use letters, digits and dashes.")
    kind, kinds = str(table.get("type", "")).strip().lower(), registry.names(SECTIONS[section])
    if kind not in kinds:
        cause = f"there is no type {kind!r}" if kind else "this key is missing"
        raise ConfigError(f"{where}.type: {cause}.", did_you_mean(kind, kinds))
    plugin = registry.load(SECTIONS[section], kind)
    keys = {key: value for key, value in table.items() if key != "type"}
    settings = checked(plugin.settings_type, keys, home, section, name)
    folder = home.accounts / section / name
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    log = logging.getLogger(f"prebrief.{section}.{name}")
    return plugin(settings, Environment(name, folder, home.zone(), log))
