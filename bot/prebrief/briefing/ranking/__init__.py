"""What is related to a meeting, best first. docs/briefs.md gives the method."""

from prebrief.briefing.ranking.postings import Index
from prebrief.briefing.ranking.ranker import Ranking
from prebrief.briefing.ranking.relevance import Related, Relevance

__all__ = ["Index", "Ranking", "Related", "Relevance"]
