"""Evidence from how a term is written, and where."""

import numpy as np

from prebrief.text.terms.candidates import Candidates
from prebrief.text.terms.hashing import Floats, Mask
from prebrief.text.terms.roles import after, before
from prebrief.text.terms.traits import Trait

Evidence = dict[str, Floats | Mask]

_LONGEST_COUNTED_WORD = 12


def form(candidates: Candidates) -> Evidence:
    reading, mean = candidates.reading, candidates.mean
    start, head = candidates.terms.start, candidates.terms.end - 1
    single = start == head
    vague = reading.having(Trait.VAGUE_NOUN)
    name = reading.having(Trait.GIVEN_NAME)[start]
    capitals = _telling_capitals(candidates)
    return {
        "tokens": candidates.tokens,
        "letters": mean(np.minimum(reading.characters, _LONGEST_COUNTED_WORD, dtype=np.float32)),
        "vague words": mean(reading.having(Trait.VAGUE_NOUN | Trait.VAGUE_MODIFIER)),
        "vague head": vague[head],
        "vague first noun": vague[start] & ~single,
        "vague modifier": reading.having(Trait.VAGUE_MODIFIER)[start],
        "given name alone": name & single,
        "full name": name & ~single,
        "capitals": mean(capitals),
        "capital on head": candidates.share(capitals[candidates.occurrences.end - 1]),
        "proper nouns": mean(reading.tagged("NNP NNPS")),
        "acronyms": mean(reading.having(Trait.ACRONYM)),
        "compounds": mean(reading.having(Trait.COMPOUND)),
        "digits": mean(reading.having(Trait.HAS_DIGIT | Trait.SMALL_NUMBER)),
        "of": mean(reading.having(Trait.OF)),
        "possessives": mean(reading.having(Trait.POSSESSIVE)),
        "adjective first": reading.tagged("JJ")[start],
        "participle first": reading.tagged("VBN VBG")[start],
        "participles": mean(reading.tagged("VBN VBG")),
        "plural head": reading.tagged("NNS NNPS")[head],
        "plural first": reading.tagged("NNS")[start] & ~single,
        "head tagged as a noun": reading.tagged("NN NNS NNP NNPS")[head],
    }


def boundaries(candidates: Candidates) -> Evidence:
    """Whether the term is a whole phrase or a piece of one, and of what."""
    reading, roles, share = candidates.reading, candidates.roles, candidates.share
    start, end = candidates.occurrences.start, candidates.occurrences.end
    loose = reading.having(Trait.VAGUE_MODIFIER) | reading.tagged("VBG VBN")
    cut_left = (before(roles.first & ~loose) & roles.inner)[start]
    cut_right = (roles.first & roles.inner & (roles.head | after(roles.inner & roles.head)))[end]
    whole = candidates.total(~cut_left & ~cut_right)
    vague = reading.having(Trait.VAGUE_NOUN)
    capitals = _telling_capitals(candidates)
    within_name = capitals & before(capitals)
    return {
        "whole": whole / candidates.uses,
        "uses whole": whole,
        "cut on the left": share(cut_left),
        "cut from a noun": share(cut_left & roles.head[start - 1]),
        "cut on the right": share(cut_right),
        "cut from a vague head": share(cut_right & vague[end]),
        "cut from a name": share(within_name[start] | within_name[end]),
        "after a loose modifier": share((roles.first & loose)[start - 1]),
    }


def neighbours(candidates: Candidates) -> Evidence:
    reading, share = candidates.reading, candidates.share
    previous, following = candidates.occurrences.start - 1, candidates.occurrences.end
    opens = (reading.edges | reading.having(Trait.COURTESY)) & ~reading.in_subject
    closes = reading.edges | reading.tagged(", :")
    return {
        "stands apart": share(opens[previous] & closes[following]),
        "after of": share(reading.having(Trait.OF)[previous]),
        "before of": share(reading.having(Trait.OF)[following]),
        **{
            f"after {tags}": share(reading.tagged(tags)[previous])
            for tags in ("DT", "PRP$ POS", "CD", "IN TO", "VB VBD VBG VBN VBP VBZ", ", CC")
        },
        **{
            f"before {tags}": share(reading.tagged(tags)[following])
            for tags in ("CD", "IN TO", "VB VBD VBP VBZ MD", ".", ", CC")
        },
    }


def position(candidates: Candidates) -> Evidence:
    reading, passage = candidates.reading, candidates.passage
    start = candidates.occurrences.start
    body = ~reading.in_subject & ~reading.edges
    length = np.bincount(reading.passage[body], minlength=len(reading.is_document))
    place = np.cumsum(body)[candidates.terms.start] - (np.cumsum(length) - length)[passage]
    sentence = reading.sentences[start]
    sentence_length = np.bincount(reading.sentences, ~reading.edges).astype(np.float32)
    polite = np.bincount(reading.sentences, reading.having(Trait.COURTESY | Trait.POLITE)) > 0
    return {
        "document": reading.is_document[passage],
        "passage length": length[passage].astype(np.float32),
        "place": place.astype(np.float32),
        "relative place": (place / (length[passage] + 1)).astype(np.float32),
        "in subject": candidates.share(reading.in_subject[start]),
        "sentence length": candidates.share(sentence_length[sentence]),
        "in a polite sentence": candidates.share(polite[sentence]),
    }


def _telling_capitals(candidates: Candidates) -> Mask:
    """Capitals say nothing in a title, or at the start of a sentence."""
    reading = candidates.reading
    opens = before(reading.tagged(".") | reading.edges)
    capital = reading.having(Trait.CAPITALISED | Trait.ACRONYM) & candidates.roles.content
    return capital & ~opens & ~reading.in_subject
