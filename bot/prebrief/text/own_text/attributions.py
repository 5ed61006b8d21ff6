"""The lines with which mail programs announce a quotation or a forward."""

import re
from typing import NamedTuple

from prebrief.text.own_text.header_blocks import header_block_at
from prebrief.text.own_text.marks import ADDRESS, DATE, LONGEST_LINE, TIME, text_start

_EARLIER_MAIL = (
    "original (?:message|e-?mail|appointment|text)|forwarded (?:message|by|from|e-?mail)"
    "|reply message|(?:reply|forward) (?:separator|header)|inline attachment follows"
    "|ursprüngliche[rs]? (?:nachricht|termin)|original-?nachricht|weitergeleitete nachricht"
    "|message d['’]origine|message (?:original|transféré|initial)|(?:mail|courriel) original"
    "|mensaje (?:original|reenviado)|mensagem (?:original|encaminhada)"
    "|messaggio (?:originale|inoltrato)|(?:oorspronkelijk|origineel|doorgestuurd) bericht"
    "|ursprungligt meddelande|vidarebefordrat meddelande|op?prin[dn]elig (?:meddelelse|melding)"
    "|videresendt|alkuperäinen viesti|wiadomość (?:oryginalna|przekazana)|oryginalna wiadomość"
    "|původní (?:zpráva|e-mail)|eredeti üzenet|(?:исходное|пересылаемое|пересланное) сообщение"
    "|原始邮件|邮件原件|转发的?邮件|原始郵件|回复的原邮件|元のメッセージ|転送メッセージ|원본 메시지"
)
_WROTE = (
    "wrote|writes|a écrit|escribió|escreveu|ha scritto|schrieb|schreef|geschreven|skrev|kirjoitti"
    r"|napisał\S*|pisze|napsal\S*|írta|a scris|yazdı|έγραψε|написал\S*|написав|пишет|пише|menulis"
    "|đã viết|va escriure"
)
_WROTE_UNSPACED = "写道|寫道|書きました|のメール|작성"

_ZOHO = rf"-{{3,}}+ (?=.*\d:\d\d)(?=.* (?:{_WROTE}) ).*---\s*$"
_GROUPWISE = r">>>(?=.*\d\d[/.]\d).*\d:\d\d.{0,9}>>>\s*$"
_APPLE_FORWARD = (
    r"(?:begin forwarded message|anfang der weitergeleiteten \S+|début du message \S+"
    r"|inicio del mensaje reenviado|inizio messaggio inoltrato|begin doorgestuurd bericht"
    r"|início da mensagem \S+)\s?:\s*$"
)
_BANNER = re.compile(
    rf"\s*+(?:[-_]{{2,}}+ ?(?:{_EARLIER_MAIL})(?:\W*+$|.*(?:--|__|\d|@|/))"
    rf"|{_ZOHO}|{_GROUPWISE}|{_APPLE_FORWARD})",
    re.IGNORECASE,
)
_VERB = re.compile(rf"\b(?:{_WROTE})(?!\w)|{_WROTE_UNSPACED}")
_OPENING = re.compile(
    r"\W*+(?:(?:On|At|Le|Am|El|Il|Op|Den|Em|No dia|På|W dniu|Dnia|Dne|În|Pada|Vào|Στις)\s"
    r"|In a message dated|在|于|\d|\w{2,4}\.?,? \d)"
)
_NAME_AND_VERB = re.compile(
    rf"\W*+(?:(?!I |We |As )[^\sa-z]\S*+ ){{1,5}}(?:{_WROTE})\s?:|Quoting (?:[^\sa-z]\S*+ ?){{1,6}}"
)
_ENDS_IN_TIME = re.compile(r"\d:\d\d:\d\d(?: [AP]M)?:$")
_RUN_ON = re.compile(r"\s*+On .{10,200}@.{3,80}> ?wrote:")
_MOST_LINES = 3
_NARROWEST_WRAP = 60


class Attribution(NamedTuple):
    lines: range
    certain: bool
    """No person would type it. Otherwise it counts only above a line marked with `>`."""


def banner_at(lines: list[str], index: int) -> range | None:
    """A line such as `--- Original Message ---`, with the header block under it."""
    if not _BANNER.match(lines[index]):
        return None
    below = text_start(lines, index + 1)
    block = header_block_at(lines, below, below) if below < len(lines) else None
    return range(index, block.stop if block else index + 1)


def attribution_at(lines: list[str], index: int, floor: int) -> Attribution | None:
    """The "On Monday, Tom wrote:" that ends on this line, in whatever language."""
    text = lines[index].strip()
    if not text.endswith((":", "：")):
        return Attribution(range(index, index + 1), True) if _RUN_ON.match(text) else None
    start = _wrapped_start(lines, index, floor)
    text = " ".join(line.strip() for line in lines[start : index + 1])
    if len(text) > LONGEST_LINE:
        return None
    extent = range(start, index + 1)
    verb, address, opening = _VERB.search(text), ADDRESS.search(text), _OPENING.match(text)
    if not (verb or address):
        return Attribution(extent, False) if _NAME_AND_VERB.fullmatch(text) else None
    stamped = DATE.search(text) and TIME.search(text)
    if verb and stamped and (opening or address or _ENDS_IN_TIME.search(text)):
        return Attribution(extent, True)
    if address and text.endswith(">:") and opening and DATE.search(text):
        return Attribution(extent, bool(stamped))
    if verb and address and ((opening and DATE.search(text)) or text.startswith("--- ")):
        return Attribution(extent, True)
    if (verb and (stamped or (opening and any(map(str.isdigit, text))))) or (address and stamped):
        return Attribution(extent, False)
    by_name = _NAME_AND_VERB.fullmatch(text) or (verb and ADDRESS.search(text.split()[0]))
    return Attribution(extent, False) if by_name else None


def _wrapped_start(lines: list[str], index: int, floor: int) -> int:
    """The line on which an attribution starts, if it was wrapped on its way to `index`."""
    for start in range(index, max(floor - 1, index - _MOST_LINES), -1):
        line = lines[start].strip()
        if not line or len(line) > LONGEST_LINE:
            break
        if start < index and not _continues(line, lines[start + 1].strip()):
            break
        if _OPENING.match(line) and any(map(str.isdigit, line[:40])):
            return start
    return index


def _continues(line: str, following: str) -> bool:
    if line.endswith((".", "?", "!")) and not ADDRESS.search(line):
        return False
    first_word = following.split(maxsplit=1)[0]
    return (
        len(line) + len(first_word) >= _NARROWEST_WRAP
        or line.endswith(("<", ">"))
        or first_word.startswith(("<", ">"))
        or _VERB.match(following) is not None
    )
