"""Judgments for tests. Every case, person, statute and holding here is fictional."""

import random
import textwrap

from hypothesis import settings
from hypothesis import strategies as st

from models_app.gist.examples import Example
from models_app.gist.reflow import clean
from models_app.gist.text.parse import parse

RULE = (
    "按虛構燈塔法第3條所稱看守，係指對於燈火有事實上管領之人而言，不以受有報酬為必要。"
    "倘行為人僅偶然在場，既無管領之意思，亦無管領之行為，自不得論以該條之罪。"
)
APPLICATION = "本件原判決認定上訴人於109年3月4日受託照料燈塔，已詳述其憑據，核無違誤。"
CAPTION = ["最高法院刑事判決　　　　110年度台上字第9999號", "上　訴　人　虛小明"]
PREAMBLE = "上列上訴人因違反虛構燈塔法案件，不服第二審判決，提起上訴，本院判決如下："
REASONS = [
    "一、上訴意旨略稱：上訴人未曾領取薪資，並非看守，原判決適用法則不當等語。",
    f"二、{RULE}{APPLICATION}",
    "三、綜上，本件上訴違背法律上之程式，應予駁回。",
]
CLOSING = ["中　華　民　國　110　年　5　月　6　日", "刑事第一庭審判長法官　虛大同"]
TABLE = "┌──┬────────┐\n│編號│按燈油應予沒收。│\n└──┴────────┘"


def wrap(paragraph, width=22, newline="\n", indent="    "):
    return newline.join(textwrap.wrap(paragraph, width, subsequent_indent=indent))


def judgment(reasons=REASONS, *, newline="\n", indent="    ", caption=CAPTION):
    body = [wrap(paragraph, 28, newline, indent) for paragraph in reasons]
    head = [*caption, wrap(PREAMBLE, 28, newline, ""), "　　主　　文", "上訴駁回。", "　　理　　由"]
    return newline.join([*head, *body, *CLOSING])


def read(text, spans):
    return [clean(text, *span) for span in spans]


def sentences(text):
    return read(text, parse(text).sentences)


def paragraphs(text, role="body"):
    return read(text, [(at.start, at.end) for at in parse(text).paragraphs if at.role == role])


_THINGS = ["燈塔", "渡船", "風車", "水井", "茶園", "鐘樓", "糧倉", "吊橋", "鹽田", "驛站"]
_ACTS = ["看守", "出借", "修繕", "占用", "拆除", "點交", "丈量", "封閉"]


def examples(count, *, seed=0, choose="按", caption=CAPTION):
    """Judgments of shuffled items, whose gist is the one sentence that holds `choose`."""
    chance = random.Random(seed)
    made = []
    for _ in range(count):
        thing, act, day = chance.choice(_THINGS), chance.choice(_ACTS), chance.randrange(10**6)
        items = [
            f"按{thing}法所稱{act}，係指對於{thing}有事實上管領之人而言，不以受有報酬為必要。",
            f"上訴意旨略稱：上訴人未曾{act}{thing}，原判決適用法則不當等語。",
            f"經查證人已證述上訴人{act}{thing}之經過，有卷附第{day}號筆錄可稽。",
            f"原判決就{thing}之價額已詳述其憑據，核無違誤。",
            "其餘上訴理由均係就枝節事項再事爭執，難認適法。",
        ]
        chance.shuffle(items)
        numbered = [f"{number}、{item}" for number, item in zip("一二三四五", items, strict=True)]
        text = judgment(numbered, caption=caption)
        spans = [span for span in parse(text).sentences if choose in clean(text, *span)]
        made.append(Example(text, spans))
    return made


_PIECES = [
    *"。；，：︰「」（）、 \u3000\n\t\r│┌─按甲a1０𠮷\ufe00\uf6b0\uf967\x0c\u2028",
    *["\r\n", "\n    ", "主文", "主　文", "理　由", "事實", "附表", "一、", "㈠", "（一）", "⒈"],
    *["中華民國110年5月6日", "法官", "判決如下：", *CAPTION, PREAMBLE, RULE, TABLE],
]
# Pieces of judgments in any order, which reach far more of the parser than random characters.
jumbles = st.lists(st.sampled_from(_PIECES) | st.text(max_size=2), max_size=40).map("".join)
quickly = settings(max_examples=200, deadline=None, derandomize=True, database=None)
