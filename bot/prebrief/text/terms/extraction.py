"""From passages to their best terms."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from prebrief.model import Passage, Term
from prebrief.text.terms.feedback import TermFeedback
from prebrief.text.terms.hashing import hash_words
from prebrief.text.terms.statistics import WordCounts, WordStatistics, count_words
from prebrief.text.words import content_words

MAX_TERMS = 10


def extract_terms(
    passages: Sequence[Passage],
    statistics: WordStatistics,
    *,
    count: int | None = None,
    feedback: TermFeedback | None = None,
) -> tuple[list[list[Term]], WordCounts]:
    """Each passage's terms, best first, and the counts that the batch adds to `statistics`."""
    bags = [Counter(content_words(f"{p.subject} {p.subject} {p.text[:5000]}")) for p in passages]
    hashes = hash_words([word for bag in bags for word in bag])
    owners = np.repeat(np.arange(len(bags)), [len(bag) for bag in bags])
    counts = count_words(hashes, owners, hashes[:0], len(passages))
    corpus = statistics.including(counts)
    found = []
    for bag in bags:
        words = list(bag)
        scores = corpus.idf(words) * np.log1p(list(bag.values()))
        if feedback:
            scores *= np.exp(feedback.shift(hash_words(words)))
        best = np.argsort(-scores, kind="stable")[: MAX_TERMS if count is None else count]
        found.append([Term(words[i], float(scores[i] / scores[best[0]])) for i in best])
    return found, counts
