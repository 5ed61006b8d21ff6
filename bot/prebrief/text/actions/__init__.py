"""Finding the clauses that ask, promise or tell."""

from prebrief.text.actions.features import clause_features
from prebrief.text.actions.finder import find_actions

__all__ = ["clause_features", "find_actions"]
