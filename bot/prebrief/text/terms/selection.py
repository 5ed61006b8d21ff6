"""Choosing each passage's terms, once every candidate has a weight."""

import numpy as np

from prebrief.model import Term
from prebrief.text.terms.candidates import MAX_TERM_TOKENS, Candidates
from prebrief.text.terms.hashing import Floats, Indices

MAX_TERMS = 10
MIN_WEIGHT = 0.15

_FEWEST_ALLOWED = 3
_WORDS_PER_TERM = 5


def demote_overlaps(candidates: Candidates, weights: Floats) -> Floats:
    """Put below the cut-off each term that only ever occurs overlapping a better one."""
    own, spans = weights[candidates.term_of], candidates.occurrences
    covered = np.minimum(spans.start + np.arange(MAX_TERM_TOKENS)[:, None], spans.end - 1)
    best = np.zeros(len(candidates.reading.hashes), dtype=np.float32)
    for tokens in covered:
        np.maximum.at(best, tokens, own)
    wins = candidates.total(best[covered].max(axis=0) == own)
    return np.where(wins > 0, weights, weights * MIN_WEIGHT)


def select(candidates: Candidates, weights: Floats, count: int | None) -> list[list[Term]]:
    """The `count` best of each passage or, with no count, those that pass the cut-off."""
    start, end = candidates.terms.start, candidates.terms.end
    reading, passage = candidates.reading, candidates.passage
    eligible = np.flatnonzero(weights > (MIN_WEIGHT if count is None else 0))
    order = eligible[np.lexsort((start[eligible], -weights[eligible], passage[eligible]))]
    passage = passage[order]
    rank = np.arange(len(order)) - np.searchsorted(passage, passage)
    kept = rank < (_allowances(candidates)[passage] if count is None else count)
    chosen = order[kept]
    terms: list[list[Term]] = [[] for _ in reading.is_document]
    columns = (passage[kept], start[chosen], end[chosen], weights[chosen])
    for number, first, last, weight in zip(*(column.tolist() for column in columns), strict=True):
        terms[number].append(Term(reading.text(first, last), weight))
    return terms


def _allowances(candidates: Candidates) -> Indices:
    """How many terms each passage may have: more for a longer one."""
    reading = candidates.reading
    content = reading.passage[candidates.roles.content]
    words = np.bincount(content, minlength=len(reading.is_document))
    return np.minimum(_FEWEST_ALLOWED + words // _WORDS_PER_TERM, MAX_TERMS)
