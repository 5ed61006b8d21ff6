"""The text of PDF and office files. These readers run in the child process alone."""

import io
import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from prebrief.api import Unreadable
from prebrief_plugins.formats.document.limits import MAX_UNPACKED_BYTES, MEGABYTE

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element
    from zipfile import ZipFile

_LOCKED = "It is locked with a password."
_ENCRYPTED_PACKAGE = "EncryptedPackage".encode("utf-16-le")
# Deleted text, field codes, formatting, and second renderings of the same text.
_UNSEEN = {"del", "moveFrom", "tracked-changes", "instrText", "pPr", "Fallback", "rPh"}
_SPACES = {"tab": "\t", "s": " ", "br": "\n", "cr": "\n", "line-break": "\n", "noBreakHyphen": "-"}


def pdf(data: bytes) -> Iterator[str]:
    import pypdfium2

    try:
        document = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if "password" in str(error):
            raise Unreadable(_LOCKED) from None
        raise
    try:
        for page in document:
            text = page.get_textpage().get_text_bounded()
            page.close()
            # PDFium marks where a word was hyphenated at the end of a line.
            yield re.sub("[\x02\ufffe](\r\n)?", "", text).replace("\r\n", "\n") + "\n\n"
    finally:
        document.close()


def word(data: bytes) -> Iterator[str]:
    return _office_open_xml(data, r"word/(document\d*|footnotes|endnotes|comments)\.xml")


def slides(data: bytes) -> Iterator[str]:
    return _office_open_xml(data, r"ppt/(slides/slide|notesSlides/notesSlide)\d+\.xml")


def open_document(data: bytes) -> Iterator[str]:
    package = _package(data)
    if b"encryption-data" in package.read("META-INF/manifest.xml"):
        raise Unreadable(_LOCKED)
    yield from _text_of(_root(package, "content.xml"), mixed=True)


def spreadsheet(data: bytes) -> Iterator[str]:
    from python_calamine import CalamineError, CalamineWorkbook

    if data.startswith(b"PK") or _ENCRYPTED_PACKAGE in data:
        _package(data)
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for name in workbook.sheet_names:
        yield f"{name}\n"
        try:
            rows = workbook.get_sheet_by_name(name).iter_rows()
        except CalamineError as error:
            if "limit" in str(error):
                raise Unreadable("A sheet spans more cells than fit in memory.") from None
            raise
        for row in rows:
            if cells := [_cell(value) for value in row if value != ""]:
                yield "\t".join(cells) + "\n"
        yield "\n"


READERS: dict[str, Callable[[bytes], Iterator[str]]] = {
    ".pdf": pdf,
    ".docx": word,
    ".pptx": slides,
    ".odt": open_document,
    ".odp": open_document,
    ".xlsx": spreadsheet,
    ".xlsm": spreadsheet,
    ".xls": spreadsheet,
    ".ods": spreadsheet,
}


def _cell(value: object) -> str:
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def _package(data: bytes) -> ZipFile:
    from zipfile import ZipFile

    if not data.startswith(b"PK") and _ENCRYPTED_PACKAGE in data:
        raise Unreadable(_LOCKED)
    package = ZipFile(io.BytesIO(data))
    if sum(member.file_size for member in package.infolist()) > MAX_UNPACKED_BYTES:
        raise Unreadable(f"It unpacks to more than {MAX_UNPACKED_BYTES // MEGABYTE} MB.")
    return package


def _root(package: ZipFile, name: str) -> Element:
    from defusedxml.ElementTree import fromstring

    root: Element = fromstring(package.read(name))
    return root


def _office_open_xml(data: bytes, parts: str) -> Iterator[str]:
    package = _package(data)
    names = [name for name in package.namelist() if re.fullmatch(parts, name)]
    if not names:
        raise ValueError("not this kind of file")
    for name in sorted(names, key=_reading_order):
        yield from _text_of(_root(package, name), mixed=False)


def _reading_order(part: str) -> tuple[bool, int]:
    """The body before notes and comments, and slide 2 before slide 10."""
    return bool(re.search("notes|comments", part)), int(re.sub(r"\D", "", part) or 0)


def _text_of(element: Element, *, mixed: bool) -> Iterator[str]:
    """OpenDocument mixes text with elements. Microsoft's formats keep it in `t` elements."""
    tag = element.tag.rpartition("}")[2]
    if tag in _UNSEEN:
        return
    yield _SPACES.get(tag, "")
    if mixed or tag == "t":
        yield element.text or ""
    for child in element:
        yield from _text_of(child, mixed=mixed)
        if mixed:
            yield child.tail or ""
    if tag in ("p", "h"):
        yield "\n\n"
