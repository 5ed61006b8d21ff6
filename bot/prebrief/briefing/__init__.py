"""Briefs: what is related to a meeting, what is still open, and whether that is worth saying."""

from prebrief.briefing.brief import Brief, OpenCount, brief_for, open_counts
from prebrief.briefing.composing import open_line
from prebrief.briefing.obligations import OpenItem, look_ahead, open_items
from prebrief.briefing.overlap import overlap_ranking
from prebrief.briefing.ranking import Related

__all__ = [
    "Brief",
    "OpenCount",
    "OpenItem",
    "Related",
    "brief_for",
    "look_ahead",
    "open_counts",
    "open_items",
    "open_line",
    "overlap_ranking",
]
