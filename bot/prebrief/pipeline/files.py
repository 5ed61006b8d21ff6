"""What has changed in a file or folder since it was last read."""

import os
import stat
from collections.abc import Iterator
from hashlib import blake2b

from prebrief import registry
from prebrief.api.formats import Archive
from prebrief.changes import Entry, File
from prebrief.errors import Unreadable
from prebrief.pipeline.reading import failure, format_for
from prebrief.store.rows import storable

HEAD_BYTES = 1024
BATCH_ENTRIES = 500
BATCH_BYTES = 8 << 20
_SKIPPED_FOLDERS = frozenset({"node_modules", "__pycache__", "lost+found", "$RECYCLE.BIN"})
# A piece of an archive is a place of its own, so that an archive that grows costs only its growth.
_PIECE = "\n"


class Scan:
    """One pass over `root`. Once it is over, `vanished` has the known places that were not met."""

    def __init__(self, root: str, known: dict[str, str]) -> None:
        self._root = root
        self._unmet = known
        self._unchanged: set[str] = set()
        self._blocked: list[str] = []

    def batches(self) -> Iterator[list[Entry]]:
        entries, size = [], 0
        for entry, entry_size in self._entries():
            entries.append(entry)
            size += entry_size
            if len(entries) >= BATCH_ENTRIES or size >= BATCH_BYTES:
                yield entries
                entries, size = [], 0
        if entries:
            yield entries

    @property
    def vanished(self) -> list[str]:
        blocked = tuple(self._blocked)
        return [
            locator
            for locator in self._unmet
            if locator.partition(_PIECE)[0] not in self._unchanged
            and not locator.startswith(blocked)
        ]

    def _entries(self) -> Iterator[tuple[Entry, int]]:
        found = _walk(self._root) if os.path.isdir(self._root) else [(self._root, "")]
        for path, claim in found:
            # What is in a format's own folder never changes, so there its name is enough.
            if claim and isinstance(claim, str) and self._unmet.pop(path, ""):
                continue
            try:
                yield from self._look_at(path, claim)
            except Exception as error:
                if isinstance(error, FileNotFoundError) and path != self._root:
                    continue
                # What cannot be looked at has not been deleted.
                self._blocked.append(storable(path))
                yield Entry(storable(path), (failure(path, error),)), 0

    def _look_at(self, path: str, claim: str | OSError) -> Iterator[tuple[Entry, int]]:
        if isinstance(claim, OSError):
            raise claim
        status = os.stat(path)
        version = f"{status.st_ctime_ns}:{status.st_size}"
        if self._unmet.pop(storable(path), None) == version:
            self._unchanged.add(storable(path))
        elif stat.S_ISREG(status.st_mode) or path == self._root:
            yield from self._changed(path, claim, version, status.st_size)

    def _changed(
        self, path: str, name: str, version: str, size: int
    ) -> Iterator[tuple[Entry, int]]:
        locator = storable(path)
        name = name or format_for(path) or _recognise(path)
        if not name and path == self._root:
            raise Unreadable(
                "this is not a kind of file that prebrief reads.",
                "Give it mail, a calendar, contacts, a chat log or a document.",
            )
        if not name:
            yield Entry(locator, (), version), 0
        elif isinstance(reader := registry.format_named(name), Archive):
            for blob in reader.split(path):
                piece = f"{locator}{_PIECE}{blake2b(blob.data, digest_size=8).hexdigest()}"
                if self._unmet.pop(piece, None) is None:
                    yield Entry(piece, blob), len(blob.data)
            yield Entry(locator, (), version), 0
        else:
            yield Entry(locator, File(path, name), version), size


def _recognise(path: str) -> str:
    if not os.path.isfile(path):
        raise Unreadable("this is not a regular file.", "Save it to a file, and give that.")
    with open(path, "rb") as file:
        head = file.read(HEAD_BYTES)
    return next((name for name, each in registry.formats().items() if each.recognises(head)), "")


def _walk(folder: str) -> Iterator[tuple[str, str | OSError]]:
    """Each file, with the format that claims its folder. A folder that fails comes as its error."""
    try:
        for name, reader in registry.formats().items():
            if (paths := reader.files_in(folder)) is not None:
                yield from ((path, name) for path in paths)
                return
        with os.scandir(folder) as listing:
            children = sorted(listing, key=lambda child: child.name)
    except OSError as error:
        yield folder, error
        return
    for child in children:
        if child.name.startswith((".", "~$")) or child.name in _SKIPPED_FOLDERS:
            continue
        if child.is_dir(follow_symlinks=False):
            yield from _walk(child.path)
        else:
            yield child.path, ""
