"""Open items: who owes what to whom, and whether it has since been settled."""

from prebrief.briefing.obligations.gathering import Scope
from prebrief.briefing.obligations.listing import OpenItem, Survey, look_ahead, open_items

__all__ = ["OpenItem", "Scope", "Survey", "look_ahead", "open_items"]
