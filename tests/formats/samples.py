"""Texts for the tests of files and commands. The cases, people and shops are all fictional."""

import csv
import io
import json

from openpyxl import Workbook

from models_app.problems import Problem

HOLDING = (
    "按刑事訴訟之被告，於審判中有詰問證人之權利，法院不得任意剝奪。"
    "是證人未經詰問之陳述，除有法定例外情形者外，自不得作為判斷之依據。"
)
JUDGMENT = (
    "最高法院刑事判決　　　　　　　　一一０年度台上字第九九九九號\r\n"
    "上　訴　人　許功蓋（虛構）\r\n"
    "    主  文\r\n"
    "原判決撤銷，發回臺灣高等法院。\r\n"
    "    理  由\r\n"
    "一、本件原判決認定上訴人於虛構之倉庫裏竊取貨物，固非無見。\r\n"
    f"二、惟{HOLDING[:26]}\r\n    {HOLDING[26:]}\r\n"
    "三、上訴意旨指摘及此，非無理由，應將原判決撤銷。\r\n"
    "中    華    民    國   110    年    3     月    4     日\r\n"
)
STORY = "架空の町で雨が降ったので、表通りの店は客が減った。道が凍ったため、バスが遅れた。"


def json_lines(*rows):
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def saved(folder, content, name="in.txt"):
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def read(reader, folder, content, name="in.txt"):
    """The good records, and the messages about the rest."""
    outcomes = list(reader(saved(folder, content, name), name))
    return (
        [outcome for outcome in outcomes if not isinstance(outcome, Problem)],
        [str(outcome) for outcome in outcomes if isinstance(outcome, Problem)],
    )


def delimited(rows, separator=","):
    text = io.StringIO(newline="")
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
