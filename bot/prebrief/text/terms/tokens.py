"""Cutting text into tokens, in two steps: at spaces into chunks, and each new chunk further."""

import re

from prebrief.model import Kind, Passage
from prebrief.text.pos.tagger import EDGE
from prebrief.text.terms.lexicon import HAN_STOP_WORDS, HAN_WHOLE_WORDS
from prebrief.text.words import HAN, HIRAGANA, KATAKANA, LETTER

MAX_SUBJECT_CHARACTERS = 300
MAX_MESSAGE_CHARACTERS = 8_000
MAX_DOCUMENT_CHARACTERS = 20_000

BREAK = "\0"
"""The chunk that stands for the end of a line, a paragraph or a table's cell."""
ADDRESS = "@"
"""The token that stands for a link or an address."""

# A long line was wrapped, so a phrase may go on past its end.
_SHORT_LINE_END = re.compile(r"\n(?<![^\n]{50}\n)")
_COLUMN_GAP = re.compile("    *")
_EXTENSION = re.compile(r"\.[A-Za-z][A-Za-z0-9]{1,4}$")
_CAMEL_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z]{2})")
_ADDRESS = re.compile(r"(?:[a-z]{3,6}://|www\.)[!-~]*|[!-~]{0,64}@[!-~]+")
_HAN_RUN = re.compile(f"[{HAN}]+")
_HAN_WORD = re.compile(
    "({})".format("|".join(sorted(HAN_STOP_WORDS | HAN_WHOLE_WORDS, key=lambda w: (-len(w), w))))
)
_TOKEN = re.compile(
    rf"""
      [A-Z]{{1,4}}/[A-Z]{{1,4}}\b                       # TCP/IP
    | [A-Za-z]+(?=n['’]t\b) | n['’]t\b                  # do, n't
    | (?<=\w)['’](?:s|d|m|ll|re|ve|S)\b                 # 's
    | {LETTER}+(?:(?:[-&._=]|(?<=O)['’]|(?<=\d)[:,/](?=\d)){LETTER}+)*(?:\+\+|(?<=\b[CF])\#)?
    | [{HAN}]+ | [{KATAKANA}]+ | [{HIRAGANA}]+
    | (\S)\1*
    """,
    re.VERBOSE,
)


def subject_chunks(passage: Passage) -> list[str]:
    subject = passage.subject[:MAX_SUBJECT_CHARACTERS]
    if passage.kind is Kind.DOCUMENT and (_EXTENSION.search(subject) or " " not in subject):
        subject = _spell_out_path(subject)
    return subject.split()


def body_chunks(passage: Passage) -> list[str]:
    limit = MAX_DOCUMENT_CHARACTERS if passage.kind is Kind.DOCUMENT else MAX_MESSAGE_CHARACTERS
    text = _SHORT_LINE_END.sub(f" {BREAK} ", passage.text[:limit].replace("\t", "   "))
    chunks = _COLUMN_GAP.sub(f" {BREAK} ", text).split()
    if len(passage.text) > limit and len(chunks) > 1:
        chunks.pop()  # it may have been cut in half
    return chunks


def split_chunk(chunk: str) -> list[str]:
    if chunk.isascii() and chunk.isalnum():
        return [chunk]
    if chunk == BREAK:
        return [EDGE]
    if "@" in chunk or "//" in chunk or "www." in chunk:
        chunk = _ADDRESS.sub(ADDRESS, chunk)
    tokens = [match[0] for match in _TOKEN.finditer(chunk)]
    if chunk.isascii():
        return tokens
    return [word for t in tokens for word in (_split_han(t) if _HAN_RUN.match(t) else [t])]


def _spell_out_path(path: str) -> str:
    """ "Clients/harbor-proposal_v3.pdf" reads as "Clients", and then "harbor proposal v3"."""
    words = re.sub(r"[-_.+]", " ", _CAMEL_HUMP.sub(" ", _EXTENSION.sub("", path)))
    return re.sub(r"[/\\]", f" {BREAK} ", words)


def _split_han(run: str) -> list[str]:
    """Most words have two characters. A run that cannot be all such words is left whole."""
    words = []
    for part in _HAN_WORD.split(run):
        if len(part) % 2 and len(part) < 8:
            words.append(part)
        else:
            words += [part[start : start + 2] for start in range(0, len(part), 2)]
    return words
