"""A message as it is sent today: transport headers, an HTML twin and sometimes an attachment."""

import html
import io
import zipfile
from base64 import b64encode, encodebytes
from binascii import b2a_qp
from email.utils import format_datetime

WITH_HTML = 0.5
WITH_ATTACHMENT = 0.08

_HEAD = b"""\
Received: from out.example.net (out.example.net [192.0.2.7])
 by mx.example.org with ESMTPS; %(date)s
Authentication-Results: mx.example.org; dkim=pass; spf=pass; dmarc=pass
DKIM-Signature: v=1; a=rsa-sha256; c=relaxed/relaxed; d=example.net; s=mail;
 h=from:to:subject:date:message-id; b=%(signature)s
Message-ID: %(id)s
Date: %(date)s
From: %(sender)s
Subject: %(subject)s
MIME-Version: 1.0
"""
_TEXT = b"Content-Type: text/%s; charset=utf-8\nContent-Transfer-Encoding: quoted-printable\n\n%s"
_FILE = b"""\
Content-Type: %s
Content-Disposition: attachment; filename="%s"
Content-Transfer-Encoding: base64

%s"""
_PARAGRAPH = '<p style="margin:0 0 12px;font-family:Calibri,sans-serif;font-size:11pt">'
_OFFICE = "http://schemas.openxmlformats.org"
_DOCX = b"application/vnd.openxmlformats-officedocument.wordprocessingml.document"


def compose(seed, message_id, references, date, chance, document):
    """The bytes of `seed`, already spelt. `document` gives the text for an attachment."""
    head = _HEAD % {
        b"id": message_id,
        b"date": format_datetime(date).encode(),
        b"signature": b64encode(chance.randbytes(256)),
        b"sender": seed.sender,
        b"subject": seed.subject,
    }
    for field, separator, values in (
        (b"To", b",\n ", seed.to),
        (b"Cc", b",\n ", seed.cc),
        (b"In-Reply-To", b"", references[-1:]),
        (b"References", b"\n ", references),
    ):
        if values:
            head += b"%s: %s\n" % (field, separator.join(values))
    content = _TEXT % (b"plain", b2a_qp(seed.body))
    if chance.random() < WITH_HTML:
        content = _multipart(b"alternative", content, _TEXT % (b"html", b2a_qp(_html(seed.body))))
    if chance.random() < WITH_ATTACHMENT:
        content = _multipart(b"mixed", content, _attachment(chance, document))
    return head + content


def _multipart(kind, *parts):
    boundary = b"=_" + kind
    head = b'Content-Type: multipart/%s; boundary="%s"\n' % (kind, boundary)
    return (b"\n--%s\n" % boundary).join([head, *parts]) + b"\n--%s--\n" % boundary


def _html(text):
    body = html.escape(text.decode()).replace("\n\n", f"</p>{_PARAGRAPH}").replace("\n", "<br>\n")
    return f'<html><body><div dir="ltr">{_PARAGRAPH}{body}</p></div></body></html>'.encode()


def _attachment(chance, document):
    kind = chance.choice(["png", "png", "pdf", "docx"])
    if kind == "png":
        media, data = b"image/png", b"\x89PNG\r\n\x1a\n" + chance.randbytes(12_000)
    else:
        lines = [" ".join(each.split()) for each in document().decode().splitlines()[:60]]
        lines = list(filter(str.isprintable, lines))
        media, data = (b"application/pdf", _pdf(lines)) if kind == "pdf" else (_DOCX, _docx(lines))
    return _FILE % (media, f"file-{chance.randrange(10_000)}.{kind}".encode(), encodebytes(data))


def _pdf(lines):
    shown = " ".join(f"<{line.encode().hex()}> '" for line in lines)
    stream = f"BT /F 9 Tf 12 TL 40 780 Td {shown} ET"
    objects = (
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R"
        "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>",
        f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream",
    )
    text, index = "%PDF-1.4\n", "xref\n0 5\n0000000000 65535 f \n"
    for number, each in enumerate(objects, 1):
        index += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{each}\nendobj\n"
    return f"{text}{index}trailer\n<</Size 5/Root 1 0 R>>\nstartxref\n{len(text)}\n%%EOF\n".encode()


def _docx(lines):
    body = "".join(f"<w:p><w:r><w:t>{html.escape(line)}</w:t></w:r></w:p>" for line in lines)
    files = {
        "[Content_Types].xml": f'<Types xmlns="{_OFFICE}/package/2006/content-types">'
        f'<Override PartName="/word/document.xml" ContentType="{_DOCX.decode()}.main+xml"/>'
        "</Types>",
        "_rels/.rels": f'<Relationships xmlns="{_OFFICE}/package/2006/relationships">'
        '<Relationship Id="r1" Target="word/document.xml"'
        f' Type="{_OFFICE}/officeDocument/2006/relationships/officeDocument"/></Relationships>',
        "word/document.xml": f'<w:document xmlns:w="{_OFFICE}/wordprocessingml/2006/main">'
        f"<w:body>{body}</w:body></w:document>",
    }
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, text in files.items():
            archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)
    return packed.getvalue()
