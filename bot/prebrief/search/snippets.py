"""The part of a text that matched, with the match marked."""

import re
from collections.abc import Sequence

import Stemmer

from prebrief.replies import Span, marked_spans
from prebrief.text.folding import folded

SNIPPET_CHARACTERS = 110
LEAD_CHARACTERS = 35
MOST_MARKS = 50
_WORD = re.compile(r"[^\W_]+(?:\+\+|#)?")
_UNSPACED_FROM = "\u0e00"


class Marker:
    """Finds a query's words in a text as the index does: by stem, and ignoring accents."""

    def __init__(self, typed: Sequence[str]) -> None:
        self._stem = Stemmer.Stemmer("porter", 0).stemWord
        self._stems: set[str] = set()
        self._prefixes: tuple[str, ...] = ()
        patterns = []
        for each in typed:
            words = _WORD.findall(folded(each))
            starts = [self._pattern(word) for word in words]
            patterns.append(r"[\W_]{0,3}".join(starts))
            if len(words) > 1 or each.endswith("*") or max(words, default="") >= _UNSPACED_FROM:
                self._prefixes += tuple(word[:2] for word in words[:1])
            self._stems.update(map(self._stem, words))
        self._words = re.compile("|".join(filter(None, patterns)) or r"(?!)")

    def _pattern(self, word: str) -> str:
        if max(word) >= _UNSPACED_FROM or not word.isalnum():
            return re.escape(word)
        # A stem may end in a letter that its words lack, as "happi" does.
        stem = self._stem(word)
        start = stem if word.startswith(stem) else stem[:-1]
        return re.escape(start if word.startswith(start) else start[:-1] or word) + r"[^\W_]{0,20}"

    def marks(self, text: str) -> list[tuple[int, int]]:
        plain, found = folded(text), []
        for match in self._words.finditer(plain):
            start, word = match.start(), match[0]
            mid_word = start and plain[start - 1].isalnum() and word < _UNSPACED_FROM
            if not mid_word and (
                word.startswith(self._prefixes) or self._stem(word) in self._stems
            ):
                found.append(match.span())
                if len(found) == MOST_MARKS:
                    break
        return found

    def marked(self, text: str) -> tuple[Span, ...]:
        return marked_spans(text, self.marks(text))

    def snippet(self, text: str) -> tuple[Span, ...] | None:
        """The stretch with the most different words of the query, or None if it has none."""
        marks = self.marks(text)
        if not marks:
            return None
        reach = SNIPPET_CHARACTERS - LEAD_CHARACTERS
        words = [(start, text[start:end].lower()) for start, end in marks]
        anchor = max(
            (start for start, _ in marks),
            key=lambda at: len({word for start, word in words if 0 <= start - at < reach}),
        )
        return self.marked(excerpt(text, max(anchor - LEAD_CHARACTERS, 0)))


def excerpt(text: str, start: int = 0) -> str:
    """One line of `text` from about there, cut at words."""
    end = start + SNIPPET_CHARACTERS
    words = text[start:end].split()
    if start and not text[start - 1].isspace() and len(words) > 2:
        del words[0]
    if end < len(text) and not text[end].isspace() and len(words) > 2:
        del words[-1]
    return "…" * bool(start) + " ".join(words) + "…" * (end < len(text))
