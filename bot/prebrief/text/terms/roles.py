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
    other_script = reading.having(Trait.OTHER_SCRIPT)
    return reading.tagged(_NOUNS) | in_title | acronym | other_script | _misread_nouns(reading)


def _misread_nouns(reading: Reading) -> Mask:
    """The tagger cannot see its own neighbouring tags, so "the deploy" may come out as a verb."""
    # "This" and "all" are determiners too, but a verb can follow them.
    may_stand_alone = reading.having(Trait.ENGLISH) & ~reading.having(Trait.ARTICLE)
    introduced = before(reading.tagged("DT JJ POS PRP$") & ~may_stand_alone)
    ends_compound = before(reading.tagged("NN")) & after(reading.tagged("."))
    return reading.tagged("VB VBP") & introduced | reading.tagged("VB VBP VBZ") & ends_compound


def _english_modifiers(reading: Reading) -> Mask:
    participle = reading.tagged("VBN VBG") & ~before(reading.tagged("PRP RB VBP VBZ"))
    return reading.tagged("JJ AFX") | participle | reading.having(Trait.COMPOUND)


def _salutations(reading: Reading) -> Mask:
    """Names that only address or sign a message: "Ana, ...", "ana: ...", "Thanks, Ana", "AB"."""
    comma, pause = reading.tagged(","), reading.tagged(", :")
    courtesy = reading.having(Trait.COURTESY)
    name = reading.having(Trait.CAPITALISED | Trait.GIVEN_NAME)
    greeted = name & before(courtesy | before(courtesy) & comma)
    greeted &= after(pause | reading.tagged(". NFP") | reading.edges)
    words = np.flatnonzero(reading.having(Trait.WORD) & ~reading.in_subject)
    first, last = np.zeros((2, len(name)), dtype=np.bool_)
    first[words] = np.diff(reading.passage[words], prepend=-1) != 0
    last[words] = np.diff(reading.passage[words], append=-1) != 0
    addressed = first & before(reading.edges) & after(pause)
    signed = last & ~first & (name | (reading.characters <= 3)) & after(reading.edges)
    signed &= before(reading.tagged(". NFP -RRB-") | reading.edges)
    in_message = ~reading.in_subject & ~reading.is_document[reading.passage]
    return (greeted | addressed | signed) & in_message


def _languages(reading: Reading) -> tuple[Mask, Mask]:
    """The tokens of passages that are not in English, and of those that are in German."""
    english, foreign, german = (
        np.bincount(reading.passage[reading.having(traits)], minlength=len(reading.is_document))
        for traits in (Trait.ENGLISH, Trait.FOREIGN | Trait.OTHER_SCRIPT, Trait.GERMAN)
    )
    is_foreign = foreign > english
    return is_foreign[reading.passage], (is_foreign & (3 * german > 2 * foreign))[reading.passage]
