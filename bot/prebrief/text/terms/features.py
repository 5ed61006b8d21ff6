"""The evidence for each candidate term, as named columns."""

import numpy as np
from numpy.typing import NDArray

from prebrief.text.terms.candidates import Candidates, after, before
from prebrief.text.terms.context import context_weights
from prebrief.text.terms.hashing import Floats, Indices, Mask, buckets, combine
from prebrief.text.terms.reading import Reading
from prebrief.text.terms.statistics import WordStatistics
from prebrief.text.terms.traits import Trait

BACKGROUND_BITS = 17

Columns = dict[str, Floats | Mask]

# With few passages of the owner's, rarity in general English stands in for rarity among them.
_BACKGROUND_PASSAGES = 30
# Below this share of passages a word is simply rare, so that a large corpus reads like a small one.
_RARE_SHARE = 0.004
# The log-likelihood ratio that chance exceeds once in a thousand times.
_SIGNIFICANT_UNITHOOD = 10.83


class Evidence:
    """A term's words are taken from its first occurrence, and its surroundings from all."""

    def __init__(self, reading: Reading, candidates: Candidates) -> None:
        self._reading = reading
        self._candidates = candidates
        self._start = candidates.start[candidates.firsts]
        self._end = candidates.end[candidates.firsts]
        self._head = self._end - 1
        self._tokens = (self._end - self._start).astype(np.float32)
        self._uses = np.bincount(candidates.term).astype(np.float32)

    def columns(
        self, probabilities: Floats, background: Floats, statistics: WordStatistics
    ) -> Columns:
        weights = context_weights(self._candidates, probabilities)
        return {
            "context weight": np.log(weights),
            "context probability": self._share(probabilities),
            **self._form(),
            **self._boundaries(),
            **self._position(),
            **self._repetition(),
            **self._rarity(background, statistics),
            **self._unithood(statistics),
        }

    def _form(self) -> Columns:
        reading, start, head = self._reading, self._start, self._head
        single = self._tokens == 1
        vague = reading.having(Trait.VAGUE_NOUN)
        name = reading.having(Trait.GIVEN_NAME)[start]
        # Capitals say nothing in a title, or at the start of a sentence.
        opens = before(reading.tagged(".") | (reading.characters == 0))
        capital = reading.having(Trait.CAPITALISED) & ~opens & ~reading.in_subject
        return {
            "one token": single,
            "two tokens": self._tokens == 2,
            "three tokens": self._tokens == 3,
            "tokens": self._tokens,
            "letters": np.log(self._mean(np.minimum(reading.characters, 12))),
            "vague noun alone": vague[head] & single,
            "vague head": vague[head],
            "vague first noun": vague[start] & ~single,
            "vague modifier": reading.having(Trait.VAGUE_MODIFIER)[start],
            "given name alone": name & single,
            "full name": name & ~single,
            "capitals": self._share(capital[self._candidates.end - 1]),
            "proper nouns": self._mean(reading.tagged("NNP NNPS")),
            "acronym": self._mean(reading.having(Trait.ACRONYM)),
            "compound": self._mean(reading.having(Trait.COMPOUND)) > 0,
            "digits": self._mean(reading.having(Trait.HAS_DIGIT | Trait.SMALL_NUMBER)) > 0,
            "of": self._mean(reading.having(Trait.OF)) > 0,
            "possessive": self._mean(reading.having(Trait.POSSESSIVE)) > 0,
            "adjective first": reading.tagged("JJ")[start],
            "participle first": reading.tagged("VBN VBG")[start],
            "participle inside": self._sum(reading.tagged("VBN VBG"), start + 1, self._end) > 0,
            "plural head": reading.tagged("NNS NNPS")[head],
            "plural inside": self._sum(reading.tagged("NNS"), start, head) > 0,
        }

    def _boundaries(self) -> Columns:
        """Whether the term is a whole phrase or a piece of one, and what stands beside it."""
        reading, roles = self._reading, self._candidates.roles
        start, end = self._candidates.start, self._candidates.end
        loose = reading.having(Trait.VAGUE_MODIFIER) | reading.tagged("VBG VBN")
        cut_left = (before(roles.first & ~loose) & roles.inner)[start]
        cut_right = (roles.inner & (roles.head | after(roles.inner & roles.head)))[end]
        cut_right &= roles.first[end]
        whole = self._share(~cut_left & ~cut_right)
        edge = reading.characters == 0
        opens = before(edge | reading.having(Trait.COURTESY))[start] & ~reading.in_subject[start]
        return {
            "whole": whole,
            "uses whole": np.log1p(whole * self._uses),
            "ever whole": whole > 0,
            "cut on the left": self._share(cut_left),
            "cut from a noun": self._share(cut_left & roles.head[start - 1]),
            "cut on the right": self._share(cut_right),
            "after a loose modifier": self._share((roles.first & loose)[start - 1]),
            "before of": self._share(reading.having(Trait.OF)[end]),
            "after of": self._share(reading.having(Trait.OF)[start - 1]),
            "after a determiner": self._share(reading.tagged("DT PRP$")[start - 1]),
            "after a number": self._share(reading.tagged("CD")[start - 1]),
            "before a number": self._share(reading.tagged("CD")[end]),
            "stands apart": self._share(opens & (edge | reading.tagged(", :"))[end]),
        }

    def _position(self) -> Columns:
        reading, candidates = self._reading, self._candidates
        passage = reading.passage[self._start]
        passages = len(reading.is_document)
        body = ~reading.in_subject & (reading.characters > 0)
        length = np.bincount(reading.passage[body], minlength=passages)
        place = np.cumsum(body)[self._start] - (np.cumsum(length) - length)[passage]
        in_subject = self._share(reading.in_subject[candidates.start])
        return {
            "document": reading.is_document[passage],
            "passage length": np.log(np.clip(length, 10, 600), dtype=np.float32)[passage],
            "place": np.log(np.minimum(place, 600) + 10, dtype=np.float32),
            "relative place": (place / (length[passage] + 1)).astype(np.float32),
            "in subject": in_subject > 0,
            "only in subject": in_subject == 1,
        }

    def _repetition(self) -> Columns:
        reading = self._reading
        content = np.flatnonzero(self._candidates.roles.content)
        keys = combine(reading.hashes[content], reading.passage[content].astype(np.uint64))
        _, word, uses = np.unique(keys, return_inverse=True, return_counts=True)
        word_uses, in_subject = np.zeros((2, len(reading.hashes)), dtype=np.float32)
        word_uses[content] = np.log(np.minimum(uses, 12))[word]
        in_subject[content] = np.bincount(word, reading.in_subject[content])[word] > 0
        return {
            "uses": np.log(np.minimum(self._uses, 12)),
            "repeated phrase": (self._uses > 1) & (self._tokens > 1),
            "uses of words": self._mean(word_uses),
            "uses of head": word_uses[self._head],
            "words in subject": self._mean(in_subject),
        }

    def _rarity(self, background: Floats, statistics: WordStatistics) -> Columns:
        hashes = self._reading.hashes
        general = background[buckets(hashes, BACKGROUND_BITS)]
        others = np.maximum(statistics.passages_with(hashes) - 1, 0)
        share = (others + _BACKGROUND_PASSAGES * general) / (
            statistics.passages + _BACKGROUND_PASSAGES
        )
        columns: Columns = {}
        for name, shares in (("owner's", share), ("general", general)):
            rarity = -np.log(shares + np.float32(_RARE_SHARE))
            columns[f"{name} rarity"] = self._mean(rarity)
            columns[f"{name} rarity of first"] = rarity[self._start]
            columns[f"{name} rarity of head"] = rarity[self._head]
        return columns

    def _unithood(self, statistics: WordStatistics) -> Columns:
        """The share of a phrase's adjacent words that pass the test of being a unit."""
        hashes, roles = self._reading.hashes, self._candidates.roles
        pairs = np.flatnonzero(roles.first & after(roles.inner))
        passes = np.zeros(len(hashes), dtype=np.bool_)
        passes[pairs] = (
            statistics.unithood(hashes[pairs], hashes[pairs + 1]) > _SIGNIFICANT_UNITHOOD
        )
        joints = np.maximum(self._tokens - 1, 1)
        return {"unithood": self._sum(passes, self._start, self._head) / joints}

    def _share(self, of_occurrences: Floats | Mask) -> Floats:
        return self._candidates.total(of_occurrences) / self._uses

    def _mean(self, of_tokens: Floats | Mask | NDArray[np.int32]) -> Floats:
        return self._sum(of_tokens, self._start, self._end) / self._tokens

    @staticmethod
    def _sum(of_tokens: Floats | Mask | NDArray[np.int32], start: Indices, end: Indices) -> Floats:
        running = np.cumsum(of_tokens, dtype=np.float64)
        return (running[end - 1] - running[start - 1]).astype(np.float32)
