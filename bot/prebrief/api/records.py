"""The types that a command's `Context` takes and gives, beyond those in `prebrief.api`."""

from prebrief.briefing import Brief, OpenCount, OpenItem
from prebrief.conversation.views.people import Person
from prebrief.store.activities import Activity
from prebrief.store.forgetting import Forgetting
from prebrief.store.marks import MarkKind, Mute, MuteKind
from prebrief.store.sources import Health

__all__ = [
    "Activity",
    "Brief",
    "Forgetting",
    "Health",
    "MarkKind",
    "Mute",
    "MuteKind",
    "OpenCount",
    "OpenItem",
    "Person",
]
