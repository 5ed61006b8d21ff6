"""Reads binary documents in a process of its own, where a crash or a runaway harms nothing else.

One child serves file after file, since starting it costs more than reading most of them.
"""

import atexit
import json
import os
import resource
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from typing import IO, cast

from prebrief.api import Unreadable
from prebrief_plugins.formats.document import limits
from prebrief_plugins.formats.document.binary import READERS

_TOO_LARGE = f"Reading it takes more than {limits.MAX_MEMORY_BYTES // limits.MEGABYTE} MB of memory"


class Child:
    """The parent's end. The process starts when it is first needed, and again if it dies."""

    def __init__(self, seconds: float = limits.MAX_SECONDS) -> None:
        self._seconds = seconds
        self._forget()
        os.register_at_fork(after_in_child=self._forget)
        atexit.register(self.stop)

    def _forget(self) -> None:
        self.process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()

    def read(self, suffix: str, data: bytes) -> str:
        with self._lock:
            answer = self._ask(suffix, data)
            if not answer.endswith(b"\n"):
                if self.stop() == -signal.SIGALRM:
                    raise Unreadable(f"Reading it takes more than {self._seconds:g} seconds.")
                raise Unreadable(f"{_TOO_LARGE}, or it is damaged.")
        text, fault = json.loads(answer)
        if fault:
            raise Unreadable(fault)
        return str(text)

    def stop(self) -> int | None:
        process, self.process = self.process, None
        if process is None:
            return None
        process.kill()
        with suppress(OSError), process:  # closes the pipes, and waits
            pass
        return process.wait()

    def _ask(self, suffix: str, data: bytes) -> bytes:
        if self.process is None or self.process.poll() is not None:
            self.stop()
            code = f"from {__name__} import serve; serve({os.getpid()}, {self._seconds})"
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-c", code],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,  # a library's complaint may quote the document
                start_new_session=True,  # Ctrl-C is for the parent to act on
            )
        requests, answers = cast(tuple[IO[bytes], ...], (self.process.stdin, self.process.stdout))
        try:
            requests.write(f"{suffix} {len(data)}\n".encode())
            requests.write(data)
            requests.flush()
            return answers.readline()
        except BrokenPipeError:
            return b""
        except BaseException:
            self.stop()  # or its late answer would be taken for the next file's
            raise


def serve(parent: int, seconds: float) -> None:
    # pypdfium2 would load numpy if it could, whose threads take much of the memory allowed.
    sys.modules["numpy"] = None  # type: ignore[assignment]
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(ValueError):  # a lower limit is in force, or the system has none
        resource.setrlimit(resource.RLIMIT_AS, (limits.MAX_MEMORY_BYTES,) * 2)
    while request := sys.stdin.buffer.readline():
        suffix, size = request.decode().split()
        data = sys.stdin.buffer.read(int(size))
        # Unhandled, the alarm ends the process even in the middle of a call into C.
        signal.setitimer(signal.ITIMER_REAL, seconds)
        answer = _answer(suffix, data)
        signal.setitimer(signal.ITIMER_REAL, 0)
        print(json.dumps(answer), flush=True)


def _end_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(0)


def _answer(suffix: str, data: bytes) -> tuple[str, str]:
    """The text, or what is wrong."""
    pieces, size = [], 0
    try:
        for piece in READERS[suffix](data):
            pieces.append(piece)
            size += len(piece)
            if size > limits.MAX_CHARACTERS:
                return "".join(pieces)[: limits.MAX_CHARACTERS + 1], ""
    except Unreadable as fault:
        return "", fault.cause
    except MemoryError:
        return "", f"{_TOO_LARGE}."
    except Exception:  # each library fails in its own ways
        return "", f"It is damaged, or is not a {suffix} file."
    return "".join(pieces).strip(), ""
