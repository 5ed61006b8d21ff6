import sqlite3
import stat
from contextlib import closing

from tests.program import prebrief, rows


def test_init_adds_to_what_is_there_and_keeps_nothing_of_a_failed_try(tmp_path):
    home = tmp_path / "home"
    menu = prebrief(home, "init", status=1).stdout.splitlines()
    folder, finish = (
        next(line.split(".")[0].strip() for line in menu if words in line)
        for words in ("folder of documents", "Finish")
    )
    said = prebrief(home, "init", stdin=f"{folder}\n/no/such/folder\nn\ny\n{tmp_path}\n{finish}\n")
    assert "/no/such/folder" in said.stdout
    first = (home / "config.toml").read_text()
    prebrief(home, "init", stdin=f"{folder}\n{home}\n{finish}\n")
    second = (home / "config.toml").read_text()
    assert second.startswith(first)
    assert (second.count("[sources."), second.count("/no/such")) == (2, 0)


def test_doctor_passes_a_healthy_home_and_says_how_to_mend_another(chat):
    home = chat.home.data
    assert "FAIL" not in prebrief(home, "doctor").stdout
    with chat.home.config.open("a") as config:
        config.write('[sources.notes]\ntype = "files"\npath = "gone"\n')
    chat.home.store.chmod(0o644)
    said = prebrief(home, "doctor", status=1).stdout
    assert "FAIL  sources.notes" in said
    assert "chmod" in said


def test_a_restored_backup_has_the_store_the_keys_and_what_the_owner_said(chat, tmp_path):
    keys = chat.home.accounts / "chats" / "matrix" / "keys.db"
    keys.parent.mkdir(parents=True)
    chat.say("note Bring the signed order")
    with closing(sqlite3.connect(keys, isolation_level=None)) as open_keys:
        open_keys.executescript("PRAGMA journal_mode = WAL; CREATE TABLE keys AS SELECT 'olm'")
        prebrief(chat.home.data, "backup", tmp_path / "backup.zip")
    assert stat.S_IMODE((tmp_path / "backup.zip").stat().st_mode) == 0o600
    new = tmp_path / "new"
    prebrief(new, "restore", tmp_path / "backup.zip")
    assert rows(new, "export", "--json") == rows(chat.home.data, "export", "--json")
    with closing(sqlite3.connect(new / keys.relative_to(chat.home.data))) as restored:
        assert restored.execute("SELECT * FROM keys").fetchall() == [("olm",)]


def test_restoring_over_a_damaged_store_keeps_it_aside(chat, tmp_path):
    prebrief(chat.home.data, "backup", tmp_path / "backup.zip")
    chat.home.store.write_bytes(b"damaged" * 999)
    assert "prebrief restore" in prebrief(chat.home.data, "status", status=1).stderr
    prebrief(chat.home.data, "restore", tmp_path / "backup.zip")
    assert rows(chat.home.data, "find", "--json", "seat")
    (kept,) = chat.home.data.glob("before-restore-*/store.db")
    assert kept.read_bytes().startswith(b"damaged")


def test_backup_overwrites_nothing_but_a_backup(chat, tmp_path):
    (tmp_path / "thesis.zip").write_text("years of work")
    prebrief(chat.home.data, "backup", tmp_path / "thesis.zip", status=1)
    assert (tmp_path / "thesis.zip").read_text() == "years of work"
