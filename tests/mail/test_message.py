import json
from datetime import UTC, datetime
from email.message import EmailMessage
from email.policy import SMTP, default

import pytest
from hypothesis import given
from hypothesis import strategies as st

from prebrief.api import Origin, Party, Unreadable
from prebrief.api.formats import Blob
from prebrief.text.own_text import split_own_text
from prebrief_plugins.formats import mail as mail_format
from prebrief_plugins.formats.mail import Mail
from prebrief_plugins.formats.mail.body import MAX_NESTING, MAX_PARTS

RECEIVED = datetime(2026, 2, 1, tzinfo=UTC)
FIELDS = {
    "From": "Priya Nair <Priya@Example.org>",
    "To": "tom@example.org",
    "Subject": "Pricing",
    "Date": "Mon, 05 Jan 2026 10:02:00 +0100",
    "Message-ID": "<a/1@example.org>",
}
LIST = {"List_Id": "<harbor.example.org>", "List_Post": "<mailto:harbor@example.org>"}


def raw(body="Hello.", **changes):
    fields = FIELDS | {name.replace("_", "-"): value for name, value in changes.items()}
    head = "".join(f"{name}: {value}\n" for name, value in fields.items() if value is not None)
    return f"{head}\n".encode() + (body if isinstance(body, bytes) else body.encode())


def composed(text="Hello."):
    message = EmailMessage()
    for name, value in FIELDS.items():
        message[name] = value
    message.set_content(text)
    return message


def parse(data):
    return list(Mail().parse(Blob(name="test.eml", data=data, date=RECEIVED), UTC))


def read(body="Hello.", **changes):
    return parse(raw(body, **changes))[0]


def test_reads_the_header():
    item = read(References="<r1@x>\n <r2@x> <a/1@example.org>", In_Reply_To="<r1@x> (Tom's)")
    assert (item.source_id, item.link) == ("a/1@example.org", "mid:a%2F1@example.org")
    assert item.sender == Party("priya@example.org", "Priya Nair")
    assert item.date == datetime(2026, 1, 5, 9, 2, tzinfo=UTC)
    assert item.parents == ("r2@x", "r1@x")


@pytest.mark.parametrize(
    ("field", "expected"),
    [
        ('"Nair, Priya" <p@x.org>,\n\tT@x.org', [("p@x.org", "Nair, Priya"), ("t@x.org", "")]),
        ("=?utf-8?q?M=C3=BCller,_J?= <j@x.org>", [("j@x.org", "Müller, J")]),
        ("p@x.org (Nair, Priya); t@x.org", [("p@x.org", "Nair, Priya"), ("t@x.org", "")]),
        ("Team: p@x.org, t@x.org;", [("p@x.org", ""), ("t@x.org", "")]),
        ('"boss@x.org <boss@x.org>" <t@y.org>', [("t@y.org", "boss@x.org <boss@x.org>")]),
        ("p@x.org <p@x.org>, <<broken, t@x.org", [("p@x.org", ""), ("t@x.org", "")]),
        ("undisclosed-recipients:;", []),
        ("(" * 5000, []),
    ],
)
def test_reads_address_lists(field, expected):
    assert read(To=field).to == tuple(Party(*each) for each in expected)


@pytest.mark.parametrize(
    ("field", "expected"),
    [
        ("Re: =?iso-8859-1?q?Gr=FC=DFe?= aus\n Köln", "Re: Grüße aus Köln"),
        ("=?utf-8?b?5Lo=?=\n =?utf-8?b?iOeulw==?=", "予算"),
        ("=?no-such?q?plain?= =?utf-8?b?A?=", "=?no-such?q?plain?= =?utf-8?b?A?="),
    ],
)
def test_decodes_subjects(field, expected):
    assert read(Subject=field).subject == expected


@pytest.mark.parametrize(
    "date", [None, "soon", "Mon, 1 Jan 9999 23:59:00 -1200", "32 Jan 2026 1:00"]
)
def test_without_a_usable_date_the_time_of_arrival_counts(date):
    assert read(Date=date).date == RECEIVED
    assert read(Date=date, Received="by x; Tue, 6 Jan 2026 08:00:00 -0000").date.day == 6


@pytest.mark.parametrize(
    ("charset", "codec", "text"),
    [
        ("us-ascii", "utf-8", "Grüße"),
        ("x-unknown", "utf-8", "Grüße"),
        ("base64", "utf-8", "Grüße"),
        ("ISO-8859-1", "cp1252", "it’s €5"),
        ("gb2312", "gbk", "預算"),
        ("windows-874", "cp874", "งบ"),
    ],
)
def test_decodes_text(charset, codec, text):
    assert read(text.encode(codec), Content_Type=f"text/plain; charset={charset}").text == text


def test_joins_flowed_lines():
    body = "Can you \nsend it?\n> Old \n> words \n>> Older\n From here\n-- \nPriya"
    text = read(body, Content_Type="text/plain; format=Flowed").text
    assert text == "Can you send it?\n> Old words \n>> Older\nFrom here\n-- \nPriya"
    assert read("予 \n算", Content_Type="text/plain; format=flowed; delsp=yes").text == "予算"


@pytest.mark.parametrize("resave", [lambda x: x.replace(b"\n", b"\r\n"), b"\xef\xbb\xbf\n".__add__])
def test_reads_a_file_as_an_editor_saves_it(resave):
    message = composed("One.\nTwo.")
    message.add_alternative("<p>Rich</p>", subtype="html")
    assert parse(resave(message.as_bytes())) == parse(message.as_bytes())


@pytest.mark.parametrize(
    ("plain", "expected"),
    [("Yes.", "Yes."), ("", "rich"), ("Please view this as HTML.", "rich")],
)
def test_prefers_plain_text_that_says_something(plain, expected):
    message = composed(plain)
    message.add_alternative(f"<p>{'rich ' * 30}</p>", subtype="html")
    assert parse(message.as_bytes())[0].text.startswith(expected)


def test_yields_attachments_and_invitations():
    message = composed()
    message.add_alternative("BEGIN:VCALENDAR", subtype="calendar")
    message.add_attachment(b"%PDF", "application", "pdf", filename="C:\\Mail\\Präsentation.pdf")
    message.add_attachment("Notes", filename="notes.txt")
    message.add_attachment(b"x", "image", "jpeg", filename="whiteboard.jpg")
    message.add_attachment(b"x", "image", "png", filename="l.png", disposition="inline", cid="<l>")
    message.add_attachment(b"x", "application", "pkcs7-signature", filename="smime.p7s")
    item, *blobs = parse(message.as_bytes())
    assert item.text == "Hello."
    assert item.attachments == ("Präsentation.pdf", "notes.txt", "whiteboard.jpg")
    assert [(blob.name, blob.format, blob.data.strip()) for blob in blobs] == [
        ("invitation.ics", "calendar", b"BEGIN:VCALENDAR"),
        ("Präsentation.pdf", "", b"%PDF"),
        ("notes.txt", "", b"Notes"),
    ]
    assert all(blob.within is item for blob in blobs)


def test_an_attached_message_is_quoted():
    message = composed("See this.")
    message.add_attachment(composed("Can you sign?"))
    [item] = parse(message.as_bytes())
    own, rest = split_own_text(item.text)
    assert own == "See this."
    assert "Can you sign?" in rest


@pytest.mark.parametrize(
    "body",
    [
        "Hello.",
        "--b\n\nHello.",
        "--b\nHello.\n--b--",
        "--b\nContent-Type: multipart/mixed; boundary=b2\n\n--b2\n\nHello.\n--b2--\n--b--\nBye",
        "--b\nContent-Transfer-Encoding: base64\n\nSGVsbG8uI",
    ],
)
def test_reads_what_is_left_of_a_broken_multipart(body):
    assert read(body, Content_Type="multipart/mixed; boundary=b").text == "Hello."


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({}, Origin.PERSON),
        ({"Auto_Submitted": "no", "From": "support@example.org"}, Origin.PERSON),
        ({"Subject": "Out of office next week", "From": "bruno.reply@example.org"}, Origin.PERSON),
        ({"X_Auto_Response_Suppress": "DR, OOF, AutoReply"}, Origin.PERSON),
        (LIST | {"Precedence": "bulk", "List_Unsubscribe": "<mailto:x@y>"}, Origin.LIST),
        ({"List_Id": "<x>", "Precedence": "list"}, Origin.LIST),
        ({"List_Id": "<x>", "Precedence": "bulk"}, Origin.BULK),
        ({"List_Id": "<x>", "List_Post": "NO"}, Origin.BULK),
        ({"List_Unsubscribe": "<https://example.org/u>"}, Origin.BULK),
        ({"Auto_Submitted": "auto-replied"}, Origin.AUTOMATIC),
        ({"Subject": "Automatic reply: Pricing"}, Origin.AUTOMATIC),
        ({"Return_Path": "<>"}, Origin.AUTOMATIC),
        ({"From": "MAILER-DAEMON@example.org"}, Origin.AUTOMATIC),
        ({"From": "drive-shares-noreply@example.org"}, Origin.AUTOMATIC),
        (LIST | {"From": "notifications@example.org"}, Origin.AUTOMATIC),
    ],
)
def test_tells_who_is_behind_it(fields, expected):
    assert read(**fields).origin is expected


def test_the_copy_back_from_a_list_is_the_same_item():
    copy = read(
        "Hello.\r\n______\nharbor mailing list",
        Subject="[harbor] Pricing",
        From="Priya via Harbor <harbor@example.org>",
        Reply_To="priya@example.org",
        Received="by example.org",
        **LIST,
    )
    assert copy.identity == read().identity
    assert copy.sender.address == "priya@example.org"


@pytest.mark.parametrize("message_id", [FIELDS["Message-ID"], None])
def test_different_messages_are_different_items(message_id):
    changes = [{}, {"body": "Bye."}, {"Subject": "Seats"}, {"From": "t@x.org"}, {"Date": None}]
    identities = {read(Message_ID=message_id, **change).identity for change in changes * 2}
    assert len(identities) == len(changes)


def test_refuses_what_is_past_a_limit(monkeypatch):
    with pytest.raises(Unreadable, match="parts"):
        read("--b\n\nx\n" * (MAX_PARTS + 1), Content_Type="multipart/mixed; boundary=b")
    with pytest.raises(Unreadable, match="nested"):
        read("Content-Type: message/rfc822\n\n" * MAX_NESTING, Content_Type="message/rfc822")
    with pytest.raises(Unreadable, match="mail header"):
        parse(b"\x89PNG\r\n")
    monkeypatch.setattr(mail_format, "MAX_MESSAGE_BYTES", 1000)
    with pytest.raises(Unreadable, match="larger"):
        read("x" * 1000)


@given(
    text=st.text(st.characters(categories=["L", "N", "P", "S"], include_characters=" \n")),
    data=st.binary(),
    encoding=st.sampled_from(["base64", "quoted-printable", "8bit"]),
    policy=st.sampled_from([default, SMTP]),
)
def test_reads_back_what_the_standard_library_writes(text, data, encoding, policy):
    message = composed()
    message.set_content(text, cte=encoding)
    message.add_attachment(data, "application", "octet-stream", filename="a.bin")
    item, blob = parse(message.as_bytes(policy=policy))
    assert (item.text, blob.data) == (text.rstrip(), data)


@given(st.lists(st.tuples(st.integers(0, 900), st.binary(max_size=4)), max_size=12))
def test_damage_gives_an_item_or_a_refusal(damage):
    message = composed("Grüße")
    message.add_alternative("<p>Grüße</p>", subtype="html", cte="base64")
    message.add_attachment(b"data", "application", "pdf", filename="ü.pdf")
    data = bytearray(message.as_bytes())
    for position, noise in damage:
        data[position : position + 2] = noise
    try:
        item = parse(bytes(data))[0]
    except Unreadable:
        return
    assert item.date.tzinfo
    assert "\0" not in item.text


def test_mail_from_real_programs(shared_data):
    folder = shared_data / "files"
    for name, expected in json.loads((folder / "expected.json").read_bytes())["mails"].items():
        item = parse((folder / "mails" / name).read_bytes())[0]
        own = " ".join(split_own_text(item.text)[0].split())
        assert all(" ".join(each.split()) in own for each in expected["must_contain"]), name
        assert not any(" ".join(each.split()) in own for each in expected["must_not_contain"]), name
