"""A whole home in one zip file: the store, the config, the secrets and the encryption keys."""

import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from prebrief.errors import PrebriefError
from prebrief.home import Home
from prebrief.runtime.lock import exclusive
from prebrief.runtime.replay import expect_replays
from prebrief.store import Store, integrity

_SQLITE_SIDE_FILES = ("-wal", "-shm", "-journal")


def _parts(home: Home) -> dict[str, Path]:
    # The store comes first. Keys that are newer than it do no harm, where older ones would.
    return {each.name: each for each in (home.store, home.accounts, home.config, home.secrets)}


def _files(home: Home) -> Iterator[tuple[str, Path]]:
    for name, part in _parts(home).items():
        for file in sorted(part.rglob("*")) if part.is_dir() else [part]:
            if file.is_file() and not file.name.endswith(_SQLITE_SIDE_FILES):
                yield str(name / file.relative_to(part)), file


def back_up(home: Home, archive: Path) -> None:
    """Safe while the bot runs. An earlier backup there is replaced only by a whole new one."""
    if not home.store.exists():
        raise PrebriefError(f"There is no store in {home.data}.", "Check --home.")
    if archive.exists() and not _is_backup(home, archive):
        raise PrebriefError(f"{archive} exists, and is not a backup.", "Choose another name.")
    with tempfile.TemporaryDirectory(dir=archive.parent, prefix=".prebrief-") as folder:
        unfinished, copy = Path(folder, "backup.zip"), Path(folder, "copy.db")
        with zipfile.ZipFile(
            unfinished, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
        ) as zipped:
            for name, file in _files(home):
                with suppress(FileNotFoundError):  # It was the bot's draft of a file beside it.
                    _add(zipped, name, file, copy)
        unfinished.replace(archive)


def _add(zipped: zipfile.ZipFile, name: str, file: Path, copy: Path) -> None:
    if integrity.is_database(file):
        integrity.copy_database(file, copy)
        zipped.write(copy, name)
        copy.unlink()
    else:
        zipped.writestr(name, file.read_bytes())


def _is_backup(home: Home, archive: Path) -> bool:
    if not zipfile.is_zipfile(archive):
        return False
    with zipfile.ZipFile(archive) as zipped:
        return home.store.name in zipped.namelist()


def restore(home: Home, archive: Path) -> Path | None:
    """Put a backup in place. Gives the folder that now holds whatever was there before."""
    if not _is_backup(home, archive):
        raise PrebriefError(f"{archive} is not a backup.", "Give a file from `prebrief backup`.")
    with exclusive(home), tempfile.TemporaryDirectory(dir=home.data) as folder:
        try:
            shutil.unpack_archive(archive, folder, "zip")
        except zipfile.BadZipFile, zlib.error:
            raise PrebriefError(f"{archive} is damaged.", "Try an earlier backup.") from None
        Store.open(Path(folder, home.store.name)).close()  # Refuses one from a later release.
        side_files = [Path(f"{home.store}{ending}") for ending in _SQLITE_SIDE_FILES]
        present = [each for each in (*_parts(home).values(), *side_files) if each.exists()]
        kept = Path(tempfile.mkdtemp(prefix="before-restore-", dir=home.data)) if present else None
        for each in present:
            shutil.move(each, str(kept))
        for name, part in _parts(home).items():
            if Path(folder, name).exists():
                part.parent.mkdir(parents=True, exist_ok=True)
                shutil.move(Path(folder, name), part)
        expect_replays(home)
    return kept
