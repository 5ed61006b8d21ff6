"""Saying what a related item shares with a meeting."""

from dataclasses import dataclass

from prebrief.briefing import wording
from prebrief.briefing.ranking.ranker import Ranking
from prebrief.briefing.ranking.signals import Signal
from prebrief.briefing.vocabulary import stems
from prebrief.model import Address, StoredItem

MOST_TERMS = 4
READ_CHARACTERS = 2000


@dataclass(frozen=True, slots=True)
class Related:
    item: StoredItem
    terms: tuple[str, ...]
    """The words and phrases that it shares with the event, or else with its best matches."""
    people: tuple[Address, ...]
    """The guests who took part in it."""
    evidence: tuple[str, ...]
    """Why it is here, in short sentences."""


def explain(ranking: Ranking, item: StoredItem) -> Related:
    meeting = ranking.meeting
    present = set(stems(f"{item.subject} {item.own_text[:READ_CHARACTERS]}"))
    own = _held([*meeting.title_words, *meeting.description_words], present, set())
    borrowed = _held(ranking.borrowed, present, set(stems(" ".join(own))))
    borrowed = [] if ranking.leans_on_people else borrowed[: max(0, MOST_TERMS - len(own))]
    guests = meeting.guests_among(item.people)
    evidence = []
    if own:
        evidence.append(f"It shares words with the event: {', '.join(own)}.")
    elif ranking.share(Signal.COVERAGE, item.id):
        evidence.append("What it quotes shares words with the event.")
    if borrowed:
        evidence.append(f"It shares terms with the best matches: {', '.join(borrowed)}.")
    if guests:
        evidence.append(f"Guests took part in it: {wording.listed(guests)}.")
    elif ranking.share(Signal.ORGANIZATION, item.id):
        evidence.append("It comes from, or names, a guest's organization.")
    if ranking.continues_a_match(item.id) and not own:
        evidence.append("It is in the thread of another match.")
    if ranking.activity_share(item.id) >= 0.5:
        evidence.append("It is in the same activity as most of the best matches.")
    if ranking.vote(item.id) > 0:
        evidence.append("You opened it, or items like it, for a similar meeting.")
    return Related(item, (*own, *borrowed)[:MOST_TERMS], guests, tuple(evidence))


def _held(terms: list[str], present: set[str], told: set[str]) -> list[str]:
    """The terms whose words are all present, less those that add nothing to the ones before."""
    found = []
    for term in terms:
        words = set(stems(term))
        if words and words <= present and not words & told:
            found.append(term)
            told = told | words
    return found
