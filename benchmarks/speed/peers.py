"""mu and notmuch on the same Maildir, kept apart from any set-up of the user's own."""

import os

from benchmarks.speed.corpus.seeds import OWNER
from benchmarks.speed.figures import Failed, timed
from benchmarks.speed.mailbox import remove
from benchmarks.speed.processes import cost_of, output_of

RESULTS = 20


class _Peer:
    def __init__(self, mailbox):
        self.mailbox = mailbox
        self.folder = mailbox.folder / self.name
        self.environment = {"PATH": os.environ["PATH"], "HOME": str(self.folder), "LANG": "C.UTF-8"}
        self._whole = self.folder / "indexed"

    def index_anew(self):
        remove(self.folder)
        self.folder.mkdir()
        self._set_up()
        cost = self.index()
        self._whole.touch()
        return cost

    def indexed(self):
        if not self._whole.exists():
            self.index_anew()
        return self

    def index(self):
        return cost_of([self.name, *self.indexing], self.environment)

    def seconds_to_find(self, query):
        command = [self.name, *self.searching, *query.split()]
        seconds, found = timed(output_of, command, self.environment)
        if not found:
            raise Failed(f"{self.name} found nothing for {query!r}.")
        return seconds


class Mu(_Peer):
    name = "mu"
    indexing = ("index", "--quiet")
    searching = ("find", f"--maxnum={RESULTS}")

    def _set_up(self):
        output_of(["mu", "init", f"--maildir={self.mailbox.maildir}"], self.environment)


class Notmuch(_Peer):
    name = "notmuch"
    indexing = ("new", "--quiet")
    searching = ("search", f"--limit={RESULTS}")

    def _set_up(self):
        (self.folder / ".notmuch-config").write_text(
            f"[database]\npath={self.folder}\nmail_root={self.mailbox.maildir}\n"
            f"[user]\nname=Owner\nprimary_email={OWNER}\n"
        )
