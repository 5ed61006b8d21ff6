"""The words that say what something is about, in the form in which they are compared."""

import re
import unicodedata
from functools import lru_cache

import Stemmer

from prebrief.model import Kind, StoredItem
from prebrief.text.words import content_words, word_set

READ_CHARACTERS = 1500
"""What matters in a message comes near its top."""
SIGNATURE_CHARACTERS = 300

_ACCENT = re.compile("[\u0300-\u036f]")
_LETTERS = re.compile(r"[^\W\d_]+")
_NAME_LINE = re.compile(r"\n((?:[\w.'’-]+ ){0,3}[\w'’-]+)(?= ?(?:$|[\n,|/(·–]| -))")
_POSTSCRIPT = re.compile(r"(?i)\np\.?s\b")
_TITLES = word_set("dr miss mr mrs ms prof rev")
TIMES = word_set("""
    monday tuesday wednesday thursday friday saturday sunday mon tue tues wed thu thur thurs fri
    january february march april june july august september october november december jan feb
    sept oct nov dec today tomorrow tonight yesterday morning afternoon evening noon day week
    weekend month year time minute min hour pm next last soon later early earlier end asap eod
    daily weekly monthly biweekly fortnightly quarterly annual
""")


def label_of(item: StoredItem) -> str:
    """Its subject and the names of its attachments. In a room, the room's name does as well."""
    has_a_name = item.kind is Kind.CHAT and not item.to and not item.room.startswith("!")
    room = re.split("[@:]", item.room)[0] if has_a_name else ""
    return " ".join([item.subject, room, *item.attachments])


def signature_of(item: StoredItem) -> str:
    """A signature that passed for own text, as it has nothing to mark it but its writer's name."""
    if item.kind is not Kind.MAIL or not item.sender:
        return ""
    text, names = item.own_text, set(_LETTERS.findall(item.sender.name.lower()))
    for line in _NAME_LINE.finditer(text, max(len(text) - SIGNATURE_CHARACTERS, 0)):
        words = _LETTERS.findall(line[1].lower())
        if words and words[-1] in names and _may_begin(words[0], names):
            return "" if _POSTSCRIPT.search(text, line.end()) else text[line.start() :]
    return ""


def _may_begin(word: str, names: set[str]) -> bool:
    """Whether a name may start so: with a title, or with a short form such as Dev or Prue."""
    return word in _TITLES or any(name[:2] == word[:2] or name[0] == word for name in names)


def opening_of(item: StoredItem) -> str:
    """The first paragraphs of an item's own text, ending with a whole sentence if they can."""
    text = item.own_text.removesuffix(signature_of(item))
    if len(text) <= READ_CHARACTERS:
        return text
    return text[: text.rfind(". ", READ_CHARACTERS // 2, READ_CHARACTERS) + 1 or READ_CHARACTERS]


def stems_of(item: StoredItem) -> frozenset[str]:
    """What it says itself, without its quotations and signature."""
    return frozenset(stems(f"{label_of(item)} {opening_of(item)}"))


def unaccented(text: str) -> str:
    if text.isascii():
        return text
    return _ACCENT.sub("", unicodedata.normalize("NFD", text))


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    """As the search index has it: Porter's stem, without accents."""
    # A stemmer has state, so one is not shared between threads.
    return str(Stemmer.Stemmer("porter", 0).stemWord(unaccented(word)))


def stems(text: str) -> list[str]:
    return [stem(word) for word in content_words(text)]


def stem_set(*word_lists: frozenset[str]) -> frozenset[str]:
    return frozenset(stem(word) for words in word_lists for word in words)
