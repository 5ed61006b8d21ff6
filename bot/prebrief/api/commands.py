"""Commands answer the owner. Register one in the entry-point group `prebrief.commands`."""

from prebrief.conversation.command import Command, Example, command
from prebrief.conversation.context import Context
from prebrief.dates import period, plain_period
from prebrief.wording import clipped, day, full_name, starting

__all__ = [
    "Command",
    "Context",
    "Example",
    "clipped",
    "command",
    "day",
    "full_name",
    "period",
    "plain_period",
    "starting",
]
