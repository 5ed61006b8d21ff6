"""Sources fetch. Register one in the entry-point group `prebrief.sources`."""

from abc import abstractmethod
from collections.abc import AsyncGenerator

from prebrief.api.accounts import Account
from prebrief.changes import Batch, Edit, Entry, Feed, File
from prebrief.settings import Settings

__all__ = ["Batch", "Edit", "Entry", "Feed", "File", "Source"]


class Source[SettingsT: Settings](Account[SettingsT]):
    """Somewhere that the owner's data lives. A source only reads."""

    @abstractmethod
    def changes(self, feed: Feed) -> AsyncGenerator[Batch]:
        """Yield what has changed since `feed.cursor`, and go on doing so for ever.

        The generator is resumed only once its batch is stored. After every look, even one that
        found nothing, yield a batch with no backlog: that is how the core knows that the source
        is well. Raise `Unavailable` when it is not, and the core calls again after a pause.
        """
