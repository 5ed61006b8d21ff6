"""What is related to a meeting, best first. docs/briefs.md gives the method."""

from prebrief.briefing.ranking.explaining import Related, explain
from prebrief.briefing.ranking.postings import Index
from prebrief.briefing.ranking.ranker import Ranking, traits_of

__all__ = ["Index", "Ranking", "Related", "explain", "traits_of"]
