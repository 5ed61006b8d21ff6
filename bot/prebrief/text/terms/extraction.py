"""From passages to their best terms."""

from collections.abc import Sequence

from prebrief.model import Passage, Term
from prebrief.text.terms.candidates import Candidates, find_candidates
from prebrief.text.terms.context import sigmoid
from prebrief.text.terms.evidence import gather_evidence
from prebrief.text.terms.feedback import TermFeedback
from prebrief.text.terms.hashing import combine
from prebrief.text.terms.model import load_model
from prebrief.text.terms.reading import read
from prebrief.text.terms.selection import demote_overlaps, select
from prebrief.text.terms.statistics import WordCounts, WordStatistics, count_words
from prebrief.text.terms.traits import Trait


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
    candidates = find_candidates(read(passages))
    counts = count_batch(candidates)
    corpus = statistics.including(counts)
    log_odds = model.ranker.log_odds(
        gather_evidence(candidates, model.svm, model.background, corpus)
    )
    if feedback is not None:
        log_odds += feedback.corrections(candidates)
    return select(candidates, demote_overlaps(candidates, sigmoid(log_odds)), count), counts


def count_batch(candidates: Candidates) -> WordCounts:
    reading, pairs = candidates.reading, candidates.roles.pairs
    words = reading.having(Trait.WORD)
    return count_words(
        words=reading.hashes[words],
        owners=reading.passage[words],
        pairs=combine(reading.hashes[pairs], reading.hashes[pairs + 1]),
        passages=len(reading.is_document),
    )
