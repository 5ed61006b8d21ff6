import os
from datetime import timedelta
from email.message import EmailMessage
from zoneinfo import ZoneInfo

import pytest

from prebrief import agenda
from prebrief.api.formats import Blob
from prebrief.changes import Batch, Entry
from prebrief.conversation import Situation, answer
from prebrief.errors import LoginRefused, Unavailable
from prebrief.pipeline.workers import Workers
from prebrief.store import people
from tests.core.conftest import MONDAY, message
from tests.program import calendar

ZONE = ZoneInfo("UTC")


def mail_with(name, kind, content):
    mail = EmailMessage()
    mail["From"], mail["To"], mail["Subject"] = "ann@x.org", "me@x.org", name
    mail.set_content("See attached.")
    mail.add_attachment(content, subtype=kind, filename=name)
    return Entry(name, Blob(name=name, data=mail.as_bytes(), date=MONDAY, format="mail"))


def feed_entry(text):
    return Entry("feed", Blob(name="feed.ics", data=text.encode(), date=MONDAY))


async def starts(harness):
    found = await harness.db.run(agenda.occurrences, MONDAY, MONDAY + timedelta(days=7), ZONE)
    return [(each.title, each.start) for each in found]


async def test_an_invitation_and_the_calendar_s_copy_are_one_event_that_the_calendar_rules(harness):
    mail, diary = await harness.feed("mail"), await harness.feed("calendar")
    invitation = calendar(("Review", MONDAY, ["me@x.org"])).replace(
        "PRODID", "METHOD:REQUEST\r\nPRODID"
    )
    await mail.take(Batch(entries=[mail_with("invite.ics", "calendar", invitation)]))
    assert await starts(harness) == [("Review", MONDAY)]
    later, other = MONDAY + timedelta(hours=2), ("Other", MONDAY + timedelta(days=1), [])
    await diary.take(Batch(entries=[feed_entry(calendar(("Review", later, []), other))]))
    await mail.take(Batch(entries=[mail_with("again.ics", "calendar", invitation)]))
    assert await starts(harness) == [("Review", later), other[:2]]
    await diary.take(Batch(entries=[feed_entry(calendar(other))]))
    assert await starts(harness) == [other[:2]]


async def test_a_broken_calendar_keeps_what_it_held(harness):
    feed = await harness.feed()
    await feed.take(Batch(entries=[feed_entry(calendar(("Review", MONDAY, [])))]))
    await feed.take(Batch(entries=[feed_entry("<html>Please log in</html>")]))
    assert await starts(harness) == [("Review", MONDAY)]
    assert (await harness.health()).set_aside == 1


async def test_a_card_sent_by_mail_makes_nobody_the_owner(harness):
    await harness.db.write(people.remember_owner, ["me@x.org"])
    card = "BEGIN:VCARD\nVERSION:4.0\nFN:Me\nEMAIL:me@x.org\nEMAIL:ann@x.org\nEND:VCARD\n"
    await (await harness.feed()).take(Batch(entries=[mail_with("me.vcf", "vcard", card)]))
    assert [each.address for each in await harness.db.run(people.owner)] == ["me@x.org"]


async def test_a_source_that_comes_back_empty_keeps_its_items_until_the_owner_confirms(harness):
    feed = await harness.feed()
    await feed.take(Batch(entries=[Entry(name, (message(name),)) for name in "ab"], cursor="1"))
    for _ in range(2):
        await feed.take(Batch(removed=["a", "b"], cursor="2"))
    (notice,) = await harness.notices()
    assert (len(await harness.items()), feed.cursor) == (2, "1")
    command = notice.rpartition("say: ")[2]
    await harness.db.run(answer, command, Situation("chat", MONDAY, ZONE, False))
    assert await harness.items() == []
    assert (await harness.health()).failing_since is None


async def test_a_calendar_that_comes_back_empty_is_held_back_too(harness):
    feed = await harness.feed()
    await feed.take(Batch(entries=[feed_entry(calendar(("Review", MONDAY, [])))]))
    await feed.take(Batch(entries=[feed_entry(calendar())]))
    assert await starts(harness) == [("Review", MONDAY)]
    assert (await harness.health()).emptied


async def test_a_refused_login_is_told_once_and_a_brief_outage_not_at_all(harness):
    feed = await harness.feed()
    await feed.fail(Unavailable("No route."))
    assert await harness.notices() == []
    for _ in range(2):
        await feed.fail(LoginRefused("Wrong password."))
    (notice,) = await harness.notices()
    assert "Wrong password." in notice
    await feed.take(Batch())
    assert (await harness.health()).failing_since is None


def halve(numbers):
    if 13 in numbers:
        os._exit(1)
    return [number / 2 for number in numbers]


async def test_an_input_that_crashes_its_worker_costs_only_itself():
    with Workers() as workers:
        runs = await workers.salvage(halve, [2, 4, 13, 8])
    assert runs == [([2, 4], [1, 2]), ([13], None), ([8], [4])]


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("together", [True, False])
async def test_a_mail_that_moves_one_sitting_amends_the_series(harness, step, together):
    tuesday = MONDAY + timedelta(days=1)
    moved = tuesday + timedelta(hours=3)
    series = calendar(("Review", MONDAY, [], "RRULE:FREQ=DAILY;COUNT=3"))
    sitting = calendar(
        ("Review", moved, [], f"RECURRENCE-ID:{tuesday:%Y%m%dT%H%M%SZ}", "SEQUENCE:1")
    )
    mails = [
        mail_with(f"{n}.ics", "calendar", text.replace("PRODID", "METHOD:REQUEST\r\nPRODID"))
        for n, text in enumerate([series, sitting])
    ][::step]
    feed = await harness.feed()
    for entries in [mails] if together else zip(mails):
        await feed.take(Batch(entries=entries))
    expected = [MONDAY, moved, tuesday + timedelta(days=1)]
    assert [start for _, start in await starts(harness)] == expected
