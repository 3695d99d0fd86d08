"""Finds the numbers of cases in condensed text, and works out which court each is from."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from models_app.gist.law.cases import as_cited
from models_app.gist.precedent.case_names import (
    CONSTITUTIONAL_COURT,
    JUDICIAL_YUAN,
    SUPREME_ADMINISTRATIVE_COURT,
    SUPREME_COURT,
    court_name,
)
from models_app.gist.text.dates import read_number, squeeze

_DIGIT = "[0-9\uf7af○〇OΟ零一二三四五六七八九十廿卅百千]"
# The 字別 says what kind of case it is. These are known well enough to be read with no 字 or 年.
_SUPREME_WORD = "台(?:簡上|簡抗|簡聲|上|抗|非|再|聲|覆|附|職|特)大?|[渝滬]上|[渝滬]抗"
_KNOWN_WORD = f"{_SUPREME_WORD}|憲判|憲裁|判|裁|上|抗|非"
_ANY_WORD = rf"(?:(?![年月日第號院字釋])[\u4e00-\u9fff\u3220-\u3229]|\({_DIGIT}{{1,2}}\)){{1,8}}"
_SERIAL = f"(?P<number>{_DIGIT}{{1,9}}+)號?"
_REFERENCE = re.compile(
    f"(?P<year>(?<!{_DIGIT}){_DIGIT}{{1,6}}+)"
    f"(?:[年度]++(?P<word>{_ANY_WORD})(?:字第*|第(?={_DIGIT}++號))"
    f"|(?:年度?|[),.])?(?P<known>{_KNOWN_WORD})字?[,.]?第?){_SERIAL}"
    f"|(?P<series>釋字|院解字|(?<=司法院)院字|(?<=年)院字|(?<=司法院)解釋(?=第))第?"
    f"(?P<serial>{_DIGIT}{{1,9}}+)號?"
)
# A serial number, with the character before it.
_HINT = re.compile(f"[字上抗非再聲覆附職特大判裁第][,.]?{_DIGIT}++(?![條項款])")
_KIND = "(?:民事|刑事|行政|確定|大法庭|判決|判例|裁定|裁判|先例|解釋|意旨|要旨|參照)"
# A further number of the same year, as in 第九九○號、第一二三三號 or 第990、1233號.
_FURTHER = re.compile(
    f"{_KIND}*+[、,及與和暨]+(?P<cited>(?:同院)?(?:同年度?)?(?:(?P<word>{_KNOWN_WORD})字?)?第?"
    f"(?=(?:{_DIGIT}++[、及與和]第?){{0,20}}+{_DIGIT}++(?:號|判|裁定|解釋)){_SERIAL})"
)
_JOINED = re.compile(f"(?:{_KIND}|[、,;及與和暨並]|以及|著有|民國){{0,8}}")
_PLACES = (
    "台北|新北|板橋|士林|桃園|新竹|苗栗|台中|南投|彰化|雲林|嘉義|台南|高雄|橋頭|屏東|台東|花蓮|宜蘭"
    "|基隆|澎湖|金門|連江"
)
_COURT = (
    f"(?:最高行政|最高|(?:{_PLACES})高等行政|智慧財產(?:及商業)?|(?<!高等)行政)法院|憲法法庭"
    f"|(?:台灣|福建)?(?:(?:高等法院|高院)(?:(?:{_PLACES})分院)?"
    f"|(?:{_PLACES})(?:地方法院|地院|少年(?:及家事)?法院))"
)
_BEFORE_A_NUMBER = (
    rf"(?:{_KIND}|著有|分別|民國|另案|..簡易庭|第?{_DIGIT}*庭|{_DIGIT}+年{_DIGIT}+月{_DIGIT}+日"
    r"|[亦曾迭已業早於以之在前另即著有所見(:「,])"
)
_COURT_BEFORE = re.compile(
    f"(?:(?P<named>{_COURT})|(?P<own>本院|鈞院|貴院|大院)|(?P<same>同院|該院)"
    f"|(?P<unnamed>原審|法院|檢察署|地檢署)){_BEFORE_A_NUMBER}{{0,6}}$"
)
_YUAN_BEFORE = re.compile(f"(?:司法院|本院)?(?:大法官(?:會議)?)?(?:{_DIGIT}+年度?)?$")
_CASE_TYPE = re.compile(f"(?:[、及與和第號]|{_DIGIT}){{0,40}}+(民事|刑事)")
_CASE_TYPES = {"民事": "civil", "刑事": "criminal"}
_LOOK_BACK = 45
_LOOK_AROUND = 24
# Until this year of the Republic, the Supreme Court's 字別 had no 台.
_LAST_MAINLAND_YEAR = 38
_LAST_YEAR = 200


@dataclass(frozen=True)
class Reference:
    start: int
    end: int
    court: str
    # As `Case.citation` writes it.
    number: str
    case_type: str
    # Whether it continues a list that the reference before it is in.
    joined: bool


def find_references(text: str, own_court: str) -> Iterator[Reference]:
    """`text` is `Condensed`. A number whose court cannot be told, such as a letter's, is left."""
    position, last_court = 0, ""
    last: Reference | None = None
    for found in _matches(text):
        if found.start() < position:
            continue
        floor = max(position, found.start() - _LOOK_BACK)
        position = found.end()
        if found["series"]:
            before = _YUAN_BEFORE.search(text, floor, found.start())
            start, court = before.start() if before else found.start(), JUDICIAL_YUAN
            year, word = "", found["series"].replace("解釋", "釋字").removesuffix("字")
        else:
            listed = last and _JOINED.fullmatch(text, last.end, found.start())
            start, court = _court_of(found, floor, own_court, last_court, bool(listed))
            year = f"{read_number(found['year'])}年度"
            word = squeeze(found["word"] or found["known"])
        if not court:
            continue
        joined = bool(last and _JOINED.fullmatch(text, last.end, start))
        serial = found["number"] or found["serial"]
        while True:
            stated = _CASE_TYPE.match(text, position)
            number = as_cited(f"{year}{word}字第{read_number(serial)}號")
            case_type = _CASE_TYPES[stated[1]] if stated else ""
            yield (last := Reference(start, position, court, number, case_type, joined))
            if not (further := _FURTHER.match(text, position)):
                break
            start, position = further.span("cited")
            word, serial, joined = further["word"] or word, further["number"], True
        last_court = last_court if court == JUDICIAL_YUAN else court


def _matches(text: str) -> Iterator[re.Match[str]]:
    """Those of `_REFERENCE`, which is slow, and so is tried only where one is likely."""
    position = 0
    while hint := _HINT.search(text, position):
        start, end = max(position, hint.start() - _LOOK_AROUND), hint.end() + _LOOK_AROUND
        found = _REFERENCE.search(text, start, end)
        if found and found.start() <= hint.start():
            yield found
            position = max(found.end(), hint.start() + 1)
        else:
            position = hint.start() + 1


def _court_of(
    found: re.Match[str], floor: int, own_court: str, last_court: str, listed: bool
) -> tuple[int, str]:
    """Where the reference starts, with the name of its court; and that court, if it can be told."""
    year, word = read_number(found["year"]), found["word"] or found["known"]
    before = _COURT_BEFORE.search(found.string, floor, found.start())
    start = before.start() if before and not before["unnamed"] else found.start()
    if not 0 < year < _LAST_YEAR or re.search("偵|^他$", word):
        return start, ""
    if re.fullmatch(_SUPREME_WORD, word):
        return start, SUPREME_COURT
    if word.startswith("憲"):
        return start, CONSTITUTIONAL_COURT
    if before and before["named"]:
        return start, court_name(before["named"])
    if word in ("判", "裁") and re.search("[字號]", found[0]):
        return start, SUPREME_ADMINISTRATIVE_COURT
    if before and before["own"] and own_court:
        return start, court_name(own_court)
    if listed or (before and before["same"]):
        return start, last_court
    early = year <= _LAST_MAINLAND_YEAR and word in ("上", "抗", "非")
    return start, SUPREME_COURT if early and re.search("[字號]", found[0]) else ""
