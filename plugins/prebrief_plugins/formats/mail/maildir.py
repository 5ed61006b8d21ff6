"""Finding the messages in a Maildir."""

import os
import re
from collections.abc import Iterator

_UNWANTED = frozenset(
    {"junk", "spam", "trash", "bin", "drafts", "draft", "deleted items", "deleted messages"}
)


def is_unwanted_folder(name: str) -> bool:
    return not _UNWANTED.isdisjoint(re.split(r"[./]", name.casefold()))


def is_maildir(folder: str) -> bool:
    return os.path.isdir(f"{folder}/cur") or (
        os.path.isdir(f"{folder}/new") and os.path.isdir(f"{folder}/tmp")
    )


def messages_in(folder: str) -> Iterator[str]:
    with os.scandir(folder) as entries:
        subfolders = sorted(entry.name for entry in entries if entry.is_dir(follow_symlinks=False))
    for name in subfolders:
        path = os.path.join(folder, name)
        if name in ("cur", "new"):
            with os.scandir(path) as entries:
                yield from (entry.path for entry in entries if entry.name[0] != ".")
        elif name != "tmp" and not is_unwanted_folder(name):
            yield from messages_in(path)
