"""Activities: which items belong together, what they are called, and the owner's corrections."""

from prebrief.store.activities.corrections import Correction, merge, move, rename, undo
from prebrief.store.activities.reading import (
    Activity,
    activity_of,
    get,
    members,
    named,
    people,
    recent,
    resolve,
    weekly_counts,
)

__all__ = [
    "Activity",
    "Correction",
    "activity_of",
    "get",
    "members",
    "merge",
    "move",
    "named",
    "people",
    "recent",
    "rename",
    "resolve",
    "undo",
    "weekly_counts",
]
