import asyncio
import logging
import socket
from contextlib import aclosing, asynccontextmanager, suppress
from datetime import UTC, datetime, timedelta
from itertools import count

import pytest
from pydantic import ValidationError

from prebrief.api import ConfigError, LoginRefused, Unavailable
from prebrief.testing import Harness, ScriptedOwner, SourceContract, eventually
from prebrief_plugins.sources.imap import Imap, download, folder, mirror
from prebrief_plugins.sources.imap.pacing import GMAIL_ALLOWANCE, SECONDS_A_DAY, Allowance
from prebrief_plugins.sources.imap.settings import ImapSettings
from tests.servers.dovecot import SPECIAL_FOLDERS, dovecot, mail
from tests.servers.loopback import PASSWORD

pytestmark = pytest.mark.imap

START = datetime(2026, 1, 1, tzinfo=UTC)
USERS = (f"owner{number}@localhost" for number in count())


class Account:
    """A mailbox of its own on a server that tests share."""

    def __init__(self, server, harness):
        self.server, self.harness, self.user = server, harness, next(USERS)

    def source(self, **changes):
        settings = ImapSettings.model_validate(self.server.settings(self.user) | changes)
        return Imap(settings, self.harness.environment())

    def client(self):
        return self.server.client(self.user)

    def deliver(self, subject, folder="INBOX", *, day=0, text="Hello."):
        date = START + timedelta(days=day)
        self.server.deliver(mail(subject, text, date=date), folder, user=self.user, received=date)

    def move(self, subject, source, target):
        self.server.move(subject, source, target, user=self.user)

    async def subjects(self):
        return sorted(item.subject for item in await self.harness.items())

    async def synced(self, **changes):
        await self.harness.sync(self.source(**changes))
        return await self.subjects()

    @asynccontextmanager
    async def stepping(self, **changes):
        """Gives a function that stores the source's next batch, so a test can act in between."""
        feed = await self.harness.feed()
        async with aclosing(self.source(**changes).changes(feed)) as batches:

            async def step():
                await feed.take(batch := await anext(batches))
                return batch

            yield step

    async def add(self, words):
        self.deliver(words)

    async def remove(self, words):
        self.server.delete(words, user=self.user)

    async def go_down(self):
        self.server.stop()

    async def come_back(self):
        self.server.start()


@pytest.fixture(scope="module")
def server():
    special = SPECIAL_FOLDERS | {"Gesendet": "\\Sent", "Müll": "\\Trash"}
    with dovecot(special) as running:
        yield running


@pytest.fixture(scope="module")
def gmail_like():
    with dovecot({"Alle": "\\All"}, "imap_capability = +X-GM-EXT-1") as running:
        yield running


@pytest.fixture
async def harness(tmp_path):
    async with Harness.open(tmp_path / "home") as opened:
        yield opened


@pytest.fixture
def account(server, harness):
    return Account(server, harness)


@pytest.fixture
def gmail(gmail_like, harness, monkeypatch):
    # Dovecot can claim Gmail's extensions, but cannot search with them.
    monkeypatch.setattr(folder, "GMAIL_DRAFTS", ["DRAFT"])
    return Account(gmail_like, harness)


@pytest.fixture(autouse=True)
def short_polls(monkeypatch):
    monkeypatch.setattr(mirror, "POLL_SECONDS", 0.02)
    monkeypatch.setattr(mirror, "SHORTEST_REST_SECONDS", 0.02)


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(mirror, "BATCH_MESSAGES", 2)
    monkeypatch.setattr(mirror, "LONGEST_STINT_SECONDS", 0)


class TestContract(SourceContract):
    @pytest.fixture
    def world(self, account):
        return account


async def test_reads_every_folder_but_junk_trash_and_drafts(account):
    kept = ["Clients.Drafts", "Gesendet", "INBOX", "My Projects"]
    for name in (*kept, "Junk", "Drafts", "M&APw-ll", "M&APw-ll.Old", "Deleted Items"):
        account.deliver(name, name)
    assert await account.synced() == kept
    assert await account.source().check() == "Found 4 messages in 6 folders."


async def test_marks_nothing_as_seen_and_logs_no_secret_or_text(account, caplog):
    caplog.set_level(logging.DEBUG)
    account.deliver("heron", text="confidential otter")
    assert await account.synced() == ["heron"]
    assert PASSWORD not in caplog.text
    assert "confidential otter" not in caplog.text
    assert account.server.flags(user=account.user) == [set()]


async def test_new_mail_ends_an_idle_wait(account, monkeypatch):
    monkeypatch.setattr(mirror, "POLL_SECONDS", 10_000)
    async with account.stepping() as step:
        await step()
        waiting = asyncio.ensure_future(step())
        await asyncio.sleep(0.3)
        assert not waiting.done()
        account.deliver("heron")
        assert (await asyncio.wait_for(waiting, 60)).entries


async def test_polls_a_server_without_idle(harness):
    with dovecot(extra_config="imap_capability = IMAP4rev1") as plain:
        account = Account(plain, harness)
        account.deliver("heron")
        async with harness.following(account.source()):
            await eventually(lambda: harness.containing("heron"))
            account.deliver("otter")
            await eventually(lambda: harness.containing("otter"))


async def settle(account, step, holding):
    """Step until the source is idle, and require `holding` to be stored after every batch."""
    idle = 0
    while idle < 3:
        batch = await step()
        idle = 0 if batch.entries or batch.removed or batch.backlog else idle + 1
        assert set(holding) <= set(await account.subjects())


def move_to_archive(client):
    client.select_folder("Work")
    client.move(client.search(), "Archive")


def move_to_inbox(client):
    client.select_folder("Work")
    client.move(client.search(), "INBOX")


def rename(client):
    client.rename_folder("Work", "Done")


def recreate(client):
    client.select_folder("Work", readonly=True)
    messages = client.fetch(client.search(), ["BODY.PEEK[]"]).values()
    client.unselect_folder()
    client.delete_folder("Work")
    client.create_folder("Work")
    for message in messages:
        client.append("Work", message[b"BODY[]"])


@pytest.mark.usefixtures("small_batches")
@pytest.mark.parametrize("change", [move_to_archive, move_to_inbox, rename, recreate])
@pytest.mark.parametrize(
    ("folders", "running"), [([], False), ([], True), (["inbox", "Work"], True)]
)
async def test_moved_mail_is_never_dropped(account, change, folders, running):
    subjects = [f"mail {number}" for number in range(5)]
    for subject in subjects:
        account.deliver(subject, "Work")
    await account.synced(folders=folders)
    feed = await account.harness.feed()
    before = await feed.known()
    async with account.stepping(folders=folders) as step:
        if running:
            await step()
        with account.client() as client:
            change(client)
        await settle(account, step, subjects)
    assert await account.subjects() == subjects
    after = await feed.known()
    assert len(after) == len(subjects)
    assert not after.keys() & before.keys()


@pytest.mark.parametrize("folders", [[], ["INBOX"]])
async def test_mail_goes_once_trashed_junked_or_deleted(account, folders):
    for subject in ("kept", "trashed", "junked", "flagged", "archived"):
        account.deliver(subject)
    await account.synced(folders=folders)
    account.move("trashed", "INBOX", "Trash")
    account.move("junked", "INBOX", "Junk")
    account.move("archived", "INBOX", "Archive")
    account.server.delete("flagged", user=account.user, expunge=False)
    assert await account.synced(folders=folders) == ["archived", "kept"]
    account.move("archived", "Archive", "Trash")
    assert await account.synced(folders=folders) == ["kept"]


async def test_follows_deletions_deep_in_a_folder_and_their_undoing(account, monkeypatch):
    monkeypatch.setattr(folder, "FIRST_WINDOW", 2)
    monkeypatch.setattr(folder, "LARGEST_WINDOW", 5)
    subjects = [f"mail {number:02}" for number in range(20)]
    for subject in subjects:
        account.deliver(subject)
    async with account.stepping() as step:
        await step()
        await account.remove("mail 03")
        account.deliver("new")
        account.server.delete("mail 07", user=account.user, expunge=False)
        await settle(account, step, [])
        left = {*subjects, "new"} - {"mail 03"}
        assert set(await account.subjects()) == left - {"mail 07"}
        with account.client() as client:
            client.select_folder("INBOX")
            client.remove_flags(client.search("DELETED"), ["\\Deleted"])
        await settle(account, step, [])
    assert set(await account.subjects()) == left


async def test_a_deleted_folder_takes_its_mail(account):
    account.deliver("heron")
    account.deliver("otter", "Work")
    await account.synced()
    with account.client() as client:
        client.delete_folder("Work")
    assert await account.synced() == ["heron"]


async def test_an_emptied_account_keeps_its_mail(account):
    account.deliver("heron")
    await account.synced()
    await account.remove("heron")
    assert await account.synced() == ["heron"]
    assert "came back empty" in "".join(await account.harness.notices())


@pytest.mark.usefixtures("small_batches")
async def test_first_sync_is_newest_first_and_new_mail_jumps_the_queue(account):
    for day in range(8):
        account.deliver(f"old {day}", "Archive", day=day)
    for day in range(100, 108):
        account.deliver(f"recent {day}", "Sent", day=day)
    async with account.stepping() as step:
        assert (await step()).backlog == 14
        for _ in range(4):
            await step()
        recent = [f"recent {day}" for day in range(100, 108)]
        assert await account.subjects() == ["old 6", "old 7", *recent]
        account.deliver("fresh", day=200)
        assert (await step()).backlog == 6
        assert "fresh" in await account.subjects()


@pytest.mark.usefixtures("small_batches")
async def test_a_restart_midway_loses_and_doubles_nothing(account):
    for day in range(7):
        account.deliver(f"mail {day}", day=day)
    async with account.stepping() as step:
        await step()
        account.server.stop()
        try:
            with pytest.raises(Unavailable) as failure:
                await step()
            account.deliver("mail 7", day=7)
        finally:
            account.server.start()
    assert not isinstance(failure.value, LoginRefused)
    fetched = 0
    async with account.stepping() as step:
        while entries := (await step()).entries:
            fetched += len(entries)
    assert fetched == 6
    assert await account.subjects() == [f"mail {day}" for day in range(8)]


async def test_a_server_that_goes_while_idle_is_noticed(account, monkeypatch):
    monkeypatch.setattr(mirror, "POLL_SECONDS", 10_000)
    async with account.stepping() as step:
        await step()
        waiting = asyncio.ensure_future(step())
        await asyncio.sleep(0.2)
        account.server.restart()
        with pytest.raises(Unavailable):
            await asyncio.wait_for(waiting, 60)


async def test_a_server_that_never_answers_does_not_hold_up_a_stop(account):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        checking = asyncio.ensure_future(account.source(port=silent.getsockname()[1]).check())
        await asyncio.sleep(0.2)
        checking.cancel()
        await asyncio.wait([checking], timeout=30)
        assert checking.cancelled()


async def test_oversized_mail_is_refused_alone(account, monkeypatch):
    monkeypatch.setattr(download, "MAX_MESSAGE_BYTES", 2000)
    monkeypatch.setattr(download, "BATCH_BYTES", 100)
    for subject, text in (("before", "Hi"), ("huge", "words\n" * 500), ("after", "Hi")):
        account.deliver(subject, text=text)
    async with account.stepping() as step:
        entries = [entry for _ in range(3) for entry in (await step()).entries]
    assert await account.subjects() == ["after", "before"]
    [(refusal,)] = [entry.content for entry in entries if isinstance(entry.content, tuple)]
    assert "in INBOX: it is larger than" in str(refusal)


def deliver_one_damaged(account):
    """Gives the file of a message that the server has indexed, but can no longer read."""
    for subject in ("before", "damaged", "after"):
        account.deliver(subject)
    with account.client() as client:
        client.select_folder("INBOX")
        client.fetch(client.search(), ["RFC822.SIZE", "INTERNALDATE"])
    files = account.server.maildir(user=account.user).glob("cur/*")
    [damaged] = [file for file in files if b"damaged" in file.read_bytes()]
    damaged.chmod(0)
    return damaged


@pytest.mark.parametrize("manner", ["disconnect-immediately", "no-after"])
async def test_damaged_mail_holds_up_no_other_and_is_asked_for_again(harness, monkeypatch, manner):
    with dovecot(extra_config=f"imap_fetch_failure = {manner}") as server:
        account = Account(server, harness)
        damaged = deliver_one_damaged(account)
        source = account.source()
        for _ in range(download.MOST_TRIES):
            with suppress(Unavailable):
                await harness.sync(source)
        async with harness.following(source):
            await eventually(lambda: harness.containing("before"))
            assert "would not give" in "".join(await eventually(harness.notices))
            assert await account.subjects() == ["after", "before"]
            damaged.chmod(0o600)
            monkeypatch.setattr(mirror, "RETRY_SECONDS", 0)
            await eventually(lambda: harness.containing("damaged"))


async def test_reads_only_all_mail_of_gmail_and_not_its_drafts(gmail):
    gmail.deliver("label copy")
    gmail.deliver("heron", "Alle")
    with gmail.client() as client:
        client.append("Alle", mail("unsent"), ["\\Draft"])
    assert await gmail.synced() == ["heron"]


@pytest.mark.usefixtures("small_batches")
async def test_gmail_is_paced_across_restarts_while_new_mail_still_comes(gmail, monkeypatch):
    monkeypatch.setattr(mirror, "GMAIL_ALLOWANCE", Allowance(burst=1, daily=100))
    for day in range(6):
        gmail.deliver(f"mail {day}", "Alle", day=day)
    async with gmail.stepping() as step:
        assert [(await step()).backlog for _ in range(3)] == [4, 4, 4]
    async with gmail.stepping() as step:
        assert (await step()).backlog == 4
        gmail.deliver("new", "Alle", day=9)
        await step()
    assert await gmail.subjects() == ["mail 4", "mail 5", "new"]
    monkeypatch.setattr(mirror, "GMAIL_ALLOWANCE", Allowance(burst=1e6, daily=100))
    assert len(await gmail.synced()) == 7


def test_a_day_of_pacing_stays_under_gmails_limit():
    now = repaid_at = total = 0
    while (now := now + GMAIL_ALLOWANCE.delay(repaid_at, now)) < SECONDS_A_DAY:
        repaid_at = GMAIL_ALLOWANCE.spend(repaid_at, download.BATCH_BYTES, now)
        total += download.BATCH_BYTES
    assert 2000e6 < total < 2500e6


async def test_logs_in_with_starttls_and_a_token_command(account):
    account.deliver("heron")
    token = {"command": f"cat {account.server.password_file}"}
    port = account.server.starttls_port
    synced = await account.synced(security="starttls", port=port, password=None, token=token)
    assert synced == ["heron"]


@pytest.mark.parametrize("kind", ["password", "token"])
async def test_a_wrong_secret_is_a_refused_login(account, kind):
    wrong = {"password": None, kind: account.harness.secret("wröng-secret")}
    with pytest.raises(LoginRefused, match=f"Check .*{kind}") as failure:
        await account.source(**wrong).check()
    assert "wröng" not in str(failure.value)


async def test_wrong_settings_name_their_mend(account):
    starttls_port = account.server.starttls_port
    for wrong in ({}, {"security": "starttls", "port": starttls_port}):
        with pytest.raises(Unavailable, match=r"not trusted.*ca_file"):
            await account.source(ca_file=None, **wrong).check()
    with pytest.raises(Unavailable, match="starttls"):
        await account.source(port=starttls_port).check()
    with pytest.raises(ConfigError, match=r"'Inbx'.*INBOX"):
        await account.source(folders=["Inbx"]).check()
    with pytest.raises(ValidationError, match="either password or token"):
        account.source(password=None)


@pytest.mark.parametrize("security", ["tls", "starttls"])
async def test_the_interview_gives_settings_that_work(account, tmp_path, security):
    server = account.server
    port = server.port if security == "tls" else server.starttls_port
    answers = account.user, f"localhost:{port}", security, "", PASSWORD, str(server.ca_file)
    settings = await Imap.interview(ScriptedOwner(tmp_path, *answers))
    source = Imap(settings, account.harness.environment())
    assert (await source.check()).startswith("Found 0 messages")
    assert source.owner_addresses == (account.user,)
