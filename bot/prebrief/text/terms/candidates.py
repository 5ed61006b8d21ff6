"""Candidates: the runs of tokens that form a noun phrase, with equal ones grouped."""

from dataclasses import dataclass

import numpy as np

from prebrief.text.terms.hashing import Floats, Hashes, Indices, Mask, combine
from prebrief.text.terms.reading import Reading
from prebrief.text.terms.traits import Trait

MAX_TERM_TOKENS = 5

_NOUNS = "NN NNS NNP NNPS FW"
_MODIFIERS = "JJ VBN VBG AFX"


@dataclass(frozen=True, slots=True)
class Roles:
    """What each token can be in a phrase."""

    content: Mask
    first: Mask
    inner: Mask
    head: Mask


@dataclass(frozen=True, slots=True)
class Candidates:
    """Every occurrence, sorted so that those of one term in one passage are together, in order."""

    roles: Roles
    start: Indices
    end: Indices
    term: Indices
    """For each occurrence, the number of its term."""
    firsts: Indices
    """For each term, its first occurrence."""
    hashes: Hashes
    """For each term."""

    def total(self, values: Floats | Mask) -> Floats:
        """For each term, the sum over its occurrences."""
        return np.bincount(self.term, values, len(self.firsts)).astype(np.float32)


def find_candidates(reading: Reading) -> Candidates:
    roles = _roles(reading)
    of = reading.having(Trait.OF)
    starts, ends, phrases = [], [], []
    start = np.flatnonzero(roles.first)
    phrase = reading.hashes[start]
    past_of = np.zeros(len(start), dtype=np.bool_)
    for length in range(1, MAX_TERM_TOKENS + 1):
        end = start + length
        complete = roles.head[end - 1]
        starts.append(start[complete])
        ends.append(end[complete])
        phrases.append(phrase[complete])
        # One "of" may follow a phrase of one word, as in "letter of credit".
        joins = of[end] & complete & ~roles.inner[start - 1] & (length == 1)
        goes_on = (roles.inner[end] | joins) & ~(past_of & (length > 3))
        start, past_of = start[goes_on], (past_of | joins)[goes_on]
        phrase = combine(phrase[goes_on], reading.hashes[start + length])
    start, end, phrase = np.concatenate(starts), np.concatenate(ends), np.concatenate(phrases)
    keys = combine(phrase, reading.passage[start].astype(np.uint64))
    order = np.argsort(keys, kind="stable")
    is_first = np.ones(len(order), dtype=np.bool_)
    is_first[1:] = np.diff(keys[order]) != 0
    firsts = np.flatnonzero(is_first)
    term = np.cumsum(is_first) - 1
    return Candidates(roles, start[order], end[order], term, firsts, phrase[order[firsts]])


def before(values: Mask) -> Mask:
    """For each token, the value of the one before it."""
    return np.roll(values, 1)


def after(values: Mask) -> Mask:
    return np.roll(values, -1)


def _roles(reading: Reading) -> Roles:
    foreign, german = _languages(reading)
    foreign_stop = reading.having(Trait.FOREIGN | Trait.AMBIGUOUS) & foreign
    content = reading.having(Trait.WORD) & ~foreign_stop
    capitalised = reading.having(Trait.CAPITALISED | Trait.ACRONYM)
    # A title is no sentence, so the tagger often takes its nouns for verbs.
    title_noun = reading.in_subject & (
        reading.tagged("VBG") | reading.tagged("VB VBP VBZ JJ") & ~after(reading.characters > 0)
    )
    english_noun = reading.tagged(_NOUNS) | title_noun | reading.having(Trait.OTHER_SCRIPT)
    # The tagger knows only English. German marks its nouns with capitals; elsewhere any word may be one.
    noun = content & np.where(foreign, capitalised | ~german, english_noun)
    modifier = content & np.where(
        foreign, after(noun), reading.tagged(_MODIFIERS) | reading.having(Trait.COMPOUND)
    )
    first = noun | modifier
    number = reading.having(Trait.SMALL_NUMBER) & before(noun & capitalised) & after(noun)
    possessive = reading.having(Trait.POSSESSIVE) & reading.tagged("POS") & before(noun)
    gerund = modifier & reading.tagged("VBG") & before(first) & ~after(first)
    # Between Chinese or Japanese words, a space is punctuation.
    unspaced = reading.having(Trait.UNSPACED)
    parted = (unspaced | before(unspaced)) & ((reading.codes & 1) == 0)
    return Roles(content, first, (first | number | possessive) & ~parted, noun | gerund)


def _languages(reading: Reading) -> tuple[Mask, Mask]:
    """The tokens of passages that are not in English, and of those that are in German."""
    english, foreign, german = (
        np.bincount(reading.passage[reading.having(traits)], minlength=len(reading.is_document))
        for traits in (Trait.ENGLISH, Trait.FOREIGN | Trait.OTHER_SCRIPT, Trait.GERMAN)
    )
    is_foreign = foreign > english
    return is_foreign[reading.passage], (is_foreign & (3 * german > 2 * foreign))[reading.passage]
