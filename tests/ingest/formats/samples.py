"""Three poems of the Hyakunin Isshu, and workbook writers just large enough for these tests."""

import io
import zipfile
from xml.sax.saxutils import escape

LINES = [
    ["秋の田の", "かりほの庵の", "苫をあらみ", "わが衣手は", "露にぬれつつ"],
    ["春過ぎて", "夏来にけらし", "白妙の", "衣ほすてふ", "天の香具山"],
    ["人はいさ", "心も知らず", "ふるさとは", "花ぞ昔の", "香ににほひける"],
]
A, B, C = POEMS = ["".join(lines) for lines in LINES]
SPACED = [" ".join(lines) for lines in LINES]
HAIKU = [
    "古池や蛙飛び込む水の音",
    "夏草や兵どもが夢の跡",
    "閑さや岩にしみ入る蝉の声",
    "柿くへば鐘が鳴るなり法隆寺",
]

_MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
_RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_PACKAGE = 'xmlns="http://schemas.openxmlformats.org/package/2006/relationships"'


def workbook(sheets, extra="", hidden=()):
    """`sheets` maps a title to its rows, or to the XML of its rows."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        listed = related = ""
        for at, (title, rows) in enumerate(sheets.items(), 1):
            state = "hidden" if title in hidden else "visible"
            listed += f'<sheet name="{title}" sheetId="{at}" state="{state}" r:id="r{at}"/>'
            related += (
                f'<Relationship Id="r{at}" Type="{_RELATIONS}/worksheet" Target="worksheets/s{at}.xml"/>'
            )
            body = rows if isinstance(rows, str) else "".join(_row(*each) for each in enumerate(rows, 1))
            archive.writestr(
                f"xl/worksheets/s{at}.xml",
                f"<worksheet {_MAIN}><sheetData>{body}</sheetData>{extra}</worksheet>",
            )
        archive.writestr(
            "xl/workbook.xml",
            f'<workbook {_MAIN} xmlns:r="{_RELATIONS}"><sheets>{listed}</sheets></workbook>',
        )
        archive.writestr("xl/_rels/workbook.xml.rels", f"<Relationships {_PACKAGE}>{related}</Relationships>")
        archive.writestr(
            "_rels/.rels",
            f'<Relationships {_PACKAGE}><Relationship Id="r" Type="{_RELATIONS}/officeDocument" '
            'Target="xl/workbook.xml"/></Relationships>',
        )
    return data.getvalue()


def opendocument(rows):
    """`rows` holds (times, cells), and `cells` holds (times, text), as OpenDocument repeats them."""
    body = ""
    for row_times, cells in rows:
        body += f'<table:table-row table:number-rows-repeated="{row_times}">'
        for times, text in cells:
            value = f' office:value-type="string"><text:p>{text}</text:p>' if text else ">"
            body += f'<table:table-cell table:number-columns-repeated="{times}"{value}</table:table-cell>'
        body += "</table:table-row>"
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="歌">{body}</table:table>')
    return data.getvalue()


def _row(line, values):
    cells = (
        f'<c r="{chr(65 + at)}{line}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        if isinstance(value, str)
        else f'<c r="{chr(65 + at)}{line}"><v>{value}</v></c>'
        for at, value in enumerate(values)
        if value is not None
    )
    return f'<row r="{line}">{"".join(cells)}</row>'
