"""What a brief holds, how it reads, and when it is sent."""

from datetime import UTC, timedelta

import pytest

from prebrief.briefing import brief_for, open_counts, overlap_ranking
from prebrief.briefing.meeting import topic_words
from prebrief.model import Kind, Origin, Term
from prebrief.store import analyses, items, marks, sources
from prebrief.store.marks import MarkKind, MuteKind
from prebrief.store.rows import key_of
from tests.briefing.desk import parties

WEEKLY = "RRULE:FREQ=WEEKLY"


def related(brief):
    return {each.item for each in brief.related}


def note(desk, occurrence, guests, text):
    fields = {"subject": occurrence.title, "room": occurrence.uid, "parents": (occurrence.key,)}
    return desk.add(Kind.NOTE, "me", text, to=parties(guests), **fields)


def test_the_whole_text(desk):
    desk.mail("vera", "me", "The roof tiles arrive on 20 March.", "Roof tiles")
    desk.mail("me", "vera", "[Can you quote for the roof gutters?]", "Gutters")
    desk.add(Kind.DOCUMENT, "", "Roof survey: the ridge is sound.", subject="survey.pdf")
    desk.wait(days=2)
    desk.chat("ann", "me", "[can you sign the roof contract today?]", due=desk.now.date())
    meeting = desk.meeting("Roof", "ann vera", "URL:https://meet.example/roof")
    brief = brief_for(desk.store, meeting, now=meeting.start, zone=UTC, lead=timedelta(minutes=15))
    assert brief.send
    assert brief.reply.plain_text().split("\n") == [
        "Roof in 15 min: you owe 1, waiting on 1",
        "10:08-10:38 · Annika Berg, Vera Stahl · https://meet.example/roof",
        "",
        "You owe",
        'Annika, chat, today: "can you sign the roof contract today?" (due today)',
        "",
        "Waiting on",
        'Vera, asked 2 days ago: "Can you quote for the roof gutters?"',
        "",
        "Background",
        'Vera, mail, Mon: "The roof tiles arrive on 20 March." (roof, tiles)',
        "survey.pdf, changed Mon (roof, survey)",
    ]
    assert {each.ref.meeting for each in brief.reply.lines if each.ref} == {meeting.key}
    assert [each["owner"] for each in brief.as_row("")["actions"]] == [
        "me",
        "vera@tinworks.example",
    ]


@pytest.mark.parametrize(
    ("hours", "late", "words"),
    [(1, 0, "in 60 min"), (29, 0, "tomorrow 14:00"), (1, 65, "started 5 min ago")],
)
def test_the_headline_says_when(desk, hours, late, words):
    meeting = desk.meeting("Roof", "ann", hours=hours)
    desk.wait(minutes=late)
    assert desk.brief(meeting).reply.plain_text().startswith(f"Roof {words}: nothing related")


def test_a_long_list_fits_a_phone_and_loses_nothing(desk):
    for thing in (
        "slates",
        "lead",
        "battens",
        "felt",
        "nails",
        "mortar",
        "ladders",
        "hoist",
        "skip",
    ):
        desk.mail(
            "ann", "me", f"[Could you order {thing}, {'and then ' * 30}tell me?]", f"Roof {thing}"
        )
    brief = desk.brief(desk.meeting("Roof", "ann"))
    shown = [each for each in brief.reply.lines if each.ref]
    assert len(shown) == len(brief.open_items) == 7
    assert len(brief.reply.plain_text()) + 4 * len(shown) <= 900
    assert len({each.ref for each in (*shown, *brief.overflow) if each.ref}) == 9
    assert "you owe 9" in brief.reply.plain_text()


def test_a_topic_finds_strangers_and_leaves_a_guests_other_matters_out(desk):
    with_guest = desk.mail("ann", "me", "The scaffold for the roof goes up in April.")
    stranger = desk.mail("cy", "me", "Swifts nest under that roof every summer.")
    desk.mail("ann", "me", "The choir has moved to Thursdays. [Can you bring the hymn books?]")
    desk.mail("cy", "me", "Ten ways to mend a roof this spring.", origin=Origin.BULK)
    brief = desk.brief(desk.meeting("Roof", "ann"))
    assert related(brief) == {with_guest, stranger}
    assert not brief.open_items
    assert all("roof" in each.terms and each.evidence for each in brief.related)


def test_one_word_of_a_title_in_another_sense_is_not_enough(desk):
    meant = desk.mail("ann", "me", "The spring concert needs a second oboe.")
    desk.mail("cy", "me", "A spring has gone in my mattress.")
    assert related(desk.brief(desk.meeting("Spring concert", "ann"))) == {meant}


def test_one_stray_word_of_a_match_is_not_enough(desk):
    meant = {
        desk.mail("bob", "me", "The spring concert needs a second oboe and a piano."),
        desk.mail("cy", "me", "For the spring concert we can borrow a piano."),
    }
    desk.mail("ann", "me", "My second cousin is coming to stay.")
    assert related(desk.brief(desk.meeting("Spring concert", "ann"))) == meant


@pytest.mark.parametrize(("guest", "is_known"), [("ann", True), ("stranger", False)])
def test_a_title_may_go_on_with_words_that_no_message_has(desk, guest, is_known):
    desk.mail("ann", "me", "The choir has moved to Thursdays.")
    meant = desk.mail("cy", "me", "The belfry stairs are rotten.")
    brief = desk.brief(desk.meeting("Belfry feasibility workshop", guest))
    assert related(brief) == ({meant} if is_known else set())


def test_a_firms_name_in_a_signature_makes_no_match(desk):
    meant = desk.mail("vera", "me", "The Bright Tin gutters are ready.")
    desk.mail("vera", "me", "Our cat had kittens.\n\nVera Stahl\nBright Tin\nCome and see us!")
    assert related(desk.brief(desk.meeting("Bright Tin gutters", "vera"))) == {meant}


@pytest.mark.parametrize(
    ("title", "words"),
    [("Coffee machine", ["coffee", "machine"]), ("Coffee chat", []), ("Ten minutes?", [])],
)
def test_which_words_of_a_title_are_its_topic(title, words):
    assert topic_words(title, frozenset()) == words


def test_an_outsiders_request_is_listed_unless_another_meeting_is_for_it(desk):
    desk.mail("vera", "me", "The roof is on schedule.", "Roof")
    desk.mail("vera", "me", "[Can you lend us a ladder?]")
    desk.mail("vera", "me", "[Can you measure the spire?]")
    desk.meeting("Spire", "vera", hours=200)
    shown = desk.brief(desk.meeting("Roof", "vera")).open_items
    assert [each.action.quote for each in shown] == ["Can you lend us a ladder?"]


def test_a_vague_request_is_quoted_with_what_led_to_it(desk):
    desk.mail("ann", "me", "Hello.\n\nThe roofer wants a deposit. [Can you see to it?]")
    text = desk.brief(desk.meeting("Sync", "ann")).reply.plain_text()
    assert '"The roofer wants a deposit. Can you see to it?"' in text


@pytest.mark.parametrize("title", ["Sync", "Robin / Annika", "Weekly 1:1", "Catch-up Tuesday"])
def test_a_title_without_a_topic_leans_on_people(desk, title):
    hers = desk.mail("ann", "me", "The choir has moved to Thursdays.")
    desk.mail("bob", "me", "The weekly sync of the clocks is on Tuesday, Annika says.")
    assert related(desk.brief(desk.meeting(title, "ann"))) == {hers}


def test_a_guests_colleagues_count_for_a_firm(desk):
    theirs = desk.mail("vera", "me", "Our prices rise in the autumn.")
    lines = ["ATTENDEE:mailto:newcomer@tinworks.example"]
    assert related(desk.brief(desk.meeting("Introduction", "", *lines))) == {theirs}


def test_nothing_from_after_the_start_unless_asked_for(desk):
    meeting = desk.meeting("Roof", "ann")
    desk.wait(hours=2)
    later = desk.mail("ann", "me", "[Can you pay for the roof?]")
    assert related(desk.brief(meeting)) == set()
    assert related(brief_for(desk.store, meeting, now=desk.now, zone=UTC, as_of=desk.now)) == {
        later
    }


def test_what_was_marked_unrelated_stays_out_of_that_series_only(desk):
    item = desk.mail("ann", "me", "The scaffold for the roof goes up in April.")
    meeting, other = desk.meeting("Roof", "ann"), desk.meeting("Roof budget", "ann")
    marks.add(desk.store, MarkKind.UNRELATED, desk.brief(meeting).reply.lines[-1].ref, desk.now)
    assert related(desk.brief(meeting)) == set()
    assert related(desk.brief(other)) == {item}


def test_a_muted_series_is_silent_but_can_be_asked_for(desk):
    desk.mail("ann", "me", "[Can you pay for the roof?]")
    meeting = desk.meeting("Roof", "ann")
    marks.mute(desk.store, MuteKind.SERIES, meeting.uid)
    assert not desk.brief(meeting).send
    assert desk.brief(meeting).open_items


def test_a_series_speaks_for_news_or_a_deadline_and_lists_all_that_is_open(desk):
    desk.mail("ann", "me", "[Can you oil the gate?]", due=desk.now.date() + timedelta(days=20))
    old = desk.mail("ann", "me", "The boiler was serviced last week.")
    uid = desk.meeting("Sync", "ann", WEEKLY).uid
    sent = []
    for week in range(5):
        if week == 2:
            desk.mail("ann", "me", "The caretaker retires in June.")
        brief = desk.brief(desk.sitting(uid))
        sent.append(brief.send)
        assert len(brief.open_items) == 1
        assert (old in related(brief)) == (week == 0)
        desk.wait(days=7)
    assert sent == [True, False, True, True, False]


def test_a_note_comes_back_for_its_series_its_people_and_its_topic(desk):
    first = desk.meeting("Sync", "ann", WEEKLY)
    desk.wait(hours=2)
    kept = note(desk, first, "ann", "Agreed to repaint the belfry in May.")
    again = desk.brief(desk.sitting(first.uid))
    assert again.send
    assert (
        'Your notes\nSync, today: "Agreed to repaint the belfry in May."'
        in again.reply.plain_text()
    )
    assert kept in related(desk.brief(desk.meeting("Lunch", "ann")))
    assert kept in related(desk.brief(desk.meeting("Belfry", "bob")))
    assert kept not in related(desk.brief(desk.meeting("Lunch", "bob")))


def test_a_failing_source_is_named_and_in_time_breaks_the_silence(desk):
    sources.failed(desk.store, sources.id_of(desk.store, "work-mail"), desk.now, "Timed out.")
    meeting = desk.meeting("Roof", "ann", hours=2)
    text = desk.brief(meeting).reply.plain_text()
    assert text.endswith("May be out of date: work-mail failing since today 09:00. Say status.")
    assert not desk.brief(meeting).send
    desk.wait(hours=1)
    assert desk.brief(meeting).send


def test_concealed_items_close_others_but_never_show(desk):
    desk.mail("ann", "me", "[Can you send the roof estimate?]", "Roof")
    desk.chat("me", "ann", "just sent the estimate, codeword heron", encrypted=True)
    desk.chat("ann", "me", "[can you hide the roof key under the heron?]", encrypted=True)
    desk.mail("bob", "me", "A heron stood on the roof all morning.")
    meeting = desk.meeting("Roof", "ann")
    assert "key" in desk.brief(meeting).reply.plain_text()
    with desk.store.concealing():
        brief = desk.brief(meeting)
        assert desk.open() == []
        assert desk.store.conceals
    assert brief.send
    assert not brief.open_items
    assert "Encrypted items are held back" in brief.reply.plain_text()
    assert not any(word in repr(brief) for word in ("codeword", "hide"))


def test_counts_agree_with_the_briefs(desk):
    desk.mail("ann", "me", "[Can you pay for the roof?]")
    desk.mail("me", "ann", "[Can you tune the organ?]")
    meetings = [desk.meeting(*each) for each in [("Roof", "ann"), ("Sync", "ann"), ("Sync", "cy")]]
    counts = open_counts(desk.store, meetings, now=desk.now, zone=UTC)
    assert list(counts.values()) == [(1, 0), (1, 1), (0, 0)]
    assert [len(desk.brief(each).open_items) for each in meetings] == [1, 2, 0]


def test_the_overlap_ranking_counts_terms_and_people(desk):
    both = desk.mail("ann", "me", "roof")
    term = desk.mail("cy", "me", "roof")
    person = desk.mail("me", "ann", "organ")
    desk.mail("cy", "me", "organ")
    meeting = desk.meeting("Roof", "ann me")
    event = items.by_key(desk.store, key_of(Kind.EVENT, meeting.uid))
    analyses.save_terms(desk.store, {event.id: [Term("roof", 1)]})
    assert overlap_ranking(desk.store, meeting) == [(both, 2), (person, 1), (term, 1)]


@pytest.mark.parametrize(
    "title", ['"', "NEAR(a b) OR *", "C++ -- {x}: ^", "会議 予算", "", "x" * 5000]
)
def test_no_title_is_read_as_a_query(desk, title):
    hers = desk.mail("ann", "me", "The choir has moved to Thursdays.")
    assert related(desk.brief(desk.meeting(title, "ann"))) == {hers}


def test_a_phrase_of_the_title_finds_mail_from_people_who_are_not_invited(desk):
    wanted = desk.mail("cy", "me", "The roof repairs need a bat survey first.", "One thing")
    desk.mail("ann", "me bob", "There is cake in the kitchen.", "Cake")
    assert related(desk.brief(desk.meeting("Roof repairs powwow", "ann bob"))) == {wanted}
