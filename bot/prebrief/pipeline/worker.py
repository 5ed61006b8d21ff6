"""One worker process: the parent's end of it, and the program that it runs."""

import faulthandler
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from typing import Any

from prebrief.tuning import release_memory, tune_process

IDLE_SECONDS = 1


class Unstarted(Exception):
    """The worker failed before it saw its input, so the input is not to blame."""


class Failed(Exception):
    """The work raised, crashed or ran out of time."""


class Worker:
    def __init__(self) -> None:
        self._connection, theirs = Pipe()
        # The worker exits when this pipe closes, so even `kill -9` leaves none behind.
        watched, self._lifeline = Pipe(duplex=False)
        with theirs, watched:
            handles = (theirs.fileno(), watched.fileno())
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, *map(str, handles)],
                pass_fds=handles,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
                stdin=subprocess.DEVNULL,
                # Libraries' warnings and logs quote what they were parsing.
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                process_group=0,  # Ctrl-C is for the parent to act on.
            )

    def call(self, work: Callable[..., Any], arguments: tuple[object, ...], seconds: float) -> Any:
        try:
            self._connection.send(work)
            self._connection.recv()
        except EOFError, OSError:
            raise Unstarted from None
        try:
            self._connection.send((arguments, seconds))
            fault, result = self._connection.recv()
        except Exception as error:
            fault = "a crash or a hang" if isinstance(error, EOFError) else type(error).__name__
        if fault:
            raise Failed(fault)
        return result

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        self.kill()
        self._process.wait()
        self._connection.close()
        self._lifeline.close()


def _serve(connection: Connection) -> None:
    while True:
        work = connection.recv()
        connection.send(None)
        arguments, seconds = connection.recv()
        # This watchdog needs no GIL, so it also ends a worker that is stuck in C code.
        faulthandler.dump_traceback_later(seconds, exit=True)
        try:
            connection.send(("", work(*arguments)))
        except Exception as error:
            # Its message could quote the input, so only its kind is passed on.
            connection.send((type(error).__name__, None))
        faulthandler.cancel_dump_traceback_later()
        del arguments
        if not connection.poll(IDLE_SECONDS):
            release_memory()


def _exit_with_parent(watched: int) -> None:
    os.read(watched, 1)
    os.killpg(0, signal.SIGKILL)


if __name__ == "__main__":
    os.nice(5)
    tune_process()
    threading.Thread(target=_exit_with_parent, args=(int(sys.argv[2]),), daemon=True).start()
    with suppress(EOFError):
        _serve(Connection(int(sys.argv[1])))
