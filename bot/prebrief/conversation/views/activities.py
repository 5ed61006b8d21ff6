"""What the owner is working on."""

from collections import Counter
from collections.abc import Iterable
from datetime import timedelta

from prebrief import wording
from prebrief.conversation.views import View
from prebrief.errors import UsageError
from prebrief.model import StoredItem
from prebrief.replies import Ref, RefKind
from prebrief.store import activities, items
from prebrief.store.activities import Activity


class Activities(View):
    def current(self, limit: int) -> list[Activity]:
        """The busiest of late."""
        return activities.recent(self._store, self._now, limit)

    def called(self, words: str) -> list[Activity]:
        return activities.named(self._store, words)

    def with_ids(self, ids: Iterable[int]) -> list[Activity]:
        return activities.get(self._store, ids)

    def at(self, ref: Ref) -> Activity:
        """The activity that a number stands for, or that its item is in."""
        if ref.kind is RefKind.ACTIVITY:
            found = self.with_ids([ref.key])
        else:
            found = self.of(filter(None, [items.by_key(self._store, ref.key)]))
        if not found:
            raise UsageError("That number has no activity.", "List them with activities.")
        return found[0]

    def of(self, members: Iterable[StoredItem]) -> list[Activity]:
        """The activities that these items are in, commonest first."""
        counts = Counter(activities.activity_of(self._store, [x.id for x in members]).values())
        return self.with_ids(each for each, _ in counts.most_common(10))

    def latest_items(self, activity: Activity, limit: int) -> list[StoredItem]:
        before = self._now + timedelta(seconds=1)
        ids = activities.members(self._store, activity.id, before=before, limit=limit)
        return items.get(self._store, ids)

    def people(self, activity: Activity, limit: int) -> list[str]:
        """The names of those who take most part."""
        found = activities.people(self._store, activity.id, limit)
        return [wording.short_name(each) for each in found]

    def weekly_counts(self, activity: Activity, weeks: int) -> list[int]:
        """Oldest first."""
        return activities.weekly_counts(self._store, activity.id, self._now, weeks)
