from datetime import UTC

import pytest

from prebrief.briefing import learning
from prebrief.replies import Ref, RefKind
from prebrief.store import marks, models
from prebrief.store.marks import MarkKind
from prebrief.store.models import Model

LEARNT = (Model.RANKING_FEEDBACK, Model.REQUEST_FEEDBACK, Model.TERM_FEEDBACK)


def mark(desk, kind, ref):
    made = marks.add(desk.store, kind, ref, desk.now)
    learning.relearn(desk.store, UTC)
    return made


@pytest.fixture
def rivals(desk):
    """A meeting, and the two items of its brief."""
    desk.mail("ann", "me", "The roof needs new slates.")
    desk.mail("ann", "me", "The roof needs new gutters.")
    meeting = desk.meeting("Roof", "ann")
    return meeting, order(desk, meeting)


def order(desk, meeting):
    return [each.item.key for each in desk.brief(meeting).related if each.item.kind == "mail"]


@pytest.mark.parametrize(("kind", "place"), [(MarkKind.OPENED, 1), (MarkKind.UNRELATED, 0)])
def test_a_mark_moves_an_item_at_a_similar_meeting_until_it_is_undone(desk, rivals, kind, place):
    meeting, before = rivals
    made = mark(desk, kind, Ref(RefKind.ITEM, before[place], meeting=meeting.key))
    similar = desk.meeting("Roof repairs", "ann")
    assert order(desk, similar) == before[::-1]
    marks.remove(desk.store, [made])
    learning.relearn(desk.store, UTC)
    assert order(desk, similar) == before


def test_after_a_reset_old_marks_teach_no_more(desk, rivals):
    meeting, before = rivals
    mark(desk, MarkKind.OPENED, Ref(RefKind.ITEM, before[1], meeting=meeting.key))
    assert models.load(desk.store, Model.TERM_FEEDBACK)
    learning.reset(desk.store)
    learning.relearn(desk.store, UTC)
    assert order(desk, meeting) == before
    assert models.load(desk.store, Model.TERM_FEEDBACK) is None


def test_a_rejected_phrase_is_not_listed_again_but_other_requests_are(desk):
    desk.mail("ann", "me", "[Please remember to water the ferns in the porch.]")
    mark(desk, MarkKind.NOT_A_REQUEST, desk.open_items()[0].ref)
    desk.mail("bob", "me", "[Please remember to water the ferns in the porch today.]")
    desk.mail("cy", "me", "[Please remember to pay the glazier.]")
    assert desk.open() == ["me: Please remember to pay the glazier."]
    learning.reset(desk.store)
    assert len(desk.open()) == 2


def test_what_is_learnt_holds_no_text(desk, rivals):
    meeting, before = rivals
    mark(desk, MarkKind.OPENED, Ref(RefKind.ITEM, before[0], meeting=meeting.key))
    desk.mail("ann", "me", "[Please water the ferns.]")
    mark(desk, MarkKind.NOT_A_REQUEST, desk.open_items()[0].ref)
    saved = b" ".join(models.load(desk.store, each) for each in LEARNT).lower()
    assert not any(word in saved for word in (b"roof", b"ferns", b"gutters", b"office"))
