"""Finds a judgment's parts: front matter, the headed sections, the signatures, appendices."""

import re
from dataclasses import replace

from models_app.gist.text.dates import squeeze
from models_app.gist.text.gist_below import gist_below
from models_app.gist.text.header import read_header
from models_app.gist.text.lines import WIDEST_WRAP, lines
from models_app.gist.text.markers import MARKER
from models_app.gist.text.parts import JudgmentPart
from models_app.gist.text.titles import RECORD_TITLE

_GAP = r"[^\S\r\n]{0,12}+"
_HEADINGS = {
    "主文": "holding",
    "解釋文": "holding",
    "犯罪事實及理由": "reasons",
    "事實及理由要領": "reasons",
    "事實及理由": "reasons",
    "事實與理由": "reasons",
    "事實暨理由": "reasons",
    "理由要領": "reasons",
    "解釋理由書": "reasons",
    "理由書": "reasons",
    "理由": "reasons",
    "犯罪事實": "facts",
    "事實": "facts",
}
_HEADING = re.compile(
    "(?P<word>{})(?:{}[：:︰])?".format("|".join(_GAP.join(word) for word in _HEADINGS), _GAP)
)
# The record of a judgment that was read out numbers its headings.
_RECORD_HEADINGS = _HEADINGS | {
    "犯罪事實要旨": "facts",
    "事實要旨": "facts",
    "理由要旨": "reasons",
    "處罰條文": "reasons",
}
_RECORD_HEADING = re.compile(r"[一二三四五六壹貳參肆]、(?P<word>[^:;]{2,7})[:;]?")
_RUN_IN_HEADING = re.compile(rf"(?:^|(?<=[。：:︰\s])){_HEADING.pattern}")
_PROSE_GOES_ON = re.compile("[欄中內部之所及與，。、；]|不備|矛盾|如下|略|[審上]")
_REASONS_OPEN = re.compile("本件|按|緣|上訴人|原告|聲請|抗告")
_NUMBER = r"[\d○〇Ｏ零元一二三四五六七八九十廿卅百\s]{1,40}+"
_DATE = re.compile(f"{_GAP.join('中華民國')}{_NUMBER}年{_NUMBER}月{_NUMBER}日")
_SIGNATURE = re.compile(rf"[^，。；]{{0,160}}?(?:法{_GAP}官|書{_GAP}記{_GAP}官|事務官)")
_APPENDIX = re.compile(rf"[【（(]?(?:附{_GAP}[表件錄圖註]|計{_GAP}算{_GAP}書)")
_COURT_FIRST = re.compile(
    r"\s*+(?:【?裁判字號|[^\r\n，。]{0,20}法院[^\r\n，。]{0,30}(?:判決|裁定)\s)"
)
_PREAMBLE = re.compile("(?:[上右]列|上開|右)[^\r\n，。]{0,30}?(?:因|間|案件|事件)")
# A line such as （本件已確定，不得上訴。） belongs to the caption, whatever its punctuation.
_NOTE = re.compile(r"[（(](?:[^（()）]|[（(][^（()）]*+[）)])*+[）)]|【[^【】]*+】|〔[^〔〕]*+〕")
# Of a heading, a date or an appendix. Most lines can be passed over at a glance.
_FIRST_CHARACTERS = {*(word[0] for word in _HEADINGS), *"中【（(附計"}
_LONGEST_TITLE = 24
_TITLE_CHARACTERS = 100


def find_parts(text: str) -> list[JudgmentPart]:
    header = read_header(text)
    is_a_record = is_record(text[header.end :])
    if not header.gist:
        parts = _parts(text, is_a_record, has_header=header.end > 0)
        start, gist = gist_below(text, parts)
        if gist:
            parts.append(JudgmentPart(start, "closing", "end"))
            parts.sort(key=lambda part: part.start)
        return parts
    # The court's own gist belongs to the caption, so that it is never proposed.
    below = _parts(text[header.end :], is_a_record, has_header=True)
    moved = (replace(part, start=part.start + header.end) for part in below)
    return [JudgmentPart(0, "caption", "front"), *(one for one in moved if one.role != "caption")]


def is_record(text: str) -> bool:
    """Whether it opens as a 宣示判決筆錄."""
    return "錄" in text[:_TITLE_CHARACTERS] and bool(
        RECORD_TITLE.match(squeeze(text[:_TITLE_CHARACTERS]))
    )


def _parts(text: str, is_a_record: bool, *, has_header: bool) -> list[JudgmentPart]:
    parts: list[JudgmentPart] = []
    section = "front"
    previous = ""
    for start, end in lines(text, 0, len(text)):
        line = text[start:end]
        if len(line) > WIDEST_WRAP and not _DATE.fullmatch(line):
            found = _run_in_parts(text, start, end, section)
        elif is_a_record and section not in ("end", "appendix") and (new := _record_section(line)):
            found = _headed(start, end, new)
        elif line[0] in _FIRST_CHARACTERS or not previous:
            found = _line_parts(text, start, end, section, previous)
        else:
            found = []
        if found:
            parts += found
            section = found[-1].section
        previous = line
    return _opening_parts(text, parts, is_a_record or has_header) + parts


def _record_section(line: str) -> str | None:
    heading = _RECORD_HEADING.fullmatch(squeeze(line))
    return _RECORD_HEADINGS.get(heading["word"]) if heading else None


def _opening_parts(text: str, later: list[JudgmentPart], has_caption: bool) -> list[JudgmentPart]:
    end = later[0].start if later else len(text)
    headed = bool(later) and later[0].role == "heading" and later[0].section != "appendix"
    if not (headed or has_caption or _COURT_FIRST.match(text)):
        return [JudgmentPart(0, "body", "reasons")]
    section = "front" if headed else "reasons"
    for start, stop in lines(text, 0, end):
        if _NOTE.fullmatch(text, start, stop):
            continue
        prose = "。" in text[start:stop] or "，" in text[start:stop]
        preamble = (_PREAMBLE.search if prose else _PREAMBLE.match)(text, start, stop)
        if preamble or (prose and "案由" not in text[start : start + 6]):
            return [
                JudgmentPart(0, "caption", "front"),
                JudgmentPart(preamble.start() if preamble else start, "body", section),
            ]
    return [JudgmentPart(0, "caption", "front")]


def _line_parts(text: str, start: int, end: int, section: str, previous: str) -> list[JudgmentPart]:
    """The parts that begin with this line, where the text has its line breaks."""
    wrapped_onto = len(previous) > _LONGEST_TITLE and previous[-1] not in "。：:︰）)」┘"
    if heading := _HEADING.fullmatch(text, start, end):
        if wrapped_onto and section != "front" and text[end - 1] in "：:︰":
            return []
        return _headed(start, end, section if section == "appendix" else _section_of(heading))
    if section in ("end", "appendix"):
        if not _APPENDIX.match(text, start, end) or (wrapped_onto and section == "appendix"):
            return []
        if end - start <= _LONGEST_TITLE and text[end - 1] != "。":
            return _headed(start, end, "appendix")
        return [JudgmentPart(start, "body", "appendix")]
    if date := _DATE.match(text, start, end):
        spaced_out = text[start + 1].isspace()
        signed = _SIGNATURE.match(text, date.end())
        if date.end() == end and (spaced_out or signed or not wrapped_onto):
            return [JudgmentPart(start, "closing", "end")]
    return _run_in_parts(text, start, end, section) if not previous else []


def _run_in_parts(text: str, start: int, end: int, section: str) -> list[JudgmentPart]:
    """The parts that begin inside a line that was never wrapped, or has lost its breaks."""
    parts: list[JudgmentPart] = []
    if section == "appendix":
        return parts
    if section != "end":
        for heading in _RUN_IN_HEADING.finditer(text, start, end):
            if _opens_section(text, heading, section):
                section = _section_of(heading)
                parts += _headed(heading.start(), heading.end(), section)
        signed = _run_in_closing(text, parts[-1].start if parts else start, end)
        if section == "front" or signed is None:
            return parts
        parts.append(JudgmentPart(signed, "closing", "end"))
        start = signed
    if appendix := _APPENDIX.search(text, start, end):
        parts.append(JudgmentPart(appendix.start(), "body", "appendix"))
    return parts


def _opens_section(text: str, heading: re.Match[str], section: str) -> bool:
    """Tell a heading from the same word in prose, by the order of sections and what follows."""
    new = _section_of(heading)
    after = text[heading.end() : heading.end() + 40].lstrip()
    before = text[max(heading.start() - 40, 0) : heading.start()].rstrip()
    if new == "holding":
        announced = not before or before.rstrip("：:︰").endswith(("如下", "如左"))
        return section == "front" and announced and not after.startswith(("。", "，", "欄", "所"))
    if section == "front":
        return not before and bool(MARKER.match(after))
    if section not in ("holding", "facts") or new == section or not before.endswith("。"):
        return False
    if MARKER.match(after) or _REASONS_OPEN.match(after):
        return True
    return section == "holding" and not _PROSE_GOES_ON.match(after)


def _run_in_closing(text: str, start: int, end: int) -> int | None:
    for date in _DATE.finditer(text, start, end):
        before = text[max(date.start() - 40, 0) : date.start()].rstrip()
        signed = _SIGNATURE.match(text, date.end())
        # Prose that cites a dated ruling of some judge soon reaches a comma.
        if before.endswith("。") and signed and "，" not in text[signed.end() : signed.end() + 12]:
            return date.start()
    return None


def _section_of(heading: re.Match[str]) -> str:
    return _HEADINGS["".join(heading["word"].split())]


def _headed(start: int, end: int, section: str) -> list[JudgmentPart]:
    return [JudgmentPart(start, "heading", section), JudgmentPart(end, "body", section)]
