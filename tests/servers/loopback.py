"""What every test server needs: a port, a folder, a certificate and a process."""

import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import trustme

PASSWORD = "loopback-pa55word"
START_SECONDS = 90


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def server_folder():
    """A folder that holds `ca.pem`, `cert.pem` and `key.pem`.

    Not pytest's `tmp_path`: socket paths must be short, and Dovecot reads it as another user.
    """
    with tempfile.TemporaryDirectory(prefix="pb", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        folder.chmod(0o755)
        authority = trustme.CA()
        issued = authority.issue_cert("localhost", "rooms.localhost", "127.0.0.1")
        authority.cert_pem.write_to_path(folder / "ca.pem")
        issued.cert_chain_pems[0].write_to_path(folder / "cert.pem")
        issued.private_key_pem.write_to_path(folder / "key.pem")
        yield folder


class ServerProcess:
    """A server that can be stopped, and started again on the same port."""

    def __init__(self, command, folder, port):
        self.command = [str(part) for part in command]
        self.folder = folder
        self.port = port
        self.process = None

    def start(self):
        log = self.folder / "output.log"
        with log.open("ab") as output:
            self.process = subprocess.Popen(
                self.command, cwd=self.folder, stdout=output, stderr=output
            )
        deadline = time.monotonic() + START_SECONDS
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                socket.create_connection(("127.0.0.1", self.port), timeout=1).close()
                return
            except OSError:
                time.sleep(0.05)
        self.stop()
        raise RuntimeError(f"{self.command[0]} did not start:\n{log.read_text()[-2000:]}")

    def stop(self):
        self.process.terminate()
        try:
            self.process.wait(10)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()

    def restart(self):
        self.stop()
        self.start()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
