"""The program, with each of its waits and time-outs cut to a tenth.

CONSTANTS in the environment, as JSON, gives others of its constants new values.
"""

import json
import os
import selectors
import sys
import time
from datetime import timedelta
from importlib import import_module

PROGRAM = (sys.executable, "-P", __file__)
SPEED = 10
DEFAULTS = {
    "prebrief.runtime.feed.GRACE": timedelta(seconds=2),
    "prebrief.runtime.speaker.RECONSIDER": timedelta(seconds=1),
    "prebrief.runtime.listener.COMMAND_SECONDS": 30 * SPEED,
    "prebrief.runtime.supervision.LONGEST_PAUSE_SECONDS": 2 * SPEED,
    "prebrief.runtime.supervision.REFUSED_PAUSE_SECONDS": 2 * SPEED,
    "prebrief_plugins.sources.caldav.POLL_SECONDS": SPEED,
    "prebrief_plugins.sources.imap.mirror.POLL_SECONDS": SPEED,
    "prebrief_plugins.xmpp.reader.POLL_SECONDS": SPEED,
    # These are counted by SQLite, sockets and a server, and so are not sped up.
    "prebrief.store.connection.LOCK_SECONDS": 10,
    "prebrief_plugins.sources.imap.connection.TIMEOUT_SECONDS": 5,
    "prebrief_plugins.sources.web.TIMEOUT_SECONDS": 6,
    "prebrief_plugins.chat.matrix.conversation.WAIT_SECONDS": 1,
}


def hurry():
    monotonic, select = time.monotonic, selectors.DefaultSelector.select
    time.monotonic = lambda: monotonic() * SPEED
    selectors.DefaultSelector.select = lambda self, wait=None: select(self, wait and wait / SPEED)
    for path, value in (DEFAULTS | json.loads(os.environ.get("CONSTANTS", "{}"))).items():
        module, _, name = path.rpartition(".")
        assert hasattr(import_module(module), name), path
        setattr(import_module(module), name, value)


if __name__ == "__main__":
    hurry()
    import_module("prebrief.cli").main()
