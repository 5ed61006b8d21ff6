"""What the bot says unasked on one chat. Each thing is said once, whatever restarts."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from datetime import datetime, timedelta, tzinfo

from prebrief.api.chats import Conversation
from prebrief.clock import Clock
from prebrief.config import Briefs
from prebrief.conversation import Situation, answer
from prebrief.conversation.briefs import brief_to_post
from prebrief.errors import PrebriefError
from prebrief.logs import describe
from prebrief.model import Occurrence
from prebrief.replies import Reply
from prebrief.runtime import sensor
from prebrief.store import Store, outbox
from prebrief.store.background import BackgroundStore
from prebrief.store.outbox import Delivery, message_key

RECONSIDER = timedelta(minutes=1)
"""A meeting with nothing to say is looked at again, in case something comes in."""

log = logging.getLogger(__name__)


@dataclass(slots=True)
class Speaker:
    channel: str
    db: BackgroundStore
    zone: tzinfo
    clock: Clock
    briefs: Briefs
    catch_up: Callable[[], Awaitable[object]]
    local: bool = False
    _silent: dict[str, datetime] = field(default_factory=dict)

    async def speak(self, conversation: Conversation) -> None:
        """Say all that is due now."""
        now = self.clock()
        if await self.db.run(sensor.is_quiet, now, self.zone, self.briefs):
            return
        for key, text in await self.db.run(outbox.untold, self.channel, now):
            await self._deliver(conversation, key, Reply.saying(text))
        await self._give_overview(conversation, now)
        self._silent = {key: at for key, at in self._silent.items() if abs(now - at) < RECONSIDER}
        if await self.db.run(self._unbriefed):
            await self.catch_up()
            # Asked again, since catching up may have moved or cancelled a meeting.
            for meeting in await self.db.run(self._unbriefed):
                await self._give_brief(conversation, meeting)

    def _unbriefed(self, store: Store) -> list[Occurrence]:
        return [
            meeting
            for meeting in sensor.due_meetings(store, self.clock(), self.zone, self.briefs)
            if meeting.key not in self._silent and not self._said(store, message_key(meeting.key))
        ]

    def _said(self, store: Store, key: str) -> bool:
        return outbox.delivery(store, self.channel, key) is Delivery.CONFIRMED

    def _situation(self, conversation: Conversation) -> Situation:
        return Situation(self.channel, self.clock(), self.zone, conversation.encrypted, self.local)

    async def _give_brief(self, conversation: Conversation, meeting: Occurrence) -> None:
        reply: Reply | None
        try:
            reply = await self.db.run(brief_to_post, meeting, self._situation(conversation))
        except PrebriefError:
            raise
        except Exception as error:
            # Silence would hide the fault, and raising would cost the other meetings their briefs.
            log.warning("A brief could not be written: %s", describe(error))
            reply = Reply.saying(
                f"I could not write the brief for {meeting.title}.\n{describe(error)}"
            )
        if reply is None:
            self._silent[meeting.key] = self.clock()
        else:
            await self._deliver(conversation, message_key(meeting.key), reply)
            log.info("Sent a brief on %s.", self.channel)

    async def _give_overview(self, conversation: Conversation, now: datetime) -> None:
        key = message_key("overview", str(now.astimezone(self.zone).date()))
        due = await self.db.run(sensor.overview_is_due, now, self.zone, self.briefs)
        if due and not await self.db.run(self._said, key):
            reply = await self.db.run(answer, "today", self._situation(conversation))
            await self._deliver(conversation, key, reply)

    async def _deliver(self, conversation: Conversation, key: str, reply: Reply) -> None:
        before = await self.db.run(outbox.delivery, self.channel, key)
        await self.db.write(outbox.record, self.channel, key, Delivery.ATTEMPTED, self.clock())
        await conversation.send(reply, key, again=before is not Delivery.UNSENT)
        await self.db.write(outbox.record, self.channel, key, Delivery.CONFIRMED, self.clock())
