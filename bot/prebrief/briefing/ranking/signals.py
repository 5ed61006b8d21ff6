"""The kinds of evidence that tie an item to a meeting. Each gives an item a share from 0 to 1."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import islice

from prebrief.briefing.meeting import Meeting, topic_words
from prebrief.briefing.ranking.postings import Index, Posting, shares
from prebrief.model import Term
from prebrief.store import related

DESCRIPTION_WEIGHT = 0.5
TELLING_DESCRIPTION_WORDS = 3
WORDS_AROUND_A_PHRASE = 3
PHRASE_COVERAGE = 0.6
BORROWED_AT_MOST = 11


class Signal(Enum):
    COVERAGE = auto()  # of the entry's words, counting those that no item has
    LEAD = auto()  # the first word of the title, unless that names the guests' firm
    TOPIC = auto()
    TOPIC_IN_SUBJECT = auto()
    GUESTS = auto()
    ORGANIZER = auto()
    ORGANIZATION = auto()
    BORROWED_TERMS = auto()
    BORROWED_WORDS = auto()
    BORROWED_IN_SUBJECT = auto()


Signals = dict[Signal, dict[int, float]]


def from_the_entry(index: Index, meeting: Meeting) -> Signals:
    def anywhere(word: str) -> Posting:
        return index.look_up(related.saying([word], related.ANY_WORDS), all_time=True)

    title = {word: anywhere(word) for word in meeting.title_words}
    description = {word: anywhere(word) for word in meeting.description_words}
    weights = {word: DESCRIPTION_WEIGHT * each.rarity**2 for word, each in description.items()}
    weights |= {word: each.rarity**2 for word, each in title.items()}
    found = {word: each for word, each in (title | description).items() if each.ids}
    guests = [index.look_up(related.involving(x), all_time=True) for x in meeting.guests.values()]
    organizers = [each for who, each in meeting.guests.items() if who == meeting.organizer]
    firms = [
        index.look_up(related.saying([name], related.WORDS_AND_SENDER))
        for name in meeting.organizations
    ]
    lead = [word for word in title if word not in meeting.organizations][:1]
    coverage = _coverage(list(title.values()), list(description.values()))
    # "Roof repairs" is most of "Roof repairs powwow", however rare the last word is.
    for phrase in meeting.phrases if len(title) == WORDS_AROUND_A_PHRASE else ():
        for item_id in anywhere(phrase).ids:
            coverage[item_id] = max(coverage.get(item_id, 0), PHRASE_COVERAGE)
    return {
        Signal.COVERAGE: coverage,
        Signal.LEAD: shares((title[word], 1) for word in lead),
        Signal.TOPIC: shares((each, weights[word]) for word, each in found.items()),
        Signal.TOPIC_IN_SUBJECT: _in_subject(index, {word: weights[word] for word in found}),
        Signal.GUESTS: shares((each, each.rarity) for each in guests),
        Signal.ORGANIZER: shares((index.look_up(related.written_by(x)), 1) for x in organizers),
        Signal.ORGANIZATION: shares((each, each.rarity) for each in firms),
    }


def _coverage(title: list[Posting], description: list[Posting]) -> dict[int, float]:
    found = shares(((each, each.rarity) for each in title), sum(each.rarity for each in title))
    # A few telling words of a long description are as good as all of a short one.
    rarest = sorted(each.rarity for each in description)[-TELLING_DESCRIPTION_WORDS:]
    for item_id, share in shares(((x, x.rarity) for x in description), sum(rarest)).items():
        found[item_id] = max(found.get(item_id, 0), min(share, 1))
    return found


def _in_subject(index: Index, weights: Mapping[str, float]) -> dict[int, float]:
    return shares(
        (index.look_up(related.saying([word], related.SUBJECT)), weight)
        for word, weight in weights.items()
    )


@dataclass(frozen=True, slots=True)
class Borrowed:
    """The terms of the best matches and the words in them, the most voted for first."""

    terms: dict[str, float]
    words: dict[str, float]


def borrow(meeting: Meeting, matches: Sequence[tuple[Sequence[Term], float]]) -> Borrowed:
    """`matches` has each one's terms and its score."""
    terms: dict[str, float] = defaultdict(float)
    words: dict[str, float] = defaultdict(float)
    for found, score in matches:
        in_this_match: dict[str, float] = {}
        for term in reversed(found):
            if telling := topic_words(term.text, meeting.names):
                vote = score * term.weight / (found[0].weight or 1)
                terms[term.text.lower()] += vote
                in_this_match |= dict.fromkeys(telling, vote)
        for word, vote in in_this_match.items():
            words[word] += vote
    return Borrowed(dict(Counter(terms).most_common()), dict(Counter(words).most_common()))


def from_the_borrowed(index: Index, borrowed: Borrowed) -> Signals:
    def best(votes: dict[str, float]) -> dict[str, Posting]:
        chosen = islice(votes, BORROWED_AT_MOST)
        return {each: index.look_up(related.saying([each], related.ANY_WORDS)) for each in chosen}

    terms, words = best(borrowed.terms), best(borrowed.words)
    weights = {word: borrowed.words[word] * each.rarity**2 for word, each in words.items()}
    return {
        Signal.BORROWED_TERMS: shares(
            (each, borrowed.terms[term] * each.rarity) for term, each in terms.items()
        ),
        Signal.BORROWED_WORDS: shares((each, weights[word]) for word, each in words.items()),
        Signal.BORROWED_IN_SUBJECT: _in_subject(index, weights),
    }
