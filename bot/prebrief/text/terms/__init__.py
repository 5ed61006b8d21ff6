"""Terms: the few phrases that say what a passage is about. docs/terms.md gives the method."""

from prebrief.text.terms.extraction import extract_terms
from prebrief.text.terms.feedback import TermFeedback, learn_terms
from prebrief.text.terms.statistics import WordCounts, WordStatistics

__all__ = ["TermFeedback", "WordCounts", "WordStatistics", "extract_terms", "learn_terms"]
