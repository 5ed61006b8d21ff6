"""Which of an account's folders are read."""

from dataclasses import dataclass

from prebrief_plugins.formats.mail.folders import is_left_out
from prebrief_plugins.sources.imap.connection import Connection

GMAIL = b"X-GM-EXT-1"

_WITHOUT_MAIL = frozenset({rb"\noselect", rb"\nonexistent"})
_LEFT_OUT = frozenset({rb"\junk", rb"\trash", rb"\drafts"})
_VIEWS = frozenset({rb"\all", rb"\flagged", rb"\important"})
# Exchange shows these as mail folders, and fills them with stubs.
_NOT_MAIL = frozenset(
    {"Calendar", "Contacts", "Journal", "Notes", "Outbox", "Sync Issues", "Tasks"}
)


@dataclass(frozen=True, slots=True)
class Folders:
    wanted: tuple[str, ...]
    """All their mail is read. New mail is expected in the first."""
    others: tuple[str, ...]
    """Mail that was read elsewhere is followed into these."""
    missing: tuple[str, ...]
    """Named in the settings, but not on the server."""


async def list_folders(connection: Connection, chosen: tuple[str, ...]) -> Folders:
    paths: dict[str, str] = {}
    flags: dict[str, set[bytes]] = {}
    for listed_flags, delimiter, name in await connection.call("list_folders"):
        paths[name] = name.replace(delimiter.decode(), "/") if delimiter else name
        flags[name] = {flag.lower() for flag in listed_flags}
    names = sorted(
        (name for name in paths if _WITHOUT_MAIL.isdisjoint(flags[name])),
        key=lambda name: (name.upper() != "INBOX", name),
    )
    ordinary = _ordinary(names, paths, flags)
    if GMAIL in connection.capabilities:
        # Gmail's folders are labels on the mail in this one. Elsewhere it may hold Trash too.
        ordinary = [name for name in names if rb"\all" in flags[name]] or ordinary
    if not chosen:
        return Folders(tuple(ordinary), (), ())
    spellings = {name: {name.casefold(), paths[name].casefold()} for name in names}
    asked = {name.casefold() for name in chosen}
    wanted = tuple(name for name in names if spellings[name] & asked)
    found = set().union(*spellings.values())
    return Folders(
        wanted,
        tuple(name for name in ordinary if name not in wanted),
        tuple(name for name in chosen if name.casefold() not in found),
    )


def _ordinary(names: list[str], paths: dict[str, str], flags: dict[str, set[bytes]]) -> list[str]:
    marked = tuple(f"{paths[name]}/" for name in paths if _LEFT_OUT & flags[name])
    is_exchange = {"Calendar", "Contacts", "Deleted Items"} <= paths.keys()
    return [
        name
        for name in names
        if not f"{paths[name]}/".startswith(marked)
        and not is_left_out(paths[name])
        and _VIEWS.isdisjoint(flags[name])
        and not (is_exchange and paths[name].partition("/")[0] in _NOT_MAIL)
    ]
