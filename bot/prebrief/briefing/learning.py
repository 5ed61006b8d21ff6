"""Learning from what the owner opens and marks."""

from datetime import tzinfo

from prebrief.store import Store, analyses, items, marks, models
from prebrief.store.marks import MarkKind
from prebrief.store.models import Model
from prebrief.text.terms import learn_terms


def relearn(store: Store, zone: tzinfo) -> None:
    """Learn anew from the marks as they stand, so that an undone mark is unlearnt too."""
    with store.concealing(False), store.transaction():
        examples = []
        for mark in marks.of_kinds(store, MarkKind.OPENED, MarkKind.UNRELATED):
            if item := items.by_key(store, mark.item_key):
                terms = analyses.terms_of(store, [item.id]).get(item.id, [])
                opened = mark.kind is MarkKind.OPENED
                examples.append((item.passage(zone), [term.text for term in terms], opened))
        models.save(store, Model.TERM_FEEDBACK, learn_terms(examples).to_bytes())


def reset(store: Store) -> None:
    """Go back to the shipped models."""
    with store.transaction():
        for model in (Model.TERM_FEEDBACK, Model.REQUEST_FEEDBACK, Model.RANKING_FEEDBACK):
            models.discard(store, model)
