"""From what the owner says to what the bot answers, on any channel."""

from prebrief.conversation.dispatch import answer
from prebrief.conversation.situation import Situation

__all__ = ["Situation", "answer"]
