"""The listener's loop."""

from collections.abc import AsyncGenerator

from prebrief.api.sources import Batch, Feed
from prebrief_plugins.matrix.device import Device
from prebrief_plugins.matrix.follower import Follower
from prebrief_plugins.matrix.rooms import Room
from prebrief_plugins.sources.matrix.verification import shortcoming

# Synapse takes one presence update a user every ten seconds and counts each of our syncs as one.
# A listener that synced without pause would keep the owner's own clients from showing them online.
PAUSE_SECONDS = 20
HISTORY_PAGES_A_TURN = 50


async def listen(device: Device, feed: Feed, bots: frozenset[str]) -> AsyncGenerator[Batch]:
    owner = device.server.user

    def is_not_with_bot(room: Room) -> bool:
        others = room.people - {owner}
        return not (others and others <= bots)

    await device.announce()
    follower = Follower(device, feed, is_not_with_bot)
    await follower.start()
    while True:
        answer = await follower.sync(wait=0)
        notice = ""
        if follower.keys_may_differ(answer, owner):
            notice = shortcoming(device.server, await device.announce())
        async for page in follower.pages(answer, history=HISTORY_PAGES_A_TURN):
            page.events = [event for event in page.events if event.sender not in bots]
            await follower.read(page)
            yield follower.batch(page)
        yield follower.progress([notice] if notice else [])
        if not follower.backlog:
            await feed.wait(PAUSE_SECONDS)
