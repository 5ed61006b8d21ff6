"""The From, To and Subject lines that Outlook and Lotus Notes put above an unmarked quotation."""

import re

from prebrief.text.own_text.marks import ADDRESS, DATE, LONGEST_LINE, TIME, text_end

_LABELS = {
    "from": "from, von, de, da, van, från, fra, od, lähettäjä, feladó, kimden, de la, от, від, από"
    ", 发件人, 寄件者, 差出人, 送信者, 보낸 사람, 보낸사람",
    "sent": "sent, gesendet, envoyé, envoyé le, enviado, enviado el, enviada, enviada em, inviato"
    ", verzonden, skickat, sendt, wysłano, wysłane, odesláno, lähetetty, elküldve, gönderildi"
    ", trimis, отправлено, надіслано, στάλθηκε, 发送时间, 寄件日期, 送信日時, 보낸 날짜",
    "date": "date, datum, fecha, data, dato, päivämäärä, tarih, дата, 日期, 时间, 日時, 날짜",
    "to": "to, an, à, a, para, pour, aan, till, til, do, komu, vastaanottaja, címzett, kime, către"
    ", кому, προς, 收件人, 收件者, 宛先, 받는 사람, 받는사람",
    "cc": "cc, kopie, copie, kopia, kopi, dw, копия, 抄送, 副本, 참조",
    "bcc": "bcc",
    "reply-to": "reply-to, reply to, antwort an, répondre à, sent by",
    "subject": "subject, subj, betreff, objet, sujet, asunto, assunto, oggetto, onderwerp, ämne"
    ", emne, temat, předmět, aihe, tárgy, konu, subiect, тема, θέμα, 主题, 主旨, 件名, 제목",
}
_FIELD_OF = {label: field for field, labels in _LABELS.items() for label in labels.split(", ")}
_LABEL = re.compile(r"[\s*]*+([^\s:：*][^:：*]{0,15}+)\**+\s?[:：]")
# Notes can also lay the block out as a table, with the sender and the time on its left.
_TABLE_LABEL = re.compile(r"[\s|]\s(To|cc|Subject):")
_NOTES_STAMP = re.compile(r"\d\d?[/.]\d\d?[/.]\d\d(?:\d\d)?(?:\s++\d\d?:\d\d.{0,12})?\s*+$")
_NOTES_FILLER = re.compile(r"\s*+(?:$|Sent by:|Please respond to|[\d:]*+ ?[AP]M\b|\S++\s*+$)")
_NOTES_SENDER = re.compile(r"\s*+(?:[^\sa-z]|\S+@)(?:.{0,70}[^\s.?!,])?\s*+")
_MOST_BLANK_LINES = 4
_MOST_LINES_ABOVE = 8


def header_block_at(lines: list[str], index: int, floor: int) -> range | None:
    """The header block whose first label is on this line. It starts no higher than `floor`."""
    if not _field(lines[index]):
        return None
    fields, end = _fields_from(lines, index)
    if len(fields) < 2:
        return None
    start = index if "from" in fields else _notes_start(lines, index, floor)
    if start is not None and _is_mail_header(fields, lines[start:end]):
        return range(start, end)
    return None


def _field(line: str) -> str | None:
    if (label := _LABEL.match(line)) and (field := _FIELD_OF.get(label[1].rstrip().lower())):
        return field
    if "  " in line and (label := _TABLE_LABEL.search(line, 0, LONGEST_LINE)):
        return label[1].lower()
    return None


def _fields_from(lines: list[str], start: int) -> tuple[set[str], int]:
    """The fields in a run of labelled lines, which may be wrapped, and where the last one ends."""
    fields: set[str] = set()
    end = start
    blanks = 0
    for index in range(start, len(lines)):
        line = lines[index]
        if not line.strip():
            blanks += 1
            if blanks > _MOST_BLANK_LINES:
                break
            continue
        field = _field(line)
        if field in fields or (blanks and not field):
            break
        if field:
            fields.add(field)
            end = index + 1
        blanks = 0
    return fields, end


def _is_mail_header(fields: set[str], block: list[str]) -> bool:
    """Tells it from what people type with such labels: a journey, a memo, a draft."""
    text = "\n".join(block)
    if "from" not in fields:
        return "subject" in fields and bool(DATE.search(text) or ADDRESS.search(text))
    stamped = bool(TIME.search(text) and DATE.search(text))
    if "sent" in fields:
        return "subject" in fields or DATE.search(text) is not None
    if "subject" in fields:
        return stamped or (len(fields) > 2 and ADDRESS.search(text) is not None)
    return stamped and ADDRESS.search(text) is not None


def _notes_start(lines: list[str], index: int, floor: int) -> int | None:
    """Notes has no From label: it gives the sender and the time above To, or to the left of it."""
    top = max(floor, index - _MOST_LINES_ABOVE)
    for above in range(index - 1, top - 1, -1):
        line = lines[above][:LONGEST_LINE]
        if stamp := _NOTES_STAMP.search(line):
            has_sender = line[: stamp.start()].strip() not in ("", "on")
            if not has_sender and above > floor and _NOTES_SENDER.fullmatch(lines[above - 1]):
                return above - 1
            return above
        if not _NOTES_FILLER.match(line):
            break
    start = max(top, text_end(lines, index))
    if not _TABLE_LABEL.search(lines[index], 0, LONGEST_LINE):
        set_apart = floor < start <= index - 2 and not lines[start - 1].rstrip().endswith(":")
        return index if set_apart and lines[index + 1].startswith("cc:") else None
    while start > top and lines[start - 1].startswith((" " * 8, "\t")) and lines[start - 1].strip():
        start -= 1
    return start
