"""Text that a program adds around a mail: warnings above it, and legal and list footers below."""

import re

from prebrief.text.own_text.marks import is_rule, text_end, text_start

_MOST_LINES = 30
_MOST_CHARACTERS = 3000

_WARNING = re.compile(
    r"\W*+(?:(?:caution|warning|attention|notice|external(?: e-?mail| sender)?)\W++){0,2}"
    r"(?:this (?:e-?mail|message) (?:originated|came|comes|was sent|is) from "
    r"(?:outside (?:of )?(?:the|your|our) (?:organi|company)|an external (?:sender|source))"
    r"|(?:you|some people who received this message) don['’]t often get email from)"
    r"|\W*+(?:caution|warning|external)\W.{0,120}do not (?:click|open) (?:\w+ ){0,3}links"
    r"|\W*+external (?:e-?mail|sender)\W*+$"
    r"|-----begin pgp signed message-----|hash: sha\d+$",
    re.IGNORECASE,
)
_WARNING_GOES_ON = re.compile(r"links|attachments|sender|content is|safe\b|why this is important")

_DEVICE = (
    r"(?:iphone|ipad|ipod|android|blackberry|samsung|galaxy|pixel|huawei|xperia|windows|outlook"
    r"|(?:smart|cell ?)?phone|mobile?|tablet|wireless|handheld|(?-i:\w*Mail|\w+App)|gmail"
    r"|superhuman|spark)\b"
)
_ADDED_LINE = re.compile(
    r"\W*+(?:(?:sent (?:from|via|with|using)|envoyé (?:de|depuis|à partir de)|von meinem"
    r"|gesendet (?:von|mit)|enviado (?:desde|do|de)|inviato da|verstuurd vanaf"
    r"|verzonden (?:vanaf|met)|skickat från|sendt fra|wysłane z|отправлено (?:с|из))"
    rf" (?:[^\s,.]++ ){{0,4}}{_DEVICE}[^,.?!<(]{{0,40}}(?:[<(]\S+)?"
    r"(?:\W++(?:please |so )?(?:excuse|pardon|forgive|sorry for) [^.?]{0,40})?"
    r"|(?:get |télécharger |obtener )?outlook (?:for|für|pour|para) (?:ios|android|mac)\b.*"
    r"|(?:p )?(?:please )?(?:consider|think (?:of|about)) the environment before (?:you )?print.*"
    r"|发自我的\S+|iphoneから送信"
    r")\W*+$"
    r"|\s*+(?:\[(?:cid:|image\b)[^\]]*+\]\s*+|<<[^<>]++>>\s*+)++$",
    re.IGNORECASE,
)
_TEAMS_RULE = "_" * 80
_NOTES_ATTACHMENT = re.compile(r" - .{1,100}\.[a-zA-Z]{3,4} ?")

# Phrases that footers use and correspondents do not, in lower case.
_FOOTER_PHRASE = re.compile(
    r"intended (?:recipient|addressee)|named (?:addressee|recipient)"
    r"|intended (?:only|solely|exclusively) for the|for the (?:sole|exclusive) use of the"
    r"|received this [\w -]{0,30}(?:in error|by mistake)"
    r"|immediately notify the sender|notify the sender (?:immediately|and delete|by )"
    r"|may (?:also )?(?:contain|be) (?:\w+ ){0,4}(?:confidential (?:and|or)|privileged)"
    r"|scanned for (?:\w+ ){0,4}viruses|checked for viruses|registered in (?:england|scotland)"
    r"|nicht der (?:richtige|beabsichtigte|vorgesehene) (?:adressat|empfänger)|irrtümlich erhalten"
    r"|reçu ce (?:message|courriel|mail) par erreur|pas le destinataire"
    r"|recibido este \w+ por error|no es el destinatario|ricevuto quest[oa] \w+ per errore"
    r"|niet de geadresseerde|recebeu est[ae] [\w-]+ por engano"
    r"|to unsubscribe(?:[,:]| (?:from|send|click|visit|reply|please|e-?mail|go to|or)\b)"
    r"|unsubscribe (?:from this|here|at|link)|/listinfo/|groups\.io links"
    r"|you(?: are|['’]re| have|['’]ve)? receiv(?:ed|ing) this (?:\S+ )?because"
    r"|reply to this email directly|do you yahoo!|get your free download of msn"
)
_FOOTER_HINTS = (
    *("intended", "receiv", "sender", "confidential", "privileged", "subscri", "listinfo", "virus"),
    *("named ", " use of the", "registered in", "adressat", "empfänger", "irrtümlich", "erreur"),
    *("destinat", "error", "geadresseerde", "engano", "directly", "yahoo!", " msn"),
)
_FOOTER_OPENING = re.compile(
    r"\W*+(?:(?:the )?(?:information|contents?) (?:\w+ ){0,2}(?:in|of|with) th(?:is|e) "
    r"|the information (?:transmitted|contained)|this (?:electronic|internet) "
    r"|this (?:e-?mail|message|communication|transmission|mail|footnote)\b"
    r"|if you (?:are not the|(?:have )?receive(?:d)? this|wish to unsub|no longer wish)"
    r"|(?:\w+ ){0,2}(?:confidentiality|disclaimer|notice|privileged|important|caution|warning|note)"
    r"(?: \w+){0,2}\W*+(?:$|(?:this|the) )|any (?:unauthori[sz]ed|review|use|views)"
    r"|diese (?:e-?mail|nachricht)|ce (?:message|courriel|mail)|este (?:mensaje|correo|e-?mail)"
    r"|esta mensagem|quest[oa] (?:messaggio|e-?mail)|le informazioni|dit (?:e-?mail)?bericht"
    r"|to unsubscribe|unsubscribe\b|you(?: are|['’]re| have|['’]ve)? receiv(?:ed|ing) this"
    r"|\S++ mailing list\b|groups\.io links|reply to this email directly|do you yahoo!"
    r"|get your free download|.{1,60} registered in )"
)
_FIRST_PERSON = re.compile(r"\b(?:i|my|can you|could you)[ '’]")


def leading_notices_end(lines: list[str]) -> int:
    """Where the mail begins, below any warning that it came from outside."""
    end = 0
    while (start := text_start(lines, end)) < len(lines) and _WARNING.match(lines[start]):
        end = start + 1
        while end < len(lines) and _WARNING_GOES_ON.search(lines[end]) and _is_cut(lines[end - 1]):
            end += 1
    return end


def _is_cut(line: str) -> bool:
    return line.rstrip()[-1:].isalpha()


def trailing_notices_start(lines: list[str]) -> int:
    """Where the footers at the end of `lines` begin."""
    end = text_end(lines, len(lines))
    while end and (start := _notice_start(lines, end)) < end:
        end = text_end(lines, start)
    return end


def _notice_start(lines: list[str], end: int) -> int:
    last = lines[end - 1]
    if last.startswith(_TEAMS_RULE):
        return _teams_start(lines, end)
    if is_rule(last) or last.strip() in ("--", "—") or _ADDED_LINE.match(last):
        return end - 1
    if _NOTES_ATTACHMENT.fullmatch(last):
        return _attachments_start(lines, end)
    top = max(0, end - _MOST_LINES)
    if last.startswith("-----END PGP SIGNATURE"):
        armour = (i for i in range(top, end) if lines[i].startswith("-----BEGIN PGP SIGNATURE"))
        return next(armour, end)
    start = end - 1
    while start > top and lines[start - 1].strip():
        start -= 1
    paragraph = " ".join(lines[start:end])[-_MOST_CHARACTERS:].lower()
    if not any(hint in paragraph for hint in _FOOTER_HINTS):
        return end
    return _footer_start(lines, start, end)


def _teams_start(lines: list[str], end: int) -> int:
    """Teams puts the ways to join a call between two long rules."""
    for index in range(end - 2, max(0, end - 2 * _MOST_LINES) - 1, -1):
        if lines[index].startswith(_TEAMS_RULE):
            return index if "Teams" in lines[text_start(lines, index + 1)] else end - 1
    return end - 1


def _attachments_start(lines: list[str], end: int) -> int:
    """Notes lists the attached files last. A list that the writer made comes after a colon."""
    start = end
    while start and _NOTES_ATTACHMENT.fullmatch(lines[start - 1]):
        start -= 1
    above = text_end(lines, start)
    return start if 0 < above < start and not lines[above - 1].rstrip().endswith(":") else end


def _footer_start(lines: list[str], start: int, end: int) -> int:
    """Where a footer begins in a paragraph. It may follow written lines without a gap."""
    for index in range(start, end):
        if _FOOTER_OPENING.match(lines[index].lower()):
            footer = " ".join(" ".join(lines[index:end]).split())[:_MOST_CHARACTERS].lower()
            if _FOOTER_PHRASE.search(footer) and not _FIRST_PERSON.search(footer):
                return index
    return end
