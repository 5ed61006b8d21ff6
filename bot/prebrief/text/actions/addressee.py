"""Finding the name that a request is put to."""

import re
from functools import cache

from prebrief.text.actions.scores import WEIGHTS
from prebrief.text.words import ENGLISH_STOP_WORDS, word_set

_NOT_NAMES = ENGLISH_STOP_WORDS | word_set("""
    additionally afternoon agenda ah alright alternatively apologies asap assistants awesome aww
    btw channel cheers colleagues cool dear edit eod evening finally folks friday friends fyi
    gentlemen great guys hah haha heh hello hey hi hm hmm huh ideally k ladies lastly lol madam
    managers mate meanwhile monday morning nah nb nope np nvm okey omg oops pls plz ps question re
    reminder room saturday secondly separately sir sorry staff sunday sure team thursday thx today
    todo tomorrow tuesday ugh unfortunately update urgent wednesday whoa woah wow wtf yay yep yo
    yup
""")
_ALSO_NAMES = word_set("bill chase frank grant jack mark max pat ray rich rob sue")

_WORD = r"[^\W\d_](?:[\w'’|-]*\w)?"
_CAPITALISED = rf"(?=[^\Wa-z]){_WORD}"
_PERSON = rf"(?:(?:Mrs?|Ms|Dr|Prof)\.? )?{_WORD}(?: {_CAPITALISED})?"
_NAME = rf"(?P<name>{_PERSON}(?:(?:, | and | & |/){_CAPITALISED}){{0,3}}?)"
_OPENING = (
    r"(?:(?i:action:|hi|hey|hello|dear|(?:good )?morning|thanks|also|and|so|ok|oh|btw),? ){0,2}"
)
_ASKING = r"(?i:(?:can|could|would|will|do|did|are|have) (?:you|u)|please|pls|plz|any chance)\b"
_CALLS = [
    re.compile(pattern)
    for pattern in (
        r"^(?:\w+,? ){0,2}@(?P<name>\w[\w.:-]*\w)",
        rf"^{_OPENING}{_NAME}(?:[,:]| ?[-–—]+) (?={_ASKING})",
        rf"^{_OPENING}{_NAME}(?:[,:] | [-–—]+ | (?={_ASKING}))",
        rf"[,;–—-] (?:(?:so|and|but) )?{_NAME},? (?={_ASKING})",
        rf"^(?:(?i:\[?action[]:]? )|(?=[^\Wa-z])){_NAME} to (?!the\b|[A-Z])",
        rf"(?:(?<![Tt]hanks|[Cc]heers|egards), |\b(?:please|pls) )(?P<name>{_CAPITALISED})[.?!]*$",
        r"(?<!\S)@(?P<name>\w[\w.:-]*\w)(?:[?.! ]*$|,? (?=can|could|please|pls))",
    )
]


def addressee(clause: str) -> str:
    """The name as written, or "" if the clause calls nobody."""
    words = " ".join(clause.split())
    for call in _CALLS:
        if (match := call.search(words)) and _is_name(match["name"], "@" in match[0]):
            return match["name"]
    return ""


def _is_name(name: str, is_mention: bool) -> bool:
    words = re.findall(r"\w+", name.lower().replace(" and ", " "))
    if name == "Will" or (is_mention and words[0] not in _NOT_NAMES):
        return True
    return not any(word in _NOT_NAMES for word in words) and words[0] not in _common_words()


@cache
def _common_words() -> frozenset[str]:
    return word_set((WEIGHTS / "common_words.txt").read_text("utf-8")) - _ALSO_NAMES
