"""All that a plugin may import.

This module has the data types. Each kind of plugin has its own module beside it, so that a
shell command does not pay for loading what only a source needs.
"""

from prebrief.errors import (
    ConfigError,
    LoginRefused,
    PrebriefError,
    Unavailable,
    Unreadable,
    UsageError,
)
from prebrief.model import (
    Action,
    ActionClass,
    Address,
    Attendee,
    Contact,
    Event,
    Item,
    Kind,
    Occurrence,
    Origin,
    Party,
    StoredItem,
    Term,
)
from prebrief.replies import (
    Line,
    Ref,
    RefKind,
    Reply,
    Span,
    Style,
    heading,
    line,
    marked_spans,
    printable,
)

__all__ = [
    "Action",
    "ActionClass",
    "Address",
    "Attendee",
    "ConfigError",
    "Contact",
    "Event",
    "Item",
    "Kind",
    "Line",
    "LoginRefused",
    "Occurrence",
    "Origin",
    "Party",
    "PrebriefError",
    "Ref",
    "RefKind",
    "Reply",
    "Span",
    "StoredItem",
    "Style",
    "Term",
    "Unavailable",
    "Unreadable",
    "UsageError",
    "heading",
    "line",
    "marked_spans",
    "printable",
]
