"""The part of a text that matched, with the match marked."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from prebrief.replies import Span, marked_spans
from prebrief.search.words import is_unspaced, stem, words_in
from prebrief.text.folding import folded

SNIPPET_CHARACTERS = 110
LEAD_CHARACTERS = 35
PLACES_TRIED = 4
_UNBROKEN = re.compile(r"\S*")


class _Phrase:
    """Words in a row, found as the index finds them: by stem. Texts are given folded."""

    def __init__(self, typed: str) -> None:
        words = [word for _, word in words_in(folded(typed))] or [typed]
        self._stems = list(map(stem, words))
        self._open_ended = typed.endswith("*")
        # What all its forms start with. A stem's last letter may change, and "ss" may be "ß".
        sure = words[0][1 : len(self._stems[0]) - 1]
        self._start = words[0][0] + re.split("[sß]", sure)[0]

    def places(self, text: str) -> Iterator[tuple[int, int]]:
        at = -1
        while (at := text.find(self._start, at + 1)) >= 0:
            inside = (
                at and text[at - 1].isalnum() and not any(map(is_unspaced, text[at - 1 : at + 1]))
            )
            if not inside and (end := self._end(text, at)):
                yield at, end

    def _end(self, text: str, at: int) -> int | None:
        words = words_in(text, at)
        for number, wanted in enumerate(self._stems, 1):
            at, word = next(words, (at, ""))
            open_ended = self._open_ended and number == len(self._stems)
            if not (stem(word).startswith(wanted) if open_ended else stem(word) == wanted):
                return None
        return at + len(word)


class Marker:
    def __init__(self, typed: Iterable[str]) -> None:
        self._phrases = [_Phrase(each) for each in dict.fromkeys(typed) if each]

    def snippet(self, text: str) -> tuple[Span, ...] | None:
        """The stretch with the most different words of the query, or None if it has none."""
        text = unicodedata.normalize("NFC", text)
        plain = folded(text)
        firsts = [list(islice(each.places(plain), PLACES_TRIED)) for each in self._phrases]
        present = [each for each, places in zip(self._phrases, firsts, strict=True) if places]
        best, most = None, 0
        for place in sorted(chain(*firsts)):
            shown = _excerpt(text, *place)
            marks = [found for each in present if (found := list(each.places(folded(shown))))]
            if best is None or len(marks) > most:
                best, most = marked_spans(shown, sorted(chain(*marks))), len(marks)
            if most == len(present):
                break
        return best


def opening(text: str) -> tuple[Span, ...]:
    return marked_spans(_excerpt(text, 0, 0), ())


def _excerpt(text: str, first: int, last: int) -> str:
    """One line of `text` around `text[first:last]`, cut at spaces where there are any near."""
    start = max(first - LEAD_CHARACTERS, 0) if len(text) > SNIPPET_CHARACTERS else 0
    end = max(start + SNIPPET_CHARACTERS, min(last, start + 2 * SNIPPET_CHARACTERS))
    if start and (cut := _unbroken(text[start - 1 : first])) <= first - start:
        start += cut
    if end < len(text) and (cut := _unbroken(text[last : end + 1][::-1])) < LEAD_CHARACTERS:
        end = max(end - cut + 1, last) if cut else end
    return "…" * bool(start) + " ".join(text[start:end].split()) + "…" * (end < len(text.rstrip()))


def _unbroken(text: str) -> int:
    """How many characters come before the first space."""
    return len(_UNBROKEN.findall(text)[0])
