"""A network between the bot and a server on loopback, which can be made to fail."""

import socket
import threading
from contextlib import suppress


class Proxy:
    def __init__(self, server_port):
        self._server_port = server_port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self._sockets = []
        self._silenced = set()
        self._treat_new = None
        threading.Thread(target=self._accept, daemon=True).start()

    def drop(self):
        """End every connection, and each new one at once."""
        self._treat_new = _end
        for each in self._sockets:
            _end(each)

    def hang(self):
        """Swallow all that is sent. Connections made before `mend` never work again."""
        self._treat_new = self._silenced.add
        self._silenced.update(self._sockets)

    def mend(self):
        self._treat_new = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for each in (self._listener, *self._sockets):
            _end(each)
            each.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                server = socket.create_connection(("127.0.0.1", self._server_port))
                for ends in ((client, server), (server, client)):
                    self._sockets.append(ends[0])
                    ends[0].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    if treat := self._treat_new:
                        treat(ends[0])
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, target):
        with suppress(OSError):
            while data := source.recv(1 << 16):
                if source not in self._silenced:
                    target.sendall(data)
        if source not in self._silenced:
            _end(target)


def _end(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
