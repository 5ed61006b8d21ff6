"""The writer's name, post and contact details under a mail."""

import re

from prebrief.text.own_text.marks import ADDRESS, is_rule, text_end, text_start

_MOST_LINES = 16
_MOST_SLOGANS = 2
_LONGEST_LINE = 160

_POSTSCRIPT = re.compile(r"\s*+(?:P\.? ?){1,2}S\b(?:[.:,]| -| [a-zI])|\s*+(?:p\.?){1,2}s[.: ]")
_SIGN_OFF = re.compile(
    r"\W*+(?:(?:with |many |very |all the |my )?(?:best|kind(?:est)?|warm(?:est)?)?"
    r"(?: ?(?:regards|wishes|thanks))?|thanks?(?: you| again| (?:and|&) regards| in advance)?"
    r"|cheers|sincerely(?: yours)?|yours(?: \w+)?|thx|rgds|br|warmly|respectfully|take care"
    r"|(?:\w+ ){1,2}gr(?:ü|ue)(?:ß|ss)en?|gru(?:ß|ss)|(?:bien )?cordialement|(?:un )?saludos?"
    r"|atentamente|atenciosamente|(?:\w+ )?saluti|(?:\w+ ){0,2}(?:groet(?:en)?|hälsningar|hilsen)"
    r"|pozdrawiam|с уважением)(?<=\w)[,.!\s]*+",
    re.IGNORECASE,
)
_CONTACT = re.compile(
    r"(?<![\w/=-])(?!(?:19|20)\d\d-)(?:\d[ ()/.-]{0,2}){5,}\d\d\d|\+\d\d? \(?\d|(?<!/)www\."
)
_POST = re.compile(
    r"\b(?:manager|director|engineer(?:ing)?|president|officer|counsel|partner|head of|lead|analyst"
    r"|assistant|associate|consultant|coordinator|specialist|developer|designer|architect|founder"
    r"|executive|administrator|professor|attorney|scientist|researcher|recruiter|advis[oe]r"
    r"|representative|secretary|supervisor|accountant|controller|c[eftoim]o|s?vp|procurement"
    r"|department|inc|corp|ltd|llc|llp|gmbh)\b",
    re.IGNORECASE,
)
_WORD = re.compile(r"(?<![\w@./:'’-])[^\W\d_]++(?![\w@/]|\.\w)")
_SMALL_WORD = re.compile(
    "of|and|for|at|the|in|on|d[aeiu]|l[ae]|del|v[ao]n|de[rn]|und|für|et|bin|al|he|him|his|she|her"
    "|they|them|tel|ph(?:one)?|fax|mobile|cell|office|direct|main|home|work|ext|e?mail|web|voice"
    "|pager|[a-z]"
)
_NAME = re.compile(r"[\s*_~-]*+((?:[^\W\d_][\w'’.-]*+ ?){1,5})\**+\s*+(?:$|[,|(/–—-])")
_HEADING = re.compile(
    r"\b(?:link|dial|call|room|meeting|agenda|attendees|steps|items|notes?|details|contacts?|phone"
    r"|number|code|plan|project|order|invoice|account|ticket|deadline|due|address|new)\b",
    re.IGNORECASE,
)
_ANNOUNCES = re.compile(
    r"[:：]\s*+$|\b(?:below|following|follows|here(?: is| are|['’]s)|details|address|number"
    r"|contact info\w*|(?:send|ship|mail|forward)\w* (?:\w+ ){1,3}to\W*+$)\b",
    re.IGNORECASE,
)
_PERSONAL = re.compile(
    r"\b(?:I|[Hh]e|[Ss]he|him|her|[Pp]lease|(?:[Cc]an|[CcWw]ould) you|[Aa]lso)\b"
)


def postscript(lines: list[str]) -> range:
    """The lines from a closing "P.S." on, which count as written even under a signature."""
    end = len(lines)
    for index in range(max(0, end - _MOST_LINES), end):
        if _POSTSCRIPT.match(lines[index]):
            return range(index, end)
    return range(end, end)


def signature_start(lines: list[str]) -> int:
    """Where the signature at the end of `lines` begins."""
    end = text_end(lines, len(lines))
    top = max(0, end - _MOST_LINES)
    if "-- " in lines[top:end]:
        delimiter = lines.index("-- ", top)
        below = text_start(lines, delimiter + 1)
        if below >= end or not _PERSONAL.search(lines[below]):
            return delimiter
    start = end
    slogans = 0
    for index in range(end - 1, top - 1, -1):
        line = lines[index].strip()
        if not line or is_rule(line) or line == "--":
            continue
        if len(line) > _LONGEST_LINE or _SIGN_OFF.fullmatch(line):
            break
        if not _is_card_line(line):
            slogans += 1
            if slogans > _MOST_SLOGANS or _PERSONAL.search(line):
                break
        elif (found := _card_start(lines, index, end)) is not None:
            # A first name that stands apart, above the full one, belongs to the sign-off.
            if start < end and " " not in line and not lines[index + 1].strip():
                break
            start = found
    return start


def _card_start(lines: list[str], index: int, end: int) -> int | None:
    """Where the signature begins, if this line is the name at its top."""
    name = _NAME.match(lines[index])
    above = text_end(lines, index) - 1
    if not name or above < 0 or _HEADING.search(name[1]):
        return None
    before = lines[above].strip()
    delimited = before == "--"
    signed_off = len(before) < _LONGEST_LINE and _SIGN_OFF.fullmatch(before)
    set_apart = above < index - 1 or is_rule(before)
    if not (delimited or signed_off or (set_apart and " " in name[1].strip())):
        return None
    card = [line.strip() for line in lines[index:end]]
    card[0] = lines[index][name.end(1) :]
    if not _slogans_are_attached(card):
        return None
    if delimited and all(map(_is_card_line, card)):
        return above
    if not any(_is_detail(line) for line in card if _is_card_line(line)):
        return None
    if not (delimited or signed_off) and _ANNOUNCES.search(before[-_LONGEST_LINE:]):
        return None
    return above if delimited or is_rule(before) else index


def _slogans_are_attached(card: list[str]) -> bool:
    """A sentence is part of a signature only right under the name and some detail."""
    detailed = False
    for line in card:
        if not _is_card_line(line):
            if not detailed:
                return False
        else:
            detailed = bool(line) and (detailed or _is_detail(line))
    return True


def _is_card_line(line: str) -> bool:
    """Names, titles and numbers, as against a sentence or an entry in a list."""
    if line.endswith(("?", ":")) or line.startswith(("- ", "* ", "• ")):
        return False
    return all(not word.islower() or _SMALL_WORD.fullmatch(word) for word in _WORD.findall(line))


def _is_detail(line: str) -> bool:
    return bool(_CONTACT.search(line) or ADDRESS.search(line) or _POST.search(line))
