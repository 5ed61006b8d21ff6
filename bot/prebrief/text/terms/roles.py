"""What each token can be in a noun phrase."""

from dataclasses import dataclass

import numpy as np

from prebrief.text.terms.hashing import Indices, Mask
from prebrief.text.terms.reading import Reading
from prebrief.text.terms.traits import Trait

_NOUNS = "NN NNS NNP NNPS FW"
_VERBS = "VB VBD VBP VBZ"


@dataclass(frozen=True, slots=True)
class Roles:
    content: Mask
    """Words that carry meaning, whatever their part of speech."""
    first: Mask
    inner: Mask
    head: Mask

    @property
    def pairs(self) -> Indices:
        """The first of each two adjacent tokens of a phrase."""
        return np.flatnonzero(self.first & after(self.inner))


def before(values: Mask) -> Mask:
    """For each token, the value of the one before it."""
    return np.concatenate((values[-1:], values[:-1]))


def after(values: Mask) -> Mask:
    return np.concatenate((values[1:], values[:1]))


def find_roles(reading: Reading) -> Roles:
    foreign, german = _languages(reading)
    foreign_stop = reading.having(Trait.FOREIGN | Trait.AMBIGUOUS) & foreign
    content = reading.having(Trait.WORD) & ~foreign_stop & ~_salutations(reading)
    capitalised = reading.having(Trait.CAPITALISED | Trait.ACRONYM)
    # The tagger knows only English. German gives its nouns capitals; elsewhere, take any word.
    noun = content & np.where(foreign, capitalised | ~german, _english_nouns(reading))
    noun &= ~reading.having(Trait.TIME_UNIT) | before(noun) & (capitalised | reading.in_subject)
    modifier = content & np.where(foreign, after(noun), _english_modifiers(reading))
    first = noun | modifier
    number = reading.having(Trait.SMALL_NUMBER) & before(noun & capitalised) & after(noun)
    possessive = reading.having(Trait.POSSESSIVE) & reading.tagged("POS") & before(noun)
    ends_phrase = after(reading.tagged(f". , CC MD {_VERBS}"))
    gerund = modifier & reading.tagged("VBG") & before(first) & ends_phrase
    # Between Chinese or Japanese words, a space is punctuation.
    unspaced = reading.having(Trait.UNSPACED)
    parted = (unspaced | before(unspaced)) & ((reading.codes & 1) == 0)
    return Roles(content, first, (first | number | possessive) & ~parted, noun | gerund)


def _english_nouns(reading: Reading) -> Mask:
    # A title is no sentence, so the tagger often takes its nouns for something else.
    in_title = reading.tagged("VBG") | reading.tagged("VB VBP VBZ JJ") & after(reading.edges)
    in_title &= reading.in_subject & ~reading.having(Trait.VAGUE_MODIFIER)
    upper = reading.having(Trait.ACRONYM)
    acronym = upper & (reading.characters <= 4) & ~before(upper) & ~after(upper)
    # The tagger cannot see its own neighbouring tags, so "the deploy" may come out as a verb.
    misread = reading.tagged("VB VBP") & before(reading.tagged("DT JJ POS PRP$"))
    misread &= ~before(reading.having(Trait.ENGLISH) & ~reading.having(Trait.ARTICLE))
    misread |= (
        reading.tagged("VB VBP VBZ") & before(reading.tagged("NN")) & after(reading.tagged("."))
    )
    return (
        reading.tagged(_NOUNS) | in_title | acronym | misread | reading.having(Trait.OTHER_SCRIPT)
    )


def _english_modifiers(reading: Reading) -> Mask:
    participle = reading.tagged("VBN VBG") & ~before(reading.tagged("PRP RB VBP VBZ"))
    return reading.tagged("JJ AFX") | participle | reading.having(Trait.COMPOUND)


def _salutations(reading: Reading) -> Mask:
    """The name in "Dear Ana," or "Thanks, Ana", and a name or initials that end the text."""
    comma, stop = reading.tagged(","), reading.tagged(". NFP :")
    courtesy = reading.having(Trait.COURTESY)
    name = reading.having(Trait.CAPITALISED | Trait.GIVEN_NAME)
    greeted = name & before(courtesy | before(courtesy) & comma)
    greeted &= after(comma | stop | reading.edges)
    words = np.flatnonzero(reading.having(Trait.WORD) & ~reading.in_subject)
    passage = reading.passage[words]
    last = np.zeros_like(name)
    last[words] = (np.diff(passage, append=-1) != 0) & (np.diff(passage, prepend=-1) == 0)
    apart = before(reading.tagged(". NFP -RRB-") | reading.edges) & after(reading.edges)
    signed = last & apart & (name | (reading.characters <= 3))
    signed &= ~reading.is_document[reading.passage]
    return greeted & ~reading.in_subject | signed


def _languages(reading: Reading) -> tuple[Mask, Mask]:
    """The tokens of passages that are not in English, and of those that are in German."""
    english, foreign, german = (
        np.bincount(reading.passage[reading.having(traits)], minlength=len(reading.is_document))
        for traits in (Trait.ENGLISH, Trait.FOREIGN | Trait.OTHER_SCRIPT, Trait.GERMAN)
    )
    is_foreign = foreign > english
    return is_foreign[reading.passage], (is_foreign & (3 * german > 2 * foreign))[reading.passage]
