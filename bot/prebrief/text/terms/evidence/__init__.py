"""The evidence for and against each candidate term."""

import numpy as np

from prebrief.text.terms.candidates import Candidates
from prebrief.text.terms.context import ContextModel, context_features, context_weights
from prebrief.text.terms.evidence import frequency, wording
from prebrief.text.terms.evidence.frequency import Background
from prebrief.text.terms.hashing import Floats
from prebrief.text.terms.statistics import WordStatistics


def gather_evidence(
    candidates: Candidates, svm: ContextModel, background: Background, statistics: WordStatistics
) -> Floats:
    """A row for each kind of evidence. Any change to them needs the ranker to be trained again."""
    probabilities = svm.probabilities(context_features(candidates))
    rows = {
        "context weight": context_weights(candidates, probabilities),
        "context probability": candidates.share(probabilities),
        **wording.form(candidates),
        **wording.boundaries(candidates),
        **wording.neighbours(candidates),
        **wording.position(candidates),
        **frequency.repetition(candidates),
        **frequency.rarity(candidates, background, statistics),
        **frequency.unithood(candidates, statistics),
        **frequency.record(candidates, background),
    }
    return np.array(list(rows.values()), dtype=np.float32)
