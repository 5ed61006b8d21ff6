"""What a token's spelling says about it, wherever it stands."""

import re
from enum import IntEnum

from prebrief.text import words
from prebrief.text.terms import lexicon

MAX_WORD_CHARACTERS = 32


class Trait(IntEnum):
    """Bits, not flags, since these are combined for every new word and flags are slow."""

    WORD = 1 << 0  # may be part of a term
    SMALL_NUMBER = 1 << 1
    POSSESSIVE = 1 << 2
    OF = 1 << 3
    COURTESY = 1 << 4
    CAPITALISED = 1 << 5
    ACRONYM = 1 << 6
    GIVEN_NAME = 1 << 7
    VAGUE_NOUN = 1 << 8
    VAGUE_MODIFIER = 1 << 9
    COMPOUND = 1 << 10
    HAS_DIGIT = 1 << 11
    ENGLISH = 1 << 12  # a stop word of English
    GERMAN = 1 << 13
    FOREIGN = 1 << 14  # a stop word of any other language
    AMBIGUOUS = 1 << 15
    OTHER_SCRIPT = 1 << 16
    UNSPACED = 1 << 17  # Chinese or Japanese
    TIME_UNIT = 1 << 18
    ARTICLE = 1 << 19
    POLITE = 1 << 20


def _listed_traits() -> dict[str, int]:
    vague_nouns = lexicon.VAGUE_NOUNS
    plurals = {re.sub("(?<![aeiou])y$", "ie", re.sub("(s|ch)$", r"\1e", n)) for n in vague_nouns}
    lists = {
        Trait.POSSESSIVE: {"'s", "’s"},
        Trait.ARTICLE: {"a", "an", "the", "my", "our", "your", "their"},
        Trait.OF: {"of", "de", "del", "di", "du"},
        Trait.COURTESY: lexicon.COURTESIES | {"thanks", "best"},
        Trait.TIME_UNIT: lexicon.TIME_UNITS,
        Trait.POLITE: lexicon.POLITE_WORDS,
        Trait.GIVEN_NAME: lexicon.GIVEN_NAMES,
        Trait.VAGUE_NOUN: vague_nouns | {f"{plural}s" for plural in plurals} | lexicon.TIME_UNITS,
        Trait.VAGUE_MODIFIER: lexicon.VAGUE_MODIFIERS,
        Trait.ENGLISH: words.ENGLISH_STOP_WORDS,
        Trait.GERMAN: words.GERMAN_STOP_WORDS,
        Trait.FOREIGN: words.GERMAN_STOP_WORDS | words.OTHER_STOP_WORDS,
        Trait.AMBIGUOUS: words.AMBIGUOUS_STOP_WORDS,
    }
    traits: dict[str, int] = {}
    for trait, listed in lists.items():
        for word in listed:
            traits[word] = traits.get(word, 0) | trait
    return traits


_LISTED = _listed_traits()
_EXCLUDED = words.ENGLISH_STOP_WORDS | lexicon.NEVER_IN_TERMS | lexicon.HAN_STOP_WORDS
_UNSPACED = re.compile(f"[{words.HAN}{words.KATAKANA}]")
_HIRAGANA = re.compile(f"[{words.HIRAGANA}]")
_INVERTED_VERB = re.compile(r"-(?:je|tu|il|elle|nous|vous|ils|elles|moi)$")  # peux-tu
_DIGIT = re.compile(r"\d")
_READABLE = re.compile(
    rf"""
      (?:[^\W\d_]|[{words.MARKS}])+(?:[-&/'’](?:[^\W\d_]|[{words.MARKS}])+)*(?:\+\+|\#|\.js)?
    | (?:[a-z]\.)+[a-z]                                 # u.s
    | (?![vx]\d)[a-z]{{1,8}}(?:-\d\d?|\d{{1,3}})[a-z]? # q3, b2b, but not v3 or x204
    | \d{{1,3}}(?:-[a-z]{{3,}})+ | [2-5](?:d|g|fa)      # 2-year, 3d
    """,
    re.VERBOSE,
)


def traits_of(token: str) -> int:
    lower = token.lower()
    traits = _LISTED.get(lower, 0)
    if lower != token:
        traits |= Trait.ACRONYM if token[1:2].isupper() else Trait.CAPITALISED
    if not 1 < len(token) <= MAX_WORD_CHARACTERS or lower in _EXCLUDED:
        return traits | (Trait.SMALL_NUMBER if len(token) == 1 and token.isdigit() else 0)
    if token.isascii() and token.isalpha():
        return traits | Trait.WORD
    return traits | _unusual_traits(lower)


def _unusual_traits(lower: str) -> int:
    if lower.isdigit():
        return Trait.SMALL_NUMBER if len(lower) == 2 else 0
    if _HIRAGANA.match(lower) or lower in ("n't", "n’t") or not _READABLE.fullmatch(lower):
        return 0
    if _INVERTED_VERB.search(lower):
        return Trait.FOREIGN
    return (
        Trait.WORD
        | (Trait.COMPOUND if "-" in lower else 0)
        | (Trait.ACRONYM if "&" in lower or lower.endswith(("+", "#")) else 0)
        | (Trait.HAS_DIGIT if _DIGIT.search(lower) else 0)
        | (Trait.OTHER_SCRIPT if lower[0] > "\u036f" else 0)
        | (Trait.UNSPACED if _UNSPACED.match(lower) else 0)
    )
