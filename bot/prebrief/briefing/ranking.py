"""What is related to a meeting, best first."""

from dataclasses import dataclass

from prebrief.model import Address, StoredItem


@dataclass(frozen=True, slots=True)
class Related:
    item: StoredItem
    terms: tuple[str, ...]
    """The words and phrases that it shares with the event."""
    people: tuple[Address, ...]
    """The guests who took part in it."""
    evidence: tuple[str, ...]
    """Why it is here, in short sentences."""
