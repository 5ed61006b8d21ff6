"""A clause as a bag of strings, for linear learners."""

import re
from itertools import pairwise

_TOKEN = re.compile(r"[\w']+|\?")


def clause_features(quote: str) -> list[str]:
    """Its words and pairs of words, the first and last marked as such."""
    words = _TOKEN.findall(quote.lower().replace("’", "'"))
    return [*words, *map(" ".join, pairwise(["^", *words, "$"]))]
