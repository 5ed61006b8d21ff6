"""Drives matrix-js-sdk as a person's client. Calls block: in async tests, use a thread."""

import json
import os
import subprocess
import threading
import time
from contextlib import contextmanager
from pathlib import Path

from tests.servers.loopback import PASSWORD
from tests.servers.synapse import installed

WAIT_SECONDS = 90
ENCRYPTION = {"type": "m.room.encryption", "content": {"algorithm": "m.megolm.v1.aes-sha2"}}


def _until(look, what):
    deadline = time.monotonic() + WAIT_SECONDS
    while not (found := look()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"The Matrix client never saw {what}.")
        time.sleep(0.1)
    return found


class MatrixClient:
    def __init__(self, user, process):
        self.user = user
        self.recovery_key = None
        self._process = process
        self._turn = threading.Lock()
        self.device = self._call("start", user.server.url, user.id, PASSWORD)

    def _call(self, *request):
        with self._turn:
            print(json.dumps(request), file=self._process.stdin, flush=True)
            answer = json.loads(self._process.stdout.readline() or '{"error": "It has ended."}')
        if "error" in answer:
            raise RuntimeError(answer["error"])
        return answer["result"]

    def create_identity(self):
        """Set up cross-signing, recovery and key backup, and accept only signed devices."""
        self.recovery_key = self._call("createIdentity")

    def reset_identity(self):
        self.recovery_key = self._call("resetIdentity")

    def rooms(self, membership):
        return [room for room, ours in self._call("rooms").items() if ours == membership]

    def accept_invitation(self):
        """Wait for an invitation, join, and return the room's id."""
        return self.join(_until(lambda: self.rooms("invite"), "an invitation")[0])

    def join(self, room):
        self._call("join", room)
        _until(lambda: room in self.rooms("join"), "the room that it joined")
        return room

    def create_encrypted_room(self, *guests):
        room = self.user.create_room(invite=guests, initial_state=[ENCRYPTION])
        self.join(room)
        # The invitations can come in a later sync, and until then it would not encrypt for them.
        _until(lambda: set(guests) <= set(self._call("audience", room)), "its guests")
        return room

    def say(self, room, text, **content):
        return self._call("send", room, {"msgtype": "m.text", "body": text, **content})

    def discard_session(self, room):
        """Encrypt the next message with a new room key."""
        self._call("discardSession", room)

    def messages(self, room, sender=None):
        """Each has `id`, `sender`, `encrypted`, `warned`, `notifies` and `content`.

        The content is None if this client cannot or will not decrypt it.
        """
        return [each for each in self._call("messages", room) if sender in (None, each["sender"])]

    def wait_for(self, room, words, sender=None):
        """The first readable message that holds `words`."""

        def look():
            messages = self.messages(room, sender)
            return [each for each in messages if words in (each["content"] or {}).get("body", "")]

        return _until(look, repr(words))[0]

    def back_up_keys(self):
        self._call("backUpKeys")


@contextmanager
def matrix_client(user, *, signed=True):
    """Log `user` in on a new device. With `signed`, it creates the user's identity."""
    environment = {
        **os.environ,
        "NODE_PATH": str(installed("matrix-client/node_modules")),
        "NODE_EXTRA_CA_CERTS": str(user.server.ca_file),
    }
    with (
        (user.server.folder / "clients.log").open("ab") as log,
        subprocess.Popen(
            ["node", Path(__file__).with_suffix(".cjs")],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=log,
            encoding="utf-8",
            env=environment,
        ) as process,
    ):
        try:
            client = MatrixClient(user, process)
            if signed:
                client.create_identity()
            yield client
        finally:
            process.kill()
