"""The calendar, and briefs."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from prebrief import agenda
from prebrief.briefing import Brief, OpenCount, brief_for, open_counts
from prebrief.conversation.briefs import brief_row, paged
from prebrief.conversation.views import View
from prebrief.errors import UsageError
from prebrief.json_rows import JsonRow, occurrence_row
from prebrief.model import Occurrence, Party
from prebrief.replies import Ref, Reply
from prebrief.store import events, people


class Meetings(View):
    def between(self, start: datetime, end: datetime) -> list[Occurrence]:
        """Each occurrence that overlaps the range, by start. Declined ones are among them."""
        return agenda.occurrences(self._store, start, end, self._zone)

    def none_found(self, what: str, advice: str) -> UsageError:
        """Says that there is none, or else that there is no calendar to look in."""
        if events.exist(self._store):
            return UsageError(what, advice)
        return UsageError("I have no calendar yet.", "Add one with prebrief init, or import one.")

    def attended(self, start: datetime, end: datetime) -> list[Occurrence]:
        """Those that have a time of day, and that the owner has not declined."""
        return [x for x in self.between(start, end) if not x.all_day and not self.is_declined(x)]

    def at(self, ref: Ref) -> Occurrence:
        if not ref.meeting:
            raise UsageError("That number is not a meeting's.", "List them with today or week.")
        if found := agenda.with_key(self._store, ref.meeting, self._zone):
            return found
        raise UsageError("That meeting has been moved or cancelled.", "List them again with week.")

    def is_declined(self, meeting: Occurrence) -> bool:
        declining = [each.party.address for each in meeting.attendees if each.declined]
        return any(each.is_owner for each in people.by_address(self._store, declining).values())

    def guests(self, meeting: Occurrence) -> list[Party]:
        """Everyone in it but the owner."""
        parties = [meeting.organizer, *(each.party for each in meeting.attendees)]
        mine = {each.address for each in people.owner(self._store)}
        return list({x.address: x for x in parties if x and x.address not in mine}.values())

    def open_counts(self, meetings: Sequence[Occurrence]) -> dict[str, OpenCount]:
        """By each meeting's key."""
        return open_counts(self._store, meetings, now=self._now, zone=self._zone)

    def brief(self, meeting: Occurrence) -> Brief:
        return brief_for(self._store, meeting, now=self._now, zone=self._zone, as_of=self._now)

    def reply_for(self, brief: Brief) -> Reply:
        return replace(paged(brief), rows=(brief_row(brief),))

    def row(self, meeting: Occurrence) -> JsonRow:
        return occurrence_row(meeting)
