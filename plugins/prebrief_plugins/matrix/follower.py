"""One turn of the sync loop: from what the server has to batches for the core.

The cursor moves only once all that a sync brought is stored, so after a crash it is read again.
"""

from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import dataclass, field

from prebrief.api import Item, printable
from prebrief.api.sources import Batch, Edit, Entry, Feed
from prebrief_plugins.matrix.device import Device
from prebrief_plugins.matrix.events import MESSAGE, REDACTION, RoomEvent, open_event
from prebrief_plugins.matrix.homeserver import path
from prebrief_plugins.matrix.late_keys import LateKeys
from prebrief_plugins.matrix.messages import as_item, latest_edit, place
from prebrief_plugins.matrix.rooms import Room, fetch_label, fetch_room
from prebrief_plugins.matrix.timeline import PAGE_EVENTS, Timeline
from prebrief_plugins.matrix.values import Json, object_at, objects_at, text_at

_LABEL = "label "


@dataclass(slots=True)
class Page:
    """Some of one room's events, oldest first, and the changes that they come to."""

    room: Room
    events: list[RoomEvent] = field(default_factory=list)
    is_history: bool = False
    entries: dict[str, Entry] = field(default_factory=dict)
    edits: list[Edit] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)

    def add(self, entry: Entry) -> None:
        self.entries[entry.locator] = entry


class Follower:
    def __init__(self, device: Device, feed: Feed, follows: Callable[[Room], bool]) -> None:
        self._device = device
        self._server = device.server
        self._feed = feed
        self._follows = follows
        self._timeline = Timeline(device.server, feed.cursor)
        self._late_keys = LateKeys(device.keyring)
        self._rooms: dict[str, Room] = {}
        self._labels: dict[str, str] = {}
        self._token = ""

    async def start(self) -> None:
        await self._late_keys.load(self._feed)
        self._labels = await self._feed.known(_LABEL)

    def add_room(self, room: str, *, with_history: bool) -> None:
        """Follow a room without waiting for something to happen in it."""
        self._timeline.position.rooms.setdefault(room, "" if with_history else None)

    @property
    def backlog(self) -> int:
        return len(self._timeline.unread_rooms()) * PAGE_EVENTS + self._late_keys.ready

    async def sync(self, wait: int) -> Json:
        answer = await self._timeline.sync(0 if self.backlog else wait)
        await self._device.receive(answer)
        return answer

    def keys_may_differ(self, answer: Json, user: str) -> bool:
        """Whether `user` changed their keys, or ours may have gone with the last login."""
        before, self._token = self._token, self._server.login.token
        return before != self._token or user in object_at(answer, "device_lists").get("changed", ())

    async def pages(self, answer: Json, *, history: int) -> AsyncIterator[Page]:
        """What is new, then what late keys have opened, then up to `history` older pages."""
        for section in ("join", "leave"):
            for room_id, news in object_at(answer, "rooms", section).items():
                async for page in self._new_pages(room_id, news):
                    yield page
        self._timeline.position.since = answer["next_batch"]
        for room_id, event_ids in self._late_keys.take_ready(PAGE_EVENTS).items():
            yield await self._late_page(await self._room(room_id), event_ids)
        for _ in range(history):
            if unread := self._timeline.unread_rooms():
                room = await self._room(unread[0])
                if self._follows(room):
                    events = await self._timeline.older_events(room.id)
                    yield self._open(Page(room, is_history=True), events)
                else:
                    del self._timeline.position.rooms[room.id]

    async def read(self, page: Page) -> None:
        """Add the page's messages, edits and redactions to its changes."""
        for event in page.events:
            if event.type == REDACTION:
                await self._read_redaction(page, event)
            elif event.type == MESSAGE and not event.replaces:
                self._read_message(page, event)
            elif event.type == MESSAGE and not page.is_history:
                # In history there is no need: the server attaches the last edit to the original.
                await self._read_again(page, event.replaces, event)

    def batch(self, page: Page) -> Batch:
        return Batch(
            entries=list(page.entries.values()),
            edits=page.edits,
            removed=page.removed,
            cursor=self._timeline.position.model_dump_json() if page.is_history else None,
            backlog=self.backlog + 1,
        )

    def progress(self, notices: Sequence[str]) -> Batch:
        """The batch that ends a turn."""
        return Batch(
            cursor=self._timeline.position.model_dump_json(),
            backlog=self.backlog,
            unreadable=self._late_keys.waiting,
            notices=notices,
        )

    async def _room(self, room_id: str) -> Room:
        if room_id not in self._rooms:
            room = await fetch_room(self._server, room_id)
            # A label is for good: a room that was muted or forgotten stays so when it is renamed.
            if _LABEL + room_id not in self._labels:
                label = await fetch_label(self._server, room_id)
                self._labels[_LABEL + room_id] = (
                    room_id if label in self._labels.values() else label
                )
            room.label = self._labels[_LABEL + room_id]
            self._rooms[room_id] = room
        return self._rooms[room_id]

    async def _new_pages(self, room_id: str, news: Json) -> AsyncIterator[Page]:
        if object_at(news, "timeline").get("limited"):
            self._rooms.pop(room_id, None)  # People may have come and gone in the gap.
        room = await self._room(room_id)
        for event in objects_at(news, "timeline", "events"):
            room.apply(event)
        if self._follows(room):
            async for events in self._timeline.new_events(room_id, news):
                yield self._open(Page(room), events)

    async def _late_page(self, room: Room, event_ids: list[str]) -> Page:
        page = Page(room)
        events = []
        for event_id in event_ids:
            where = path("rooms", room.id, "event", event_id)
            if self._follows(room) and (event := await self._server.get(where)):
                events.append(event)
            else:
                page.removed += self._late_keys.release(room.id, event_id)
        self._open(page, events)
        page.events.sort(key=lambda event: event.date)
        return page

    def _open(self, page: Page, sources: list[Json]) -> Page:
        for source in sources:
            event = open_event(self._device.keyring, page.room.id, source)
            if event.awaited_session:
                page.add(self._late_keys.hold(event))
            else:
                page.removed += self._late_keys.release(event.room, event.id)
            page.events.append(event)
        return page

    def _read_message(self, page: Page, event: RoomEvent, *edits: RoomEvent) -> Item:
        attached = object_at(event.source, "unsigned", "m.relations", "m.replace")
        edit = latest_edit(event, [open_event(self._device.keyring, event.room, attached), *edits])
        locator = place(event.room, event.id)
        item = as_item(event, edit, page.room)
        if item.text.strip() or item.attachments:
            page.add(Entry(locator, (item,)))
            page.add(Entry(_LABEL + page.room.id, (), page.room.label))
        if edit:
            page.edits.append(Edit(locator, item.text))
            # Once an edit is redacted, nothing else says which message it changed.
            page.add(Entry(f"edit {place(edit.room, edit.id)}", (), event.id))
        return item

    async def _read_again(self, page: Page, event_id: str, *edits: RoomEvent) -> None:
        """Fetch a message, as only the server knows which of its edits is now the last."""
        source = await self._server.get(path("rooms", page.room.id, "event", event_id))
        event = open_event(self._device.keyring, page.room.id, source)
        if event.type == MESSAGE and not event.replaces:
            item = self._read_message(page, event, *edits)
            page.edits.append(Edit(place(event.room, event.id), item.text))

    async def _read_redaction(self, page: Page, event: RoomEvent) -> None:
        target = printable(text_at(event.source, "redacts") or text_at(event.content, "redacts"))
        locator = place(event.room, target)
        page.edits.append(Edit(locator, None))
        page.removed += self._late_keys.release(event.room, target)
        edit = f"edit {locator}"
        if target and (original := (await self._feed.known(edit)).get(edit)):
            await self._read_again(page, original)
