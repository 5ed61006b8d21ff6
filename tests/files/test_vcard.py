import pytest

from prebrief.api import Contact, Unreadable
from prebrief_plugins.formats.vcard import VCard
from tests.files.reading import parse


def card(*lines, version="3.0"):
    return "\r\n".join(["BEGIN:VCARD", f"VERSION:{version}", *lines, "END:VCARD", ""])


def contacts(text, encoding="utf-8"):
    found, faults = parse(VCard(), "a.vcf", text.encode(encoding))
    assert not faults
    return found


@pytest.mark.parametrize(
    ("line", "address"),
    [
        ("EMAIL;TYPE=INTERNET,pref:Ada@Example.org ", "ada@example.org"),
        ("EMAIL;PREF;INTERNET:ada@example.org", "ada@example.org"),
        ("item1.email:mailto:ada@exam\r\n ple.org", "ada@example.org"),
        ("EMAIL:Ada <ada@example.org>", "ada@example.org"),
        ("IMPP:xmpp:ada@example.org?message", "ada@example.org"),
        ("IMPP;X-SERVICE-TYPE=Jabber:xmpp:ada%40example.org/phone", "ada@example.org"),
        ("X-JABBER;TYPE=HOME:ada@example.org", "ada@example.org"),
        ("IMPP:matrix:u/ada:example.org?action=chat", "@ada:example.org"),
        ("IMPP:matrix:@ada:example.org", "@ada:example.org"),
        ("IMPP:https://matrix.to/#/@ada:example.org", "@ada:example.org"),
        ("X-MATRIX:@ada\\:example.org", "@ada:example.org"),
    ],
)
def test_addresses(line, address):
    assert contacts(card("FN:Ada", line)) == [Contact("Ada", (address,))]


@pytest.mark.parametrize(
    "lines",
    [
        ["IMPP:sip:desk@example.org"],
        ["IMPP:matrix:r/team:example.org"],
        ["EMAIL:", "TEL:123"],
        ["KIND:group", "EMAIL:ada@example.org", "EMAIL:tom@example.org"],
    ],
)
def test_cards_that_give_no_persons_address(lines):
    assert contacts(card("FN:Ada", *lines)) == []


@pytest.mark.parametrize(
    "line",
    [
        "FN:Zoë Müller",
        "N:Müller;Zoë;;;",
        "FN;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:Zo=C3=AB M=\r\n=C3=BCller",
        "FN;CHARSET=ISO-8859-1;QUOTED-PRINTABLE:Zo=EB M=FCller",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_names(line, encoding):
    text = card(line, "PHOTO;BASE64:@@@", "", "stray", "EMAIL:zoe@example.org", version="2.1")
    assert contacts(text, encoding) == [Contact("Zoë Müller", ("zoe@example.org",))]


def test_a_broken_card_is_named_and_the_rest_kept():
    good = card("FN:Obi\\, Ada", "EMAIL:ada@example.org", "IMPP:xmpp:ada@example.org")
    found, (fault,) = parse(VCard(), "a.vcf", (card('EMAIL;TYPE="x') + good).encode())
    assert found == [Contact("Obi, Ada", ("ada@example.org",))]
    assert fault.startswith("Card 1 is broken")


@pytest.mark.parametrize("text", ["", "name,mail\n"])
def test_what_is_no_address_book(text):
    with pytest.raises(Unreadable, match="no vCard"):
        contacts(text)
