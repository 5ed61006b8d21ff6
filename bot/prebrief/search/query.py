"""The query language. Nothing is a syntax error: what is not understood is looked for as words."""

import re
import unicodedata
from typing import NamedTuple

from prebrief.errors import UsageError
from prebrief.store.rows import storable

MOST_CHARACTERS = 300
DATED = ("after", "before", "on")
FILTERS = (*DATED, "from", "to", "with", "in", "subject", "has", "is", "activity")
_QUOTES = str.maketrans("“”„«»「」’", '"""""""\'')
_TOKEN = re.compile(
    r"\(*(?P<minus>-|NOT )?(?:(?P<field>[A-Za-z]+):(?P<gap> )?)?"
    r'(?:"(?P<quoted>[^"]*)"?|(?P<bare>[^\s"]+))'
)
_RELATIVE = (
    r"(?:last|this|next) (?:week|month|year|(?:mon|tues|wednes|thurs|fri|satur|sun)day)"
    r"|\d{1,3} (?:day|week|month|year)s? ago|yesterday|today"
)
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_SPELT_OUT = rf"(?:{_DAY} {_MONTH}|{_MONTH}(?: {_DAY})?)(?:,? (?:19|20)\d\d)?"
_QUESTION = re.compile(
    r"what (?:did|has|have) (\w+(?: \w+)?) (?:say|said|write|written|send|sent|ask|asked|tell me)"
    r"(?: (?:about |on )?([^?]*))?\??",
    re.IGNORECASE,
)


class Clause(NamedTuple):
    field: str
    """One of `FILTERS`, or empty for words to look for."""
    values: tuple[str, ...]
    """Any one of these will do."""
    negated: bool = False
    quoted: bool = False


def unquestioned(typed: str) -> str:
    """ "What did Bob say about the lease?" as "from:Bob the lease". Anything else as it is."""
    asked = _QUESTION.fullmatch(" ".join(typed.split()))
    return f'from:"{"me" if asked[1] in "iI" else asked[1]}" {asked[2] or ""}' if asked else typed


def parse(typed: str, *, literally: bool = False) -> list[Clause]:
    """With `literally`, what may be just prose, as "last week" and "to: all" may, is no filter."""
    text = " ".join(storable(typed).translate(_QUOTES).split())
    if len(text) > MOST_CHARACTERS:
        raise UsageError(
            f"That is over {MOST_CHARACTERS} characters to search for.", "Try a few of its words."
        )
    text = unicodedata.normalize("NFC", text)
    clauses: list[Clause] = []
    position, either = 0, False
    while token := _TOKEN.search(text, position):
        clause, position = _clause(token, literally)
        if token[0] == "OR" and clauses and not either:
            either = True
        elif token[0] != "AND" and any(map(str.isalnum, clause.values[0])):
            last = clauses[-1] if either else None
            if last and (last.field, last.negated) == (clause.field, clause.negated):
                clause = clauses.pop()._replace(values=last.values + clause.values)
            clauses.append(clause)
            either = False
    return list(dict.fromkeys(clauses))


def _clause(token: re.Match[str], literally: bool) -> tuple[Clause, int]:
    """The clause that starts at this token, and where it ends."""
    field, quoted, negated = (token["field"] or "").lower(), token["quoted"], bool(token["minus"])
    if token["gap"] and (literally or field not in FILTERS):
        return Clause("", (token["field"],), negated), token.end("gap")
    if quoted is None and (field in DATED or not (field or negated or literally)):
        forms = f"{_RELATIVE}|{_SPELT_OUT}" if field else _RELATIVE
        date = re.compile(rf"({forms})[.,;?!)]*(?!\S)", re.IGNORECASE)
        if found := date.match(token.string, token.start("bare")):
            return Clause(field or "on", (found[1],), negated), found.end()
    value = token["bare"].rstrip(",;?!)") if quoted is None else quoted
    if field and field not in FILTERS:
        field, value = "", f"{token['field']}:{value}"
    return Clause(field, (value,), negated, quoted is not None), token.end()
