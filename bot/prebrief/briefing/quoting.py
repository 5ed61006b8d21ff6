"""Choosing which of a message's words to quote."""

import re
from collections.abc import Sequence

from prebrief.briefing.vocabulary import opening_of, stems
from prebrief.model import Action, ActionClass, StoredItem
from prebrief.text.actions.courtesy import without_courtesy
from prebrief.text.actions.slang import plain_english
from prebrief.text.sentences import sentences

FEWEST_WORDS = 4
SENTENCES_READ = 8
LONG_SENTENCE = 140
_NO_PROSE = re.compile(r"https?://|\w@\w|\t|[-_=*]{4}|\d{3}[-. )]+\d{3}[-. ]\d{4}|[:,]$")


def telling_sentence(
    item: StoredItem, actions: Sequence[Action], wanted: frozenset[str]
) -> str | None:
    """A statement with many of the `wanted` stems, early in the text. None if it has no news."""
    text = opening_of(item)
    scored: list[tuple[float, str]] = []
    # A request that is not listed as open has been settled, and quoting it would say otherwise.
    asks = [each for each in actions if each.kind is not ActionClass.INFORMATION_DELIVERY]
    for start, end in sentences(text):
        sentence = text[start:end]
        if _is_prose(sentence) and not any(x.start < end and start < x.end for x in asks):
            words = set(stems(sentence))
            figure = any(map(str.isdigit, sentence))
            score = min(len(words & wanted), 3) + min(len(words), 8) / 4 + figure / 2
            # One that stands alone is better than a scrap of a list, or one that must be cut.
            score += sentence[0].isupper() / 2 - (len(sentence) > LONG_SENTENCE)
            if len(words) > 1:
                scored.append((score + 1 / (1 + len(scored)), sentence))
        if len(scored) == SENTENCES_READ:
            break
    return next((each for _, each in sorted(scored, reverse=True) if _is_news(each, item)), None)


def with_its_lead_up(item: StoredItem, action: Action, length: int) -> str | None:
    """An action's words with the sentence before them, if there is one and both fit."""
    text = item.own_text[max(0, action.start - 2 * length) : action.end]
    before = text.removesuffix(action.quote)
    spans = list(sentences(before))
    if not spans or not _is_prose(before[slice(*spans[-1])]):
        return None
    both = " ".join(text[spans[-1][0] :].split())
    return both if len(both) <= length else None


def _is_prose(sentence: str) -> bool:
    """As against a heading, a greeting, or a line of a table."""
    words = sentence.split()
    capitalized = sum(word[0].isupper() for word in words)
    is_heading = sentence[-1].isalnum() and capitalized > 0.6 * len(words)
    return len(words) >= FEWEST_WORDS and not is_heading and not _NO_PROSE.search(sentence)


def _is_news(sentence: str, item: StoredItem) -> bool:
    """As against thanks, a greeting or a question."""
    from prebrief.text.actions.linear import load_linear

    clause = plain_english(sentence, item.kind)
    if without_courtesy(clause) != clause or clause.endswith("?"):
        return False
    *_, delivery, nothing = load_linear().score([clause])[0]
    return bool(delivery > nothing)
