import os
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from prebrief.api import Kind, Unreadable
from prebrief_plugins.formats.document import Document
from prebrief_plugins.formats.document.child import Child
from prebrief_plugins.formats.encoding import decoded
from tests.files import office
from tests.files.reading import MAIL, MODIFIED, parse

WORD = """<p><pPr><tabs><tab/></tabs></pPr><r><t>Har</t></r><r><t>bor</t><tab/><t>plan</t></r>
<del><r><delText>old</delText></r></del></p><p><r><instrText>PAGE</instrText><t>Two</t></r></p>"""
OPEN = "<tracked-changes><p>old</p></tracked-changes><h>Plan</h><p>A<s/><span>bold</span> one</p>"
TEXTS = {
    "a.md": (b"# Plan\r\n\r\nTwo years", "# Plan\n\nTwo years"),
    "pasted.txt": ("Two\xa0years \nSLA\0\n \n".encode(), "Two years\nSLA"),
    "a.HTML": (b"<style>p{}</style><p>R&amp;D</p><script>x</script>", "R&D"),
    "a.pdf": (office.pdf("The Harbor renew-", "al is due"), "The Harbor renewal is due"),
    "a.docx": (office.docx(WORD), "Harbor\tplan\n\nTwo"),
    "a.odt": (office.odt(OPEN), "Plan\n\nA bold one"),
    "a.pptx": (office.pptx(*"abcdefghijk"), "\n\n".join("abcdefghijk")),
    "a.xlsx": (office.xlsx({"A1": "Seats", "C1": 120, "A3": 0.5}), "Prices\nSeats\t120\n0.5"),
    "empty.pdf": (b"", ""),
    "old.doc": (b"\xd0\xcf\x11\xe0", ""),
}
ENTITIES = '<!DOCTYPE a [<!ENTITY e "text">]><a><t>&e;</t></a>'
FAULTS = {
    "cut.pdf": (office.pdf("x")[:40], "damaged"),
    "cut.docx": (office.docx("")[:40], "damaged"),
    "cut.xlsx": (b"junk", "damaged"),
    "slides.docx": (office.pptx("x"), "not a .docx file"),
    "entities.docx": (office.package({"word/document.xml": ENTITIES}), "damaged"),
    "deep.docx": (office.docx("<p>" * 50_000 + "</p>" * 50_000), "damaged"),
    "locked.odt": (office.odt("", "<encryption-data/>"), "password"),
    "locked.xlsx": (b"\xd0\xcf" + "EncryptedPackage".encode("utf-16-le"), "password"),
    "sparse.xlsx": (office.xlsx({"A1": 1, "XFD1048576": 1}), "memory"),
    "binary.txt": (b"\x7fELF\0\0\x01", "not text"),
}


def test_a_file():
    (item,), _ = parse(Document(), "/notes/a plan.txt", b"Two years")
    assert (item.kind, item.date, item.subject) == (Kind.DOCUMENT, MODIFIED, "a plan.txt")
    assert item.identity == item.source_id == "/notes/a plan.txt"
    assert item.link == "file:///notes/a%20plan.txt"


def test_an_attachment_belongs_to_its_mail():
    (item,), _ = parse(Document(), "plan.txt", b"Two years", MAIL)
    (namesake,), _ = parse(Document(), "plan.txt", b"Three years", MAIL)
    for name in ("date", "sender", "to", "origin", "encrypted"):
        assert getattr(item, name) == getattr(MAIL, name)
    assert (item.source_id, item.parents) == ("1@example.org/plan.txt", ("1@example.org",))
    assert item.identity != namesake.identity


@pytest.mark.parametrize("name", TEXTS)
def test_the_text_of_each_kind(name):
    data, text = TEXTS[name]
    (item,), faults = parse(Document(), f"/{name}", data)
    assert (item.text, faults) == (text, [])


@pytest.mark.parametrize("name", FAULTS)
def test_what_cannot_be_read_keeps_its_name_and_the_next_file_is_read(name):
    data, cause = FAULTS[name]
    (item,), (fault,) = parse(Document(), f"/{name}", data)
    assert (item.subject, item.text) == (name, "")
    assert cause in fault
    assert parse(Document(), "/a.pdf", office.pdf("Next"))[0][0].text == "Next"


def test_a_file_that_unpacks_to_too_much():
    _, (fault,) = parse(Document(), "/a.docx", office.docx(" " * (201 << 20)))
    assert "unpacks to more than 200 MB" in fault


@pytest.mark.parametrize("name", ["a.txt", "a.pptx"])
def test_a_very_long_text_is_cut_with_a_word(name):
    text = "word " * 300_000
    data = office.pptx(text) if name == "a.pptx" else text.encode()
    (item,), (fault,) = parse(Document(), f"/{name}", data)
    assert item.text == text[:1_000_000].strip()
    assert "first 1,000,000 characters" in fault


def test_the_lock_file_of_an_open_document_is_no_document():
    assert parse(Document(), "/~$plan.docx", b"\x03Ada") == ([], [])


def test_one_child_serves_many_files_and_is_replaced_when_it_dies():
    child = Child()
    child.read(".pptx", office.pptx("One"))
    first = child.process
    assert (child.read(".pptx", office.pptx("Two")), child.process) == ("Two", first)
    first.kill()
    first.wait()
    assert child.read(".pptx", office.pptx("Three")) == "Three"
    child.stop()


def test_a_slow_file_is_given_up():
    with pytest.raises(Unreadable, match=r"more than 0\.01 seconds"):
        Child(seconds=0.01).read(".docx", office.docx("<r/>" * 1_000_000))


def test_the_child_ends_with_its_parent_even_while_its_pipe_is_held_open():
    script = """if True:
        import os
        from prebrief_plugins.formats.document.child import serve
        if os.fork():
            os._exit(0)
        serve(os.getpgid(0), 30)"""
    held, writer = os.pipe()
    # This returns once every process that holds the output has ended.
    done = subprocess.run(
        [sys.executable, "-c", script], stdin=held, capture_output=True, start_new_session=True
    )
    os.close(held)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


@given(
    st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\r\ufeff\0")),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_unicode_is_never_taken_for_anything_else(text, encoding):
    assert decoded(text.encode(encoding)) == text


def test_text_from_an_old_windows_editor():
    assert decoded("£5 ½ “José”\r\n".encode("cp1252")) == "£5 ½ “José”\n"
