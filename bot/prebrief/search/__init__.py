"""Search that takes what people type."""

from prebrief.search.finding import Hit, Results, search

__all__ = ["Hit", "Results", "search"]
