"""Candidates: the runs of tokens that form a noun phrase, with equal ones grouped into terms."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from prebrief.text.terms.hashing import Floats, Hashes, Indices, Mask, combine
from prebrief.text.terms.reading import Reading
from prebrief.text.terms.roles import Roles, find_roles
from prebrief.text.terms.traits import Trait

MAX_TERM_TOKENS = 5


@dataclass(frozen=True, slots=True)
class Spans:
    """Runs of tokens, each from its `start` up to but not including its `end`."""

    start: Indices
    end: Indices


@dataclass(frozen=True)
class Candidates:
    reading: Reading
    roles: Roles
    occurrences: Spans
    term_of: Indices
    """For each occurrence, the number of its term."""
    terms: Spans
    """The first occurrence of each term of each passage."""
    hashes: Hashes
    """For each term."""

    @cached_property
    def passage(self) -> Indices:
        return self.reading.passage[self.terms.start]

    @cached_property
    def tokens(self) -> Floats:
        return (self.terms.end - self.terms.start).astype(np.float32)

    @cached_property
    def uses(self) -> Floats:
        return np.bincount(self.term_of).astype(np.float32)

    def total(self, of_occurrences: Floats | Mask) -> Floats:
        """For each term, the sum over its occurrences."""
        return np.bincount(self.term_of, of_occurrences).astype(np.float32)

    def share(self, of_occurrences: Floats | Mask) -> Floats:
        """For each term, the mean over its occurrences."""
        return self.total(of_occurrences) / self.uses

    def mean(self, of_tokens: Floats | Mask) -> Floats:
        """For each term, the mean over its tokens."""
        tokens, offsets = self._tokens_of_terms
        sums: Floats = np.add.reduceat(of_tokens[tokens].astype(np.float32), offsets)
        return sums / self.tokens

    @cached_property
    def _tokens_of_terms(self) -> tuple[Indices, Indices]:
        lengths = self.terms.end - self.terms.start
        offsets = np.cumsum(lengths) - lengths
        return np.repeat(self.terms.start - offsets, lengths) + np.arange(lengths.sum()), offsets


def find_candidates(reading: Reading) -> Candidates:
    roles = find_roles(reading)
    spans, hashes = _noun_phrases(reading, roles)
    keys = combine(hashes, reading.passage[spans.start].astype(np.uint64))
    # Equal phrases have equal lengths and so are in the text's order, which a stable sort keeps.
    _, firsts, term_of = np.unique(keys, return_index=True, return_inverse=True)
    terms = Spans(spans.start[firsts], spans.end[firsts])
    return Candidates(reading, roles, spans, term_of, terms, hashes[firsts])


def _noun_phrases(reading: Reading, roles: Roles) -> tuple[Spans, Hashes]:
    """Grow a phrase from every token that can start one, a token at a time."""
    of = reading.having(Trait.OF)
    starts, ends, hashes = [], [], []
    start = np.flatnonzero(roles.first)
    phrase = reading.hashes[start]
    for length in range(1, MAX_TERM_TOKENS + 1):
        end = start + length
        complete = roles.head[end - 1]
        starts.append(start[complete])
        ends.append(end[complete])
        hashes.append(phrase[complete])
        goes_on = roles.inner[end]
        if length == 1:  # as in "letter of credit"
            goes_on |= of[end] & complete & ~roles.inner[start - 1]
        start = start[goes_on]
        phrase = combine(phrase[goes_on], reading.hashes[start + length])
    return Spans(np.concatenate(starts), np.concatenate(ends)), np.concatenate(hashes)
