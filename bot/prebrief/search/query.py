"""The query language. Nothing is a syntax error: what is not understood is looked for as words."""

import re
import unicodedata
from typing import NamedTuple

FILTERS = frozenset(
    {"from", "to", "with", "in", "subject", "after", "before", "on", "has", "is", "activity"}
)
_DATED = ("after", "before", "on")
_QUOTES = str.maketrans("“”„«»’", '"""""\'')
_TOKEN = re.compile(
    r'(?P<minus>-)?(?:(?P<field>[A-Za-z]+):\s?)?(?:"(?P<quoted>[^"]*)"?|(?P<bare>[^\s"]+))'
)
_PERIOD = re.compile(
    r"(?:last|this|next) (?:week|month|year|(?:mon|tues|wednes|thurs|fri|satur|sun)day)\b"
    r"|\d{1,4} (?:day|week|month)s? ago\b|yesterday\b|today\b",
    re.IGNORECASE,
)


class Clause(NamedTuple):
    field: str
    """One of `FILTERS`, or empty for words to look for."""
    values: tuple[str, ...]
    """Any one of these will do."""
    negated: bool = False
    quoted: bool = False


def parse(typed: str, *, dates: bool = True) -> list[Clause]:
    """With `dates`, words such as "last week" are a filter even without `on:`."""
    text = " ".join(unicodedata.normalize("NFC", typed).translate(_QUOTES).split())
    clauses: list[Clause] = []
    position, either = 0, False
    while token := _TOKEN.search(text, position):
        clause, position = _clause(token, dates)
        if token[0] == "OR" and clauses and not either:
            either = True
        elif token[0] != "AND" and any(map(str.isalnum, clause.values[0])):
            last = clauses[-1] if either else None
            if last and (last.field, last.negated) == (clause.field, clause.negated):
                clause = clauses.pop()._replace(values=last.values + clause.values)
            clauses.append(clause)
            either = False
    return clauses


def _clause(token: re.Match[str], dates: bool) -> tuple[Clause, int]:
    """The clause that starts at this token, and where it ends."""
    field, quoted, negated = (token["field"] or "").lower(), token["quoted"], bool(token["minus"])
    value = token["bare"] if quoted is None else quoted
    may_be_date = quoted is None and (field in _DATED or (dates and not field and not negated))
    if may_be_date and (period := _PERIOD.match(token.string, token.start("bare"))):
        return Clause(field or "on", (period[0],), negated), period.end()
    if field and field not in FILTERS:
        if token.string[token.end("field") + 1] == " ":
            return Clause("", (token["field"],), negated), token.end("field") + 1
        field, value = "", f"{token['field']}:{value}"
    return Clause(field, (value,), negated, quoted is not None), token.end()
