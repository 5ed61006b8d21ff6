"""Evidence from how often words are used: in the passage, by the owner, and in English."""

from dataclasses import dataclass

import numpy as np

from prebrief.text.terms.candidates import Candidates
from prebrief.text.terms.evidence.wording import Evidence
from prebrief.text.terms.hashing import Floats, Indices, buckets, combine
from prebrief.text.terms.statistics import WordStatistics

BACKGROUND_BITS = 17

# With few passages of the owner's, rarity in general English stands in for rarity among them.
_BACKGROUND_PASSAGES = 30
# Below this share of passages a word is simply rare, so that a large corpus reads like a small one.
_RARE_SHARE = 0.004
# The log-likelihood ratio that chance exceeds once in a thousand times.
_SIGNIFICANT_UNITHOOD = 10.83


@dataclass(frozen=True, slots=True)
class Background:
    """What the training text says of words and phrases, by their hashes."""

    word_shares: Floats
    """The share of passages of general English that hold a word."""
    key_shares: Floats
    """How often candidates were key terms: a table for each row of `record_rows`."""


def repetition(candidates: Candidates) -> Evidence:
    reading, mean = candidates.reading, candidates.mean
    start, head = candidates.terms.start, candidates.terms.end - 1
    content = np.flatnonzero(candidates.roles.content)
    passage, sentence = reading.passage[content], reading.sentences[content]
    keys = combine(reading.hashes[content], passage.astype(np.uint64))
    _, first, word, count = np.unique(
        keys, return_index=True, return_inverse=True, return_counts=True
    )
    last = np.zeros_like(first)
    np.maximum.at(last, word, np.arange(len(content)))
    uses, spread, in_subject, topical = np.zeros((4, len(reading.hashes)), dtype=np.float32)
    uses[content] = np.log(count)[word]
    spread[content] = (last - first)[word] / np.bincount(passage)[passage]
    in_subject[content] = reading.in_subject[content[first]][word]
    topical[content] = np.bincount(sentence, uses[content])[sentence]
    topical[content] /= np.bincount(sentence)[sentence] + 1
    most_uses = np.zeros(len(reading.is_document), dtype=np.float32)
    np.maximum.at(most_uses, passage, uses[content])
    mean_uses = mean(uses)
    return {
        "uses": candidates.uses,
        "uses of words": mean_uses,
        "uses beside the commonest word's": mean_uses - most_uses[candidates.passage],
        "uses of head": uses[head],
        "uses of rarer end": np.minimum(uses[start], uses[head]),
        "uses of commoner end": np.maximum(uses[start], uses[head]),
        "spread of words": mean(spread),
        "words in subject": mean(in_subject),
        "repeated words in sentence": candidates.share(topical[candidates.occurrences.start]),
        "rivals": np.bincount(candidates.passage)[candidates.passage].astype(np.float32),
    }


def rarity(candidates: Candidates, background: Background, statistics: WordStatistics) -> Evidence:
    hashes = candidates.reading.hashes
    general = background.word_shares[buckets(hashes, BACKGROUND_BITS)]
    others = np.maximum(statistics.passages_with(hashes) - 1, 0)
    owners = others + _BACKGROUND_PASSAGES * general
    owners /= statistics.passages + _BACKGROUND_PASSAGES
    evidence: Evidence = {}
    for name, shares in (("owner's", owners), ("general", general)):
        rarities = -np.log(shares + np.float32(_RARE_SHARE))
        evidence[f"{name} rarity"] = candidates.mean(rarities)
        evidence[f"{name} rarity of first"] = rarities[candidates.terms.start]
        evidence[f"{name} rarity of head"] = rarities[candidates.terms.end - 1]
    return evidence


def unithood(candidates: Candidates, statistics: WordStatistics) -> Evidence:
    """Whether a phrase's words pass the test of being a unit, with each other or a neighbour."""
    hashes, pairs = candidates.reading.hashes, candidates.roles.pairs
    joined = np.zeros(len(hashes), dtype=np.bool_)
    joined[pairs] = statistics.unithood(hashes[pairs], hashes[pairs + 1]) > _SIGNIFICANT_UNITHOOD
    start, head = candidates.terms.start, candidates.terms.end - 1
    inner_joints = np.rint(candidates.mean(joined) * candidates.tokens) - joined[head]
    return {
        "unithood": inner_joints / np.maximum(candidates.tokens - 1, 1),
        "part of a unit": joined[start - 1] | joined[head],
    }


def record(candidates: Candidates, background: Background) -> Evidence:
    """How such terms fared in the training text."""
    whole, first, head = np.take_along_axis(background.key_shares, record_rows(candidates), axis=1)
    return {"record": whole, "record of first": first, "record of head": head}


def record_rows(candidates: Candidates) -> Indices:
    """For each term, the rows of the whole of it, of its first word and of its last."""
    hashes, terms = candidates.reading.hashes, candidates.terms
    keys = np.array([candidates.hashes, hashes[terms.start], hashes[terms.end - 1]])
    return buckets(combine(keys, (candidates.tokens == 1).astype(np.uint64)), BACKGROUND_BITS)
