"""When the bot speaks, over simulated weeks."""

import asyncio
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from prebrief.api.formats import Blob
from prebrief.changes import Entry
from prebrief.config import Briefs
from prebrief.conversation import Situation, answer
from prebrief.errors import Unavailable
from prebrief.model import Item, Kind, Party
from prebrief.runtime.speaker import Speaker
from prebrief.store import sources
from prebrief.store.background import BackgroundStore
from prebrief.testing.sample import NOW, ZONE
from tests.core.conftest import fill
from tests.program import calendar

GUESTS = ["alex@northwind.example", "priya.nair@harbor.example"]
HARBOR = NOW + timedelta(minutes=12)


class Life:
    """The owner's days, with a chat that records when each message came."""

    encrypted = True

    def __init__(self, db):
        self.db = db
        self.now = NOW.astimezone(UTC)
        self.heard = []
        self.attempts = []
        self.connected = True
        self.restart()

    def restart(self, **briefs):
        self.speaker = Speaker(
            "chat", self.db, ZONE, lambda: self.now, Briefs(**briefs), lambda: asyncio.sleep(0)
        )

    async def send(self, reply, key, *, again=False):
        self.attempts.append((key, again))
        if not self.connected:
            raise Unavailable("Dropped.")
        self.heard.append((self.now.astimezone(ZONE), reply.plain_text()))

    async def live(self, start, end=None, step=timedelta(minutes=1)):
        self.now = start.astimezone(UTC)
        while self.now <= (end or start):
            await self.speaker.speak(self)
            self.now += step

    def times(self, title):
        return [when for when, text in self.heard if text.startswith(title)]

    async def schedule(self, text):
        await self.db.run(
            fill, Entry("diary", Blob(name="diary.ics", data=text.encode(), date=NOW))
        )

    async def say(self, text):
        await self.db.run(answer, text, Situation("chat", self.now, ZONE, True))


@pytest.fixture
async def life(chat):
    async with BackgroundStore(chat.home.store, bulk=True) as db:
        yield Life(db)


async def test_one_brief_at_the_lead_time_whatever_restarts(life):
    await life.live(HARBOR - timedelta(minutes=20), HARBOR - timedelta(minutes=10))
    life.restart()
    await life.live(HARBOR - timedelta(minutes=10), HARBOR + timedelta(hours=1))
    assert life.times("Harbor renewal in 15 min") == [HARBOR - timedelta(minutes=15)]
    assert len(life.heard) == 1


async def test_the_lead_time_is_a_setting(life):
    life.restart(lead_minutes=5)
    await life.live(HARBOR - timedelta(minutes=20), HARBOR)
    assert life.times("Harbor") == [HARBOR - timedelta(minutes=5)]


async def test_a_send_that_failed_is_tried_again_under_the_same_key(life):
    life.connected = False
    with pytest.raises(Unavailable):
        await life.live(NOW)
    life.connected = True
    life.restart()
    await life.live(NOW, HARBOR)
    key = life.attempts[0][0]
    assert life.attempts == [(key, False), (key, True)]


@pytest.mark.parametrize(("minutes_late", "briefs"), [(10, 1), (46, 0)])
async def test_after_a_sleep_only_a_meeting_still_going_gets_its_brief(life, minutes_late, briefs):
    await life.live(HARBOR - timedelta(hours=1))
    await life.live(HARBOR + timedelta(minutes=minutes_late))
    assert len(life.times("Harbor")) == briefs


async def test_a_clock_set_back_repeats_nothing(life):
    await life.live(NOW, HARBOR)
    await life.live(NOW - timedelta(hours=1), HARBOR)
    assert len(life.times("Harbor")) == 1


async def test_a_moved_meeting_gets_its_brief_at_the_new_time_and_a_cancelled_one_none(life):
    start, moved = NOW + timedelta(hours=2), NOW + timedelta(hours=4)
    await life.schedule(calendar(("Pricing", start, GUESTS), ("Revised pricing", moved, GUESTS)))
    await life.live(start - timedelta(minutes=30))
    cancelled = ("Revised pricing", moved, GUESTS, "STATUS:CANCELLED")
    await life.schedule(calendar(("Pricing", moved, GUESTS), cancelled))
    await life.live(start - timedelta(minutes=30), moved)
    assert life.times("Pricing") == [moved - timedelta(minutes=15)]
    assert life.times("Revised") == []


async def test_a_weekly_meeting_is_briefed_on_local_time_across_a_clock_change(life):
    series = calendar(("Pricing", NOW, GUESTS, "RRULE:FREQ=WEEKLY")).split("\r\n")
    series[7:9] = ["DTSTART;TZID=America/New_York:20270311T110000", "DURATION:PT30M"]
    await life.schedule("\r\n".join(series))
    for week in range(4):
        day = NOW + timedelta(weeks=week)
        news = Item(
            kind=Kind.MAIL,
            identity=str(week),
            source_id=str(week),
            date=day,
            subject=f"Pricing, round {week}",
            text=f"The pricing has changed again, by {week} percent.",
            sender=Party(GUESTS[1]),
            to=(Party(GUESTS[0]),),
        )
        await life.db.run(fill, Entry(str(week), (news,)))
        await life.live(day.replace(hour=15, minute=0), day.replace(hour=18), timedelta(minutes=5))
    in_new_york = [when.astimezone(ZoneInfo("America/New_York")) for when in life.times("Pricing")]
    assert [f"{when:%d %H:%M}" for when in in_new_york] == [
        f"{day} 10:45" for day in ("11", "18", "25", "01")
    ]


async def test_quiet_hours_hold_a_brief_until_they_end(life):
    life.restart(quiet_hours="22:00-13:55")
    await life.live(NOW, HARBOR)
    assert life.times("Harbor") == [NOW.replace(minute=55)]


async def test_a_pause_ends_by_itself(life):
    await life.say("pause until 13:58")
    await life.live(NOW, HARBOR)
    assert life.times("Harbor") == [NOW.replace(minute=58)]


async def test_a_muted_series_stays_silent(life):
    await life.say("mute meeting harbor")
    await life.live(NOW, HARBOR)
    assert life.heard == []


async def test_the_overview_comes_once_each_morning_across_a_clock_change(life):
    life.restart(overview="08:00")
    start = datetime(2027, 3, 27, tzinfo=ZONE)
    await life.live(start, start + timedelta(days=3), timedelta(minutes=30))
    overviews = [when for when, text in life.heard if text.split()[0].endswith("day")]
    assert [f"{when:%d %H:%M}" for when in overviews] == ["27 08:00", "28 08:00", "29 08:00"]


async def test_a_brief_says_when_a_source_has_been_failing(life):
    source = await life.db.write(sources.id_of, "work-mail")
    await life.db.write(sources.failed, source, NOW - timedelta(hours=5), "No route.")
    await life.live(NOW)
    assert "work-mail" in life.heard[0][1]
