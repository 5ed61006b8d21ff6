"""A brief as a reply."""

from dataclasses import replace

from prebrief.briefing import Brief, brief_for
from prebrief.conversation.paging import present, preview
from prebrief.conversation.situation import Situation
from prebrief.model import Occurrence
from prebrief.replies import Reply
from prebrief.store import Store


def paged(brief: Brief) -> Reply:
    return replace(brief.reply, overflow=brief.overflow)


def brief_row(brief: Brief) -> dict[str, object]:
    return brief.as_row(preview(paged(brief)).plain_text())


def brief_to_post(store: Store, meeting: Occurrence, situation: Situation) -> Reply | None:
    now = situation.now
    with store.concealing(situation.conceals):
        brief = brief_for(store, meeting, now=now, zone=situation.zone, as_of=now)
    return present(store, paged(brief), situation) if brief.send else None
