"""A real Dovecot on loopback, with TLS, and the owner's own mail program to act on it.

    with dovecot() as server:
        server.deliver(mail("Pricing", "Can you send it?"))
        assert server.flags() == [set()]

Any user name logs in with `PASSWORD`, which also passes as an OAuth token.
"""

import grp
import os
import pwd
import shutil
import signal
import ssl
import time
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from email.message import EmailMessage
from email.utils import format_datetime, make_msgid
from pathlib import Path

from imapclient import IMAPClient

from tests.servers.loopback import PASSWORD, ServerProcess, free_port, server_folder

OWNER = "owner@localhost"
SPECIAL_FOLDERS = {name: f"\\{name}" for name in ("Sent", "Drafts", "Trash", "Junk", "Archive")}

CONFIG = """\
base_dir = {folder}/run
state_dir = {folder}/state
log_path = {folder}/output.log
protocols = imap
listen = 127.0.0.1
ssl_cert = <{folder}/cert.pem
ssl_key = <{folder}/key.pem
auth_mechanisms = plain xoauth2
auth_failure_delay = 0
mail_location = maildir:{folder}/mail/%u
mail_uid = {user}
mail_gid = {group}
first_valid_uid = 1
mail_fsync = never
{unprivileged}
passdb {{
  driver = static
  args = password={password}
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {starttls_port}
  }}
  inet_listener imaps {{
    port = {port}
  }}
}}
namespace inbox {{
  inbox = yes
{mailboxes}
}}
{extra}
"""
UNPRIVILEGED = """\
default_internal_user = {user}
default_login_user = {user}
default_internal_group = {group}
"""
MAILBOX = '  mailbox "{name}" {{\n    special_use = {use}\n    auto = create\n  }}'


def mail(subject, text="Hello.", *, sender="priya@example.org", to=OWNER, date=None, **fields):
    """A message's bytes. Further fields are given as `In_Reply_To="<id>"`."""
    message = EmailMessage()
    message["From"], message["To"], message["Subject"] = sender, to, subject
    message["Date"] = format_datetime(date or datetime.now(UTC))
    for name, value in ({"Message_ID": make_msgid(domain="example.org")} | fields).items():
        message[name.replace("_", "-")] = value
    message.set_content(text)
    return message.as_bytes()


class Dovecot(ServerProcess):
    host = "127.0.0.1"

    def __init__(self, folder, special_folders, extra_config):
        program = shutil.which("dovecot", path=f"{os.environ['PATH']}:/usr/sbin")
        if not program:
            raise RuntimeError("Dovecot is not installed. Run scripts/test, which installs it.")
        super().__init__([program, "-F", "-c", folder / "dovecot.conf"], folder, free_port())
        self.starttls_port = free_port()
        self.ca_file = folder / "ca.pem"
        self.password_file = folder / "password"
        self.password_file.write_text(PASSWORD)

        is_root = os.geteuid() == 0
        self._account = pwd.getpwnam("nobody") if is_root else pwd.getpwuid(os.geteuid())
        names = {"user": self._account.pw_name, "group": grp.getgrgid(self._account.pw_gid).gr_name}
        self._own(folder / "mail")
        mailboxes = (MAILBOX.format(name=name, use=use) for name, use in special_folders.items())
        (folder / "dovecot.conf").write_text(
            CONFIG.format(
                folder=folder,
                password=PASSWORD,
                port=self.port,
                starttls_port=self.starttls_port,
                unprivileged="" if is_root else UNPRIVILEGED.format(**names),
                mailboxes="\n".join(mailboxes),
                extra=extra_config,
                **names,
            )
        )

    def stop(self):
        # Left alone, Dovecot's children go on serving their clients for ten seconds.
        listing = Path(f"/proc/{self.process.pid}/task/{self.process.pid}/children")
        children = listing.read_text().split() if listing.exists() else []
        super().stop()
        for child in children:
            with suppress(ProcessLookupError):
                os.kill(int(child), signal.SIGKILL)

    def _own(self, folder):
        folder.mkdir(exist_ok=True)
        os.chown(folder, self._account.pw_uid, self._account.pw_gid)

    def settings(self, user=OWNER):
        """The keys of a `type = "imap"` table for this server."""
        return {
            "host": self.host,
            "port": self.port,
            "user": user,
            "password": {"file": str(self.password_file)},
            "ca_file": str(self.ca_file),
        }

    @contextmanager
    def client(self, user=OWNER):
        context = ssl.create_default_context(cafile=self.ca_file)
        with IMAPClient(self.host, self.port, ssl_context=context, timeout=60) as client:
            client.login(user, PASSWORD)
            yield client

    def maildir(self, folder="INBOX", user=OWNER):
        inbox = self.folder / "mail" / user
        return inbox if folder == "INBOX" else inbox / f".{folder}"

    def deliver(self, message, folder="INBOX", *, user=OWNER, received=None):
        """Drop a message into the Maildir, as a mail server would, even while Dovecot is down."""
        maildir = self.maildir(folder, user)
        for path in (
            self.maildir(user=user),
            maildir,
            *map(maildir.joinpath, ("tmp", "new", "cur")),
        ):
            self._own(path)
        file = maildir / "tmp" / f"{time.time_ns()}.P{os.getpid()}.test"
        file.write_bytes(message)
        os.chown(file, self._account.pw_uid, self._account.pw_gid)
        if received:
            os.utime(file, (received.timestamp(),) * 2)
        file.rename(maildir / "new" / file.name)

    def flags(self, folder="INBOX", *, user=OWNER):
        """Each message's flags, such as `{"\\\\Seen"}`, oldest first."""
        with self.client(user) as client:
            client.select_folder(folder, readonly=True)
            found = client.get_flags(client.search()).values()
        return [{flag.decode() for flag in flags} - {"\\Recent"} for flags in found]

    def move(self, subject, source, target, *, user=OWNER):
        with self.client(user) as client:
            client.select_folder(source)
            client.move(client.search(["SUBJECT", subject]), target)

    def delete(self, subject, folder="INBOX", *, user=OWNER, expunge=True):
        with self.client(user) as client:
            client.select_folder(folder)
            client.delete_messages(client.search(["SUBJECT", subject]))
            if expunge:
                client.expunge()


@contextmanager
def dovecot(special_folders=SPECIAL_FOLDERS, extra_config=""):
    """A running server. It can be stopped, started and restarted on the same ports."""
    with server_folder() as folder, Dovecot(folder, special_folders, extra_config) as server:
        yield server
