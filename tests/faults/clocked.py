"""The bot on a clock that is set from outside.

Each line of input says how many days ahead it is, and adds measurements to `measured.jsonl`.
"""

import asyncio
import gc
import json
import os
import re
import sys
import threading
from datetime import timedelta
from pathlib import Path

from prebrief.clock import system_clock
from prebrief.config import load_config
from prebrief.home import Home
from prebrief.logs import start_logging
from prebrief.runtime.accounts import load_accounts
from prebrief.runtime.bot import Bot
from prebrief.text.actions.encoder import load_encoder
from tests.faults.hurried import hurry


def measure():
    load_encoder()  # The bot loads it on demand and drops it at rest, which would pass for growth.
    gc.collect()
    memory = re.search(r"VmRSS:\s*(\d+)", Path("/proc/self/status").read_text())
    return {
        "megabytes": int(memory[1]) >> 10,
        "objects": len(gc.get_objects()),
        "files": len(os.listdir("/proc/self/fd")),
        "threads": threading.active_count(),
        "tasks": len(asyncio.all_tasks()),
    }


async def live(home):
    config, ahead = load_config(home), timedelta()
    async with Bot.open(home, config, lambda: system_clock() + ahead) as bot:
        serving = asyncio.create_task(bot.serve(load_accounts(config, home)))
        while line := await asyncio.to_thread(sys.stdin.readline):
            ahead = timedelta(days=int(line))
            with (home.data / "measured.jsonl").open("a") as file:
                print(json.dumps(measure()), file=file)
        serving.cancel()


if __name__ == "__main__":
    hurry()
    start_logging(verbose=True)
    asyncio.run(live(Home.at(Path(os.environ["PREBRIEF_HOME"]))))
