"""From passages to their best terms."""

from collections.abc import Sequence

import numpy as np

from prebrief.model import Passage, Term
from prebrief.text.terms.candidates import Candidates, after, find_candidates
from prebrief.text.terms.context import context_features, sigmoid
from prebrief.text.terms.features import Evidence
from prebrief.text.terms.feedback import TermFeedback
from prebrief.text.terms.hashing import combine
from prebrief.text.terms.model import load_model
from prebrief.text.terms.reading import Reading, read
from prebrief.text.terms.selection import demote_overlaps, select
from prebrief.text.terms.statistics import WordCounts, WordStatistics, count_words


def extract_terms(
    passages: Sequence[Passage],
    statistics: WordStatistics,
    *,
    count: int | None = None,
    feedback: TermFeedback | None = None,
) -> tuple[list[list[Term]], WordCounts]:
    """Each passage's terms, best first, and the counts that the batch adds to `statistics`.

    The batch is scored as if it had been added, but `statistics` is left as it was. With `count`,
    a passage gets that many terms if it has them; without, as many as pass the cut-off.
    """
    model = load_model()
    reading = read(passages)
    candidates = find_candidates(reading)
    counts = count_batch(reading, candidates)
    probabilities = model.context.probabilities(context_features(reading, candidates))
    evidence = Evidence(reading, candidates)
    columns = evidence.columns(probabilities, model.background, statistics.including(counts))
    log_odds = model.ranker.log_odds(columns)
    if feedback is not None:
        log_odds += feedback.corrections(reading, candidates)
    weights = demote_overlaps(reading, candidates, sigmoid(log_odds))
    return select(reading, candidates, weights, count), counts


def count_batch(reading: Reading, candidates: Candidates) -> WordCounts:
    roles = candidates.roles
    pairs = np.flatnonzero(roles.first & after(roles.inner))
    return count_words(
        words=reading.hashes[roles.content],
        owners=reading.passage[roles.content],
        pairs=combine(reading.hashes[pairs], reading.hashes[pairs + 1]),
        passages=len(reading.is_document),
    )
