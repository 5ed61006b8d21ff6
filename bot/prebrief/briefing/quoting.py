"""Choosing the sentence of a message that tells most about a meeting."""

import re

from prebrief.briefing.obligations.messages import READ_CHARACTERS
from prebrief.briefing.obligations.stances import Stance, stance_of
from prebrief.briefing.vocabulary import stems
from prebrief.model import StoredItem
from prebrief.text.actions.courtesy import without_courtesy
from prebrief.text.actions.slang import plain_english
from prebrief.text.sentences import sentences

FEWEST_WORDS = 2
SENTENCES_READ = 8
_REQUEST = re.compile(r"\?|\b(?:please|let me know|(?:can|could|would) you)\b")
_NO_PROSE = re.compile(r"https?://|\w@\w|\t|[-_=*]{4}|\d{3}[-. )]+\d{3}[-. ]\d{4}")


def telling_sentence(item: StoredItem, wanted: frozenset[str]) -> str | None:
    """A statement with many of the `wanted` stems, early in the text. None if it has no news."""
    best, best_score, read = None, 0.0, 0
    text = item.own_text[:READ_CHARACTERS]
    for start, end in sentences(text):
        sentence = text[start:end]
        words = set(stems(sentence))
        is_cut_off = end == READ_CHARACTERS and best
        if len(words) < FEWEST_WORDS or len(sentence.split()) < 4 or is_cut_off:
            continue
        score = min(len(words & wanted), 3) + min(len(words), 6) / 4 + 1 / (1 + read)
        read += 1
        if score > best_score and _is_news(sentence, item):
            best, best_score = sentence, score
        if read == SENTENCES_READ:
            break
    return best


def _is_news(sentence: str, item: StoredItem) -> bool:
    # A request that is not listed as open has been settled, and quoting it would say otherwise.
    clause = plain_english(sentence, item.kind)
    if _REQUEST.search(clause) or _NO_PROSE.search(sentence) or clause.endswith(":"):
        return False
    return without_courtesy(clause) == clause and stance_of(clause) is not Stance.NICETY
