"""Fictional judgments, laid out as the Judicial Yuan's open data is."""

import json

from tests.formats.documents import zipped
from tests.support import scenes

# By id: the folder in a month's archive, and the judgment's first line.
FILED = {
    "TPSM,112,台上,9001,20230504,1": ("最高法院刑事", "最高法院刑事判決"),
    "TPSV,112,台上,9001,20230504,1": ("最高法院民事", "最高法院民事判決"),
    "TPAA,112,上,9002,20230504,1": ("最高行政法院行政", "最高行政法院判決"),
    "TPHM,112,上訴,9003,20230504,1": ("臺灣高等法院刑事", "臺灣高等法院刑事判決"),
    "TCHM,112,上訴,9003,20230504,1": ("臺灣高等法院臺中分院刑事", "臺灣高等法院臺中分院刑事判決"),
    "TPDV,112,訴,9004,20230504,1": ("臺灣臺北地方法院民事", "臺灣臺北地方法院民事判決"),
    "CPEV,112,竹北簡,9005,20230504,1": ("竹北簡易庭(含竹東)民事", "臺灣新竹地方法院民事簡易判決"),
}


def text_of(jid: str, heading: str, seed: int) -> str:
    _, year, word, number, *_ = jid.split(",")
    body = scenes.judgments(1, start=700 + seed)[0]["text"].split("\n", 2)[2]
    return f"{heading}\n{year}年度{word}字第{number}號\n{body}"


def records() -> list[dict[str, str]]:
    return [
        {"JID": jid, "JFULL": text_of(jid, heading, seed)}
        for seed, (jid, (_, heading)) in enumerate(FILED.items())
    ]


def month(**more: bytes) -> bytes:
    files = {
        f"202305/{FILED[one['JID']][0]}/{one['JID']}.json": json.dumps(one).encode()
        for one in records()
    }
    return zipped(files | more)
