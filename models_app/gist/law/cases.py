"""Which case a judgment decides, read from its record and its text."""

import datetime
import re
from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

from models_app.gist.text.dates import NUMERAL, read_date, read_number, squeeze
from models_app.gist.text.header import read_header
from models_app.gist.text.lines import lines
from models_app.gist.text.margins import drop_margins
from models_app.gist.text.sections import find_parts, is_record
from models_app.gist.text.titles import COURT

CASE_TYPES = {
    "criminal": "刑事",
    "civil": "民事",
    "administrative": "行政",
    "disciplinary": "懲戒",
    "constitutional": "憲法",
}
# What the Supreme Administrative Court was called until 2000.
FORMER_ADMINISTRATIVE_COURT = "行政法院"
_TYPE_BY_LETTER = dict(zip("MVAPC", CASE_TYPES, strict=True))
_COURT_BY_CODE = {
    "TPS": "最高法院",
    "TPA": "最高行政法院",
    "TPH": "臺灣高等法院",
    "JCC": "憲法法庭",
}
# The third letter of a court's code: district court, its summary division, high court.
_LEVEL_BY_LETTER = {"D": "district", "E": "district", "H": "high"}
# The first word found in a court's name decides.
_LEVELS = {
    "憲法": "constitutional",
    "大法官": "constitutional",
    "最高": "supreme",
    "地方": "district",
    "簡易庭": "district",
    "少年": "district",
    "高等": "high",
    "智慧財產": "high",
}

_JID = re.compile(r"([A-Z]{3})([A-Z]),(\d{1,3}),([^,]+),(\d{1,8})(?:,(\d{8}))?")
_TITLE_LINE = re.compile(f"(?P<court>{COURT})(?P<rest>[^，。]{{0,40}}?)(?P<form>判決|裁定)")
_FORMER_TITLE_LINE = re.compile(
    f"[ -~]?(?P<court>{FORMER_ADMINISTRATIVE_COURT})(?P<rest>)(?P<form>判決|裁定)"
)
# Orders and notices open as judgments do, but may have no headings to end their captions.
_OTHER_TITLE_LINE = re.compile(f"(?P<court>{COURT})(?:支付命令|公示催告|決定書)[^，。]{{0,30}}")
_SIGNING_COURT = re.compile(rf"({COURT})[^,。]{{0,12}}?(?:庭|處|$)")
_NUMBER = re.compile(f"({NUMERAL})(?:年度?|度)([^，。年]{{1,10}}?)字第?({NUMERAL})號")
_CONSTITUTIONAL_YEAR = re.compile("年度(?=(?:憲判|憲裁|憲暫裁|審裁|統判|統裁)字)")
_HEADER_NUMBER = re.compile(r"裁判字號】?:?(\d{1,3}),([^,]{1,10}),(\d{1,8})")
_HEADER_DATE = re.compile("裁判日期】?:?(.{0,20})")
_HEADER_TITLE = re.compile(r"裁判案由[】：:\s]*+([^\r\n【]{1,80})")
_PREAMBLE_TITLE = re.compile("(?:因|間)(?:被告等?)?(?:請求)?([^，。,]{1,40}?)(?:案件|事件)")
_CRIMINAL_RECORD = re.compile("公訴人|犯罪事實|處罰條文")
_OPENING = 3000
_PREAMBLE = 600
_SIGNATURES = 300


@dataclass(frozen=True)
class Case:
    """Whatever could not be read is empty."""

    court: str
    level: str
    case_type: str
    number: str
    date: datetime.date | None
    title: str
    form: str

    @property
    def citation(self) -> str:
        named = self.form and self.case_type in ("criminal", "civil")
        case_type = CASE_TYPES[self.case_type] if named else ""
        return f"{self.court}{as_cited(self.number)}{case_type}{self.form}"

    @property
    def category(self) -> str:
        """The court's level and the case type, such as "supreme/criminal"."""
        return f"{self.level}/{self.case_type}"


def as_cited(number: str) -> str:
    """The Constitutional Court numbers its decisions by 年, and only its dockets by 年度."""
    return _CONSTITUTIONAL_YEAR.sub("年", number)


def read_case(text: str, given: Mapping[str, str] = MappingProxyType({})) -> Case:
    """`given` beats the text. It may hold id, court, case_type, date, title, year, word, number."""
    record = _from_id(squeeze(str(given.get("id") or "")))
    record |= {key: squeeze(str(value)) for key, value in given.items() if value}
    text = drop_margins(text)
    header, parts = read_header(text), find_parts(text)
    # Past the caption, courts and numbers are those of other cases. So are those in a gist.
    opening = text[header.end : header.end + _OPENING]
    caption_end = parts[1].start - header.end if len(parts) > 1 else _OPENING
    own_caption = squeeze(opening[:caption_end])
    if parts[0].role != "caption":
        own_caption = ""
    caption = f"裁判字號{squeeze(header.number)}。{own_caption}" if header.number else own_caption
    title_line = _TITLE_LINE.search(caption.replace("台", "臺")) or _FORMER_TITLE_LINE.match(
        own_caption
    )
    if not title_line and (
        title_line := _OTHER_TITLE_LINE.match(squeeze(text[:300]).replace("台", "臺"))
    ):
        caption = own_caption = title_line[0]
    printed = {"court": "", "rest": "", "form": ""} | (title_line.groupdict() if title_line else {})

    if is_record(opening):
        is_criminal = _CRIMINAL_RECORD.search(squeeze(opening))
        printed["form"] = "判決"
        if not _case_type(printed["rest"] + printed["court"]):
            printed["rest"] = "刑事" if is_criminal else "民事" * ("原告" in own_caption)

    closing = next((part.start for part in parts if part.role == "closing"), len(text))
    court = (
        record.get("court", "")
        or printed["court"]
        or squeeze(header.court)
        or _COURT_BY_CODE.get(record.get("code", ""), "")
        or _signing_court(text, closing)
    ).replace("台", "臺")
    header_date = _HEADER_DATE.search(caption)
    return Case(
        court=court,
        level=next((level for word, level in _LEVELS.items() if word in court), "")
        or ("supreme" if court == FORMER_ADMINISTRATIVE_COURT else "")
        or _LEVEL_BY_LETTER.get(record.get("code", "")[2:], ""),
        case_type=_case_type(record.get("case_type", ""))
        or _case_type(printed["rest"])
        or _case_type(court),
        number=_number(record, caption),
        date=read_date(record.get("date", ""))
        or read_date(header.date or (header_date[1] if header_date else ""))
        or read_date(text[closing : closing + 100]),
        title=str(given.get("title") or "").strip()
        or header.title.partition("【")[0].strip()
        or _title(opening[: caption_end + _PREAMBLE], len(own_caption)),
        form=printed["form"],
    )


def _signing_court(text: str, closing: int) -> str:
    signatures = (
        squeeze(text[start:end]) for start, end in lines(text, closing, closing + _SIGNATURES)
    )
    return next((found[1] for line in signatures if (found := _SIGNING_COURT.match(line))), "")


def _from_id(identifier: str) -> dict[str, str]:
    if not (jid := _JID.match(identifier)):
        return {"number": identifier} if re.fullmatch(r"釋字第\d+號", identifier) else {}
    code, letter, year, word, number, date = jid.groups("")
    return {
        "code": code,
        "case_type": _TYPE_BY_LETTER.get(letter, ""),
        "year": year,
        "word": word,
        "number": number,
        "date": date,
    }


def _case_type(written: str) -> str:
    for name, chinese in CASE_TYPES.items():
        if name in written.lower() or chinese in written:
            return name
    return "civil" if "家事" in written else ""


def _number(record: Mapping[str, str], caption: str) -> str:
    found = _NUMBER.search(record.get("number", ""))
    found = found or _HEADER_NUMBER.search(caption) or _NUMBER.search(caption)
    found = found or _NUMBER.search(record.get("id", ""))
    year, word, number = found.groups() if found else ("", "", "")
    year = record["year"] if re.fullmatch(NUMERAL, record.get("year", "")) else year
    number = record["number"] if re.fullmatch(NUMERAL, record.get("number", "")) else number
    word = record.get("word", word).removesuffix("字")
    if not (year and word and number):
        return record["number"] if record.get("number", "").endswith("號") else ""
    # The Supreme Court's 字別 is written 台, whatever the spelling of place names.
    return f"{read_number(year)}年度{word.replace('臺', '台')}字第{read_number(number)}號"


def _title(opening: str, caption_length: int) -> str:
    if not caption_length:
        return ""
    if header := _HEADER_TITLE.search(opening):
        return header[1].strip()
    preamble = _PREAMBLE_TITLE.search(squeeze(opening), caption_length, caption_length + 120)
    # Some preambles give the case's number before its title.
    return _NUMBER.split(preamble[1])[-1] if preamble else ""
