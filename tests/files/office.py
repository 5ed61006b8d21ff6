"""The smallest files of each binary kind."""

import io
import zipfile

_OOXML = "http://schemas.openxmlformats.org"


def package(parts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return data.getvalue()


def docx(body):
    spaces = f'xmlns="{_OOXML}/wordprocessingml/2006/main"'
    return package({"word/document.xml": f"<document {spaces}><body>{body}</body></document>"})


def pptx(*slides):
    slide = f'<sld xmlns="{_OOXML}/drawingml/2006/main"><p><r><t>{{}}</t></r></p></sld>'
    parts = {f"ppt/slides/slide{n}.xml": slide.format(text) for n, text in enumerate(slides, 1)}
    return package(dict(sorted(parts.items())))


def odt(body, manifest="<manifest/>"):
    content = f'<document xmlns="urn:oasis:names:tc:opendocument:xmlns:text:1.0">{body}</document>'
    return package({"META-INF/manifest.xml": manifest, "content.xml": content})


def xlsx(cells):
    """`cells` maps references such as B2 to text or numbers, in the order of their rows."""
    main = f'xmlns="{_OOXML}/spreadsheetml/2006/main"'
    links = f"{_OOXML}/officeDocument/2006/relationships"
    rows = "".join(
        f'<row><c r="{at}" t="inlineStr"><is><t>{value}</t></is></c></row>'
        if isinstance(value, str)
        else f'<row><c r="{at}"><v>{value}</v></c></row>'
        for at, value in cells.items()
    )
    link = (
        f'<Relationships xmlns="{_OOXML}/package/2006/relationships">'
        f'<Relationship Id="a" Type="{links}/{{}}" Target="{{}}"/></Relationships>'
    )
    return package(
        {
            "_rels/.rels": link.format("officeDocument", "xl/workbook.xml"),
            "xl/workbook.xml": f'<workbook {main} xmlns:r="{links}"><sheets>'
            '<sheet name="Prices" sheetId="1" r:id="a"/></sheets></workbook>',
            "xl/_rels/workbook.xml.rels": link.format("worksheet", "worksheets/sheet1.xml"),
            "xl/worksheets/sheet1.xml": f"<worksheet {main}><sheetData>{rows}</sheetData>"
            "</worksheet>",
        }
    )


def pdf(*lines):
    drawn = " ".join(f"({line}) '" for line in lines)
    content = f"BT /F 12 Tf 14 TL 20 200 Td {drawn} ET"
    return f"""%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 300 300]/Contents 4 0 R
/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj
4 0 obj <</Length {len(content)}>> stream
{content}
endstream endobj
trailer <</Root 1 0 R>>
%%EOF""".encode()
