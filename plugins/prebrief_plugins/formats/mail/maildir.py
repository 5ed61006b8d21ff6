"""Finding the messages in a Maildir, with its Maildir++ and nested subfolders."""

import os
from collections.abc import Iterator

from prebrief_plugins.formats.mail.folders import is_left_out


def is_maildir(folder: str) -> bool:
    # Archivers drop empty folders, so one of the three may be missing.
    return os.path.isdir(f"{folder}/cur") and (
        os.path.isdir(f"{folder}/new") or os.path.isdir(f"{folder}/tmp")
    )


def messages_in(folder: str) -> Iterator[str]:
    if not is_left_out(os.path.basename(folder)):
        yield from _messages_below(folder, is_top=True)


def _messages_below(folder: str, *, is_top: bool) -> Iterator[str]:
    with os.scandir(folder) as entries:
        subfolders = {entry.name for entry in entries if entry.is_dir(follow_symlinks=False)}
    # A folder that holds no mail itself stands for an account, which has its own Trash.
    is_top = is_top or "cur" not in subfolders or os.path.basename(folder).upper() == "INBOX"
    # `new` comes first, so a message that a mail program moves to `cur` meanwhile is not missed.
    for name in sorted(subfolders - {"tmp"}, reverse=True):
        path = os.path.join(folder, name)
        if name in ("new", "cur"):
            with os.scandir(path) as entries:
                yield from [entry.path for entry in entries if _is_message(entry)]
        elif not (is_top and is_left_out(name)):
            yield from _messages_below(path, is_top=False)


def _is_message(entry: os.DirEntry[str]) -> bool:
    flags = entry.name.partition(":2,")[2]
    is_trashed_or_draft = "T" in flags or "D" in flags
    return not is_trashed_or_draft and entry.name[0] != "." and entry.is_file()
