"""Learning from what the owner opens and marks: for ranking, for requests and for terms."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import tzinfo

from prebrief import agenda
from prebrief.briefing.feedback import Judged, Prints, RankingFeedback, RequestFeedback, prints
from prebrief.briefing.meeting import Meeting
from prebrief.fingerprints import quote_fingerprint
from prebrief.model import StoredItem
from prebrief.store import Store, activities, analyses, items, marks, models, related
from prebrief.store.marks import Mark, MarkKind
from prebrief.store.models import Model
from prebrief.text.actions.features import clause_features

MOST_MARKS = 400
MOST_TERM_EXAMPLES = 60
"""The latest are kept, so that learning stays quick and follows the owner's work."""
_OF_ITEMS = (MarkKind.OPENED, MarkKind.UNRELATED)
_OF_ACTIONS = (MarkKind.DONE, MarkKind.SNOOZED, MarkKind.NOT_A_REQUEST)

_Marked = list[tuple[Mark, StoredItem]]


def relearn(store: Store, zone: tzinfo, kinds: Collection[MarkKind] = tuple(MarkKind)) -> None:
    """Learn anew from these kinds of mark as they stand, so that an undone one is unlearnt too."""
    with store.concealing(False):
        reset_at = RankingFeedback.load(store).reset_at
        if any(kind in _OF_ACTIONS for kind in kinds):
            requests = RequestFeedback(list(_clauses(store, _marked(store, _OF_ACTIONS, reset_at))))
            with store.transaction():
                requests.save(store)
        if any(kind in _OF_ITEMS for kind in kinds):
            _relearn_items(store, zone, reset_at)


def _relearn_items(store: Store, zone: tzinfo, reset_at: int) -> None:
    judged = _marked(store, _OF_ITEMS, reset_at)
    ranking = RankingFeedback(list(_meetings(store, judged, zone)), reset_at)
    terms = _term_model(store, judged[-MOST_TERM_EXAMPLES:], zone)
    with store.transaction():
        ranking.save(store)
        if terms:
            models.save(store, Model.TERM_FEEDBACK, terms)
        else:
            models.discard(store, Model.TERM_FEEDBACK)


def reset(store: Store) -> None:
    """Go back to the shipped models. The marks made so far still hold, but teach no more."""
    with store.transaction():
        last = max((mark.id for mark in marks.of_kinds(store, *MarkKind)), default=0)
        RankingFeedback([], reset_at=last).save(store)
        models.discard(store, Model.REQUEST_FEEDBACK)
        models.discard(store, Model.TERM_FEEDBACK)


def _marked(store: Store, kinds: tuple[MarkKind, ...], after: int) -> _Marked:
    """The last word on each line: one opens an item, and only then finds it unrelated."""
    latest = {
        (mark.item_key, mark.part, mark.meeting): mark
        for mark in marks.of_kinds(store, *kinds)
        if mark.id > after
    }
    kept = sorted(latest.values(), key=lambda mark: mark.id)[-MOST_MARKS:]
    ids = related.ids_of(store, {mark.item_key for mark in kept})
    found = {item.key: item for item in items.get(store, ids)}
    return [(mark, found[mark.item_key]) for mark in kept if mark.item_key in found]


def _meetings(store: Store, judged: _Marked, zone: tzinfo) -> Iterator[tuple[Prints, list[Judged]]]:
    activity = activities.activity_of(store, [item.id for _, item in judged])
    meetings = defaultdict(list)
    for mark, item in judged:
        opened = mark.kind is MarkKind.OPENED
        meetings[mark.meeting].append(Judged(item.key, item.thread, activity.get(item.id), opened))
    for key, found in meetings.items():
        if key and (occurrence := agenda.with_key(store, key, zone)):
            yield Meeting.of(store, occurrence, occurrence.start).traits(), found


def _clauses(store: Store, marked: _Marked) -> Iterator[tuple[Prints, bool]]:
    actions = analyses.actions_of(store, [item for _, item in marked])
    for mark, item in marked:
        for quote in {action.quote for action in actions[item.id]}:
            if quote_fingerprint(quote) == mark.part:
                yield prints(clause_features(quote)), mark.kind is not MarkKind.NOT_A_REQUEST


def _term_model(store: Store, judged: _Marked, zone: tzinfo) -> bytes | None:
    terms = analyses.terms_of(store, [item.id for _, item in judged])
    examples = [
        (item.passage(zone), [term.text for term in terms[item.id]], mark.kind is MarkKind.OPENED)
        for mark, item in judged
        if terms.get(item.id)
    ]
    if not examples:
        return None
    from prebrief.text.terms import learn_terms

    return learn_terms(examples).to_bytes()
