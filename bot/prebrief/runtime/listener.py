"""Answering the owner on one chat."""

import asyncio
import logging
import secrets
import threading
import time
from collections import deque
from contextlib import aclosing
from dataclasses import dataclass, field
from datetime import tzinfo
from pathlib import Path

from prebrief.api.chats import Conversation
from prebrief.changes import Batch
from prebrief.clock import Clock
from prebrief.conversation import Situation, answer
from prebrief.errors import PrebriefError
from prebrief.logs import describe
from prebrief.replies import Reply
from prebrief.runtime.feed import StoredFeed
from prebrief.runtime.replay import Replay
from prebrief.runtime.supervision import detached
from prebrief.store import Store, outbox

COMMAND_SECONDS = 30
COMMANDS_A_MINUTE = 600
"""No person types this fast. An auto-responder that answers the bot's answers does."""
_FINISHED = "The command that took so long has finished."
_PASSED_OVER = (
    "I was restored from a backup ({:%d %b}), and have passed over the commands that you sent"
    " since it was made. Send again those that still matter."
)

log = logging.getLogger(__name__)


@dataclass(slots=True)
class Listener:
    channel: str
    store_path: Path
    zone: tzinfo
    clock: Clock
    local: bool = False
    replay: Replay | None = None
    _recent: deque[float] = field(default_factory=deque)
    _unsent: tuple[Reply, str] | None = None

    async def listen(self, conversation: Conversation, feed: StoredFeed | None = None) -> None:
        # An owner who gets no answer says it again, and then it is done twice.
        if unsent := self._unsent:
            self._unsent = None  # Tried only once more, so that it can never block the rest.
            await conversation.send(*unsent, again=True)
        if self.replay:
            self.replay.connected()
        async with aclosing(conversation.incoming()) as incoming:
            async for message in incoming:
                if self.replay and self.replay.covers(message):
                    assert feed is not None
                    notice = _PASSED_OVER.format(self.clock().astimezone(self.zone))
                    await feed.take(Batch(notices=[notice]))
                elif isinstance(message, Batch):
                    assert feed is not None
                    await feed.take(message)
                elif reply := await self._reply_to(message, conversation.encrypted):
                    self._unsent = reply, secrets.token_hex(8)
                    await conversation.send(*self._unsent)
                    self._unsent = None

    async def _reply_to(self, text: str, encrypted: bool) -> Reply | None:
        if not self.local:
            count = self._count()
            if count > COMMANDS_A_MINUTE + 1:
                return None
            if count > COMMANDS_A_MINUTE:
                return Reply.saying(
                    f"That is over {COMMANDS_A_MINUTE} commands in a minute, so I am ignoring"
                    " them. Wait a minute, then try again."
                )
        situation = Situation(self.channel, self.clock(), self.zone, encrypted, self.local)

        overdue = threading.Event()

        # A thread and a connection of its own, so that a plugin that hangs holds up nothing else.
        def work() -> Reply:
            with Store.open(self.store_path) as store:
                reply = answer(store, text, situation)
                if overdue.is_set():
                    # Not the reply itself: a notice goes to every chat, encrypted or not.
                    with store.transaction():
                        outbox.post(store, _FINISHED, self.clock(), occasion=str(situation.now))
                return reply

        try:
            return await asyncio.wait_for(detached(work), COMMAND_SECONDS)
        except TimeoutError:
            overdue.set()
            cause = f"That has not finished after {COMMAND_SECONDS} seconds."
            return Reply.saying(f"{cause} I will say when it has.")
        except PrebriefError as error:
            return Reply.saying(str(error))
        except Exception as error:
            log.warning("A command failed: %s", describe(error))
            return Reply.saying(f"That did not work. {describe(error)}")

    def _count(self) -> int:
        now = time.monotonic()
        self._recent.append(now)
        while self._recent[0] < now - 60:
            self._recent.popleft()
        return len(self._recent)
