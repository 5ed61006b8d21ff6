"""A busy calendar, whose titles and guests come from the newest mail."""

import random
import re
from datetime import timedelta
from email.utils import parseaddr

from benchmarks.speed.corpus.seeds import COLLEAGUES, OWNER, topic_of
from tests.program import calendar

DAILY_TITLE = "Daily stand-up"
SINGLES_A_DAY = 4
DAYS = range(-30, 21)
GUESTS = 8

_PLAIN_TITLE = re.compile(r"[A-Za-z][A-Za-z0-9 -]{11,59}")


def calendar_around(now, recent):
    """iCalendar text. `recent` holds spelt seeds, oldest first."""
    midnight = now.replace(hour=0, minute=0, second=0, microsecond=0)
    long_ago = midnight - timedelta(weeks=104)
    topics = list(_topics(recent).items())[-len(DAYS) * SINGLES_A_DAY - len(COLLEAGUES) :]
    random.Random(0).shuffle(topics)
    meetings = [
        (DAILY_TITLE, long_ago + timedelta(hours=9), [OWNER, *COLLEAGUES], "RRULE:FREQ=DAILY")
    ]
    for day, colleague in enumerate(COLLEAGUES):
        start = long_ago + timedelta(days=day, hours=10)
        meetings.append((topics.pop()[0], start, [OWNER, colleague], "RRULE:FREQ=WEEKLY"))
    # The nearest days first, since a small mailbox has too few topics for them all.
    starts = [
        midnight + timedelta(days=day, hours=11 + 2 * slot)
        for day in sorted(DAYS, key=abs)
        for slot in range(SINGLES_A_DAY)
    ]
    meetings += [
        (title, start, guests) for start, (title, guests) in zip(starts, topics, strict=False)
    ]
    return calendar(*meetings)


def _topics(recent):
    topics = {}
    for seed in recent:
        title = topic_of(seed.subject).decode()
        people = {parseaddr(each.decode())[1] for each in (seed.sender, *seed.to[:GUESTS])}
        if _PLAIN_TITLE.fullmatch(title) and OWNER in people and 1 < len(people) <= GUESTS:
            topics[title] = sorted(people)
    return topics
