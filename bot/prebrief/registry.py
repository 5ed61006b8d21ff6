"""Finding plugins. The built-in ones are found the same way as anyone else's."""

from enum import StrEnum
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import TYPE_CHECKING, Any

from prebrief.errors import PrebriefError

if TYPE_CHECKING:
    from prebrief.api.formats import Format


class Group(StrEnum):
    FORMATS = "prebrief.formats"
    SOURCES = "prebrief.sources"
    CHATS = "prebrief.chats"
    COMMANDS = "prebrief.commands"


@cache
def _entry_points(group: Group) -> dict[str, EntryPoint]:
    return {each.name: each for each in entry_points(group=group.value)}


def names(group: Group) -> list[str]:
    return list(_entry_points(group))


def load(group: Group, name: str) -> Any:
    """Import one plugin, and no other."""
    if name not in _entry_points(group):
        raise PrebriefError(f"No plugin in {group} is called {name!r}.", "Install its package.")
    entry_point = _entry_points(group)[name]
    try:
        return entry_point.load()
    except Exception as error:
        raise PrebriefError(
            f"The plugin {name!r} ({entry_point.module}) failed to load: {error}.",
            "Upgrade or uninstall its package.",
        ) from error


@cache
def format_named(name: str) -> Format:
    reader: Format = load(Group.FORMATS, name)()
    return reader


def formats() -> dict[str, Format]:
    return {name: format_named(name) for name in names(Group.FORMATS)}
