"""Reading files and folders once, as `prebrief import` does."""

import asyncio
from collections.abc import Callable
from contextlib import aclosing

from prebrief.pipeline.intake import Intake, batches_of
from prebrief.pipeline.overlap import overlapped
from prebrief.store import places, sources
from prebrief.store.connection import LOCK_POLL_SECONDS
from prebrief.store.places import Place
from prebrief.store.rows import storable


async def import_path(intake: Intake, root: str, on_progress: Callable[[int], object]) -> list[str]:
    """Store what is new at an absolute path, and give the reason for each thing that failed."""
    source = await intake.db.write(sources.id_of, sources.IMPORTED)
    scan = await intake.scan(source, root)
    reading = overlapped(intake.read, batches_of(scan), intake.workers.count)
    async with aclosing(reading):
        async for found in reading:
            await intake.db.write(places.fill, source, [_additive(place) for place in found])
            on_progress(sum(len(place.rows) + len(place.events) for place in found))
            await asyncio.sleep(LOCK_POLL_SECONDS)  # Lets a running bot get its turn to write.
    vanished = set(scan.vanished)
    problems = await intake.db.run(places.problems_at, source, storable(root))
    return [reason for locator, reason in problems if locator not in vanished]


def _additive(place: Place) -> Place:
    # A second export saved under the first one's name must not cost the first one's messages.
    return place._replace(adds=True) if place.rows else place
