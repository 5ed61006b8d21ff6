"""Following archives, and turning what is new in them into batches."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable, Collection, Mapping
from contextlib import aclosing
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta

from pydantic import BaseModel

from prebrief.api.sources import Batch, Edit, Entry, Feed
from prebrief_plugins.xmpp import records
from prebrief_plugins.xmpp.archive import PAGE_SIZE, Archive, Page, Position
from prebrief_plugins.xmpp.cipher import Cipher
from prebrief_plugins.xmpp.connection import Connection, Refused
from prebrief_plugins.xmpp.stanzas import Message, occupant

POLL_SECONDS = 60
USUAL_RETENTION = timedelta(days=7)


@dataclass(frozen=True, slots=True, kw_only=True)
class Scope:
    """What to read, and what is known of the people in it."""

    rooms: Collection[str]
    personal: bool = False
    """Read the account's own archive too."""
    skipped: Collection[str] = ()
    """Addresses whose conversations are left out."""
    nicknames: Mapping[str, str] = field(default_factory=dict)
    """What the account calls itself in each room."""
    names: Mapping[str, str] = field(default_factory=dict)


class Cursor(BaseModel):
    positions: dict[str, Position] = {}
    own_occupant_ids: dict[str, str] = {}
    unreadable: int = 0
    last_look: date | None = None


class Reader:
    def __init__(self, connection: Connection, cipher: Cipher, feed: Feed) -> None:
        self.nudge = asyncio.Event()
        """Set it to have the next look happen now."""
        self._connection = connection
        self._cipher = cipher
        self._feed = feed
        self._cursor = Cursor.model_validate_json(feed.cursor or "{}")

    async def follow(self, scope: Callable[[], Awaitable[Scope]]) -> AsyncGenerator[Batch]:
        while True:
            self.nudge.clear()
            await self._connection.ping()
            async with aclosing(self._look(await scope())) as batches:
                async for batch in batches:
                    yield batch
            self._cursor.last_look = datetime.now(UTC).date()
            yield Batch(cursor=self._cursor.model_dump_json(), unreadable=self._cursor.unreadable)
            await self._connection.wait(self._feed.wait(POLL_SECONDS), self.nudge.wait())

    async def _look(self, scope: Scope) -> AsyncGenerator[Batch]:
        addresses = [self._connection.jid] * scope.personal + sorted(scope.rooms)
        archives = [Archive(self._connection, address) for address in addresses]
        while archives:
            # Asked at once and read as they answer, so that a slow server holds up no other.
            queries = [asyncio.create_task(self._next_page(archive)) for archive in archives]
            archives = []
            try:
                for query in asyncio.as_completed(queries):
                    archive, page = await query
                    if isinstance(page, Refused):
                        yield Batch(notices=[_complaint(archive, page)], backlog=1)
                        continue
                    if page.messages or self._missed_some(page):
                        yield await self._batch(archive, page, scope)
                    self._cipher.release(archive.address)
                    if not page.is_last:
                        archives.append(archive)
            finally:
                for task in queries:
                    task.cancel()
                await asyncio.gather(*queries, return_exceptions=True)

    async def _next_page(self, archive: Archive) -> tuple[Archive, Page | Refused]:
        try:
            return archive, await archive.after(self._cursor.positions.get(archive.address))
        except Refused as refusal:
            if archive.is_room or refusal.unsupported:
                return archive, refusal
            raise

    async def _batch(self, archive: Archive, page: Page, scope: Scope) -> Batch:
        entries: list[Entry] = []
        edits: list[Edit] = []
        for archived in page.messages:
            self._cursor.positions[archive.address] = archived.position
            message = archived.message
            envelope = self._envelope(message, archive, scope)
            if envelope is None:
                continue
            key = records.message_key(archived, envelope)
            text = await self._cipher.read(message, envelope.sender.address, archive.address, key)
            # Only after decrypting: a session breaks once too many messages have been passed over.
            if envelope.conversation in scope.skipped or message.is_reaction:
                continue
            if message.retracts:
                edits += records.retraction(message, envelope)
            elif text is None:
                self._cursor.unreadable += 1
            elif not (text := message.without_quote(text).strip()):
                continue
            elif message.corrects:
                edits.append(records.correction(message, envelope, text))
            else:
                entries += records.entries(archived, envelope, text)
        return Batch(
            entries=entries,
            edits=edits,
            cursor=self._cursor.model_dump_json(),
            backlog=1 if page.is_last else PAGE_SIZE,
            unreadable=self._cursor.unreadable,
            notices=[_gap_since(self._cursor.last_look)] if self._missed_some(page) else [],
        )

    def _envelope(
        self, message: Message, archive: Archive, scope: Scope
    ) -> records.Envelope | None:
        if not archive.is_room:
            return records.personal_envelope(message, archive.address, scope.names, scope.rooms)
        sender = message.real_sender
        if not sender and self._is_own(message, archive.address, scope):
            sender = self._connection.jid
        return records.room_envelope(message, archive.address, sender)

    def _is_own(self, message: Message, room: str, scope: Scope) -> bool:
        """An anonymous room shows only nicknames, and one is free while its holder is away.

        So the first writer under the account's nickname is from then on known by occupant id.
        """
        own_ids = self._cursor.own_occupant_ids
        if message.occupant_id and room in own_ids:
            return message.occupant_id == own_ids[room]
        is_own = occupant(message.sender).name == scope.nicknames.get(room)
        if is_own and message.occupant_id:
            own_ids[room] = message.occupant_id
        return is_own

    def _missed_some(self, page: Page) -> bool:
        # The last message of a quiet chat expires too, with nothing missed.
        last_look = self._cursor.last_look
        if not page.start_expired or last_look is None:
            return False
        return datetime.now(UTC).date() - last_look >= USUAL_RETENTION


def _gap_since(last_look: date | None) -> str:
    return (
        f"I last read XMPP chats on {last_look}, and the server has since dropped messages that "
        "old. Some from after that day may be missing."
    )


def no_archive(account: str) -> str:
    return (
        f"The server keeps no archive for {account}, so its one-to-one chats are not read. "
        "Switch message archiving on in your chat client's account settings, or ask the server's "
        "administrator to enable mod_mam."
    )


def _complaint(archive: Archive, refusal: Refused) -> str:
    if not archive.is_room:
        return no_archive(archive.address)
    account = archive.connection.jid
    if refusal.unsupported:
        reason = "it keeps no archive. Switch archiving on in the room's settings"
    elif refusal.condition in ("forbidden", "not-allowed", "registration-required"):
        reason = f"it does not let {account} see its archive. Make that account a member"
    elif refusal.condition in ("item-not-found", "jid-malformed", "gone"):
        reason = "there is no such room. Check its address"
    else:
        reason = "its server does not answer properly. I will keep trying"
    return f"I cannot read the room {archive.address}: {reason}."
