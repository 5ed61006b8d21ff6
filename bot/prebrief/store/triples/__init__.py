"""The store's tables read as pairs of subject and object, one relation for each predicate."""

from prebrief.store.triples.reading import Key, Reader
from prebrief.store.triples.relation import Relation, Sort, Value
from prebrief.store.triples.vocabulary import RELATIONS

__all__ = ["RELATIONS", "Key", "Reader", "Relation", "Sort", "Value"]
