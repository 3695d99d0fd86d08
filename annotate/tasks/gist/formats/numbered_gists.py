"""The gists with which a compilation opens, each under the numbers of its cases."""

import re
from dataclasses import dataclass, field

from annotate.tasks.gist.formats.case_numbers import CASE, CaseNumber, cases_in
from models_app.gist.text.dates import NUMERAL
from models_app.gist.text.header import label_at

BANNER = re.compile(r".{0,12}法院裁判書-*.{0,4}類")
STATUTES = re.compile("【?(參考|相關)法條")
_LINK = "(裁判書全文)"
_HEADING = re.compile(
    rf"(?:(?P<ordinal>{NUMERAL}[、.])|(?P<bracketed>\({NUMERAL}\)、?))?"
    rf"(?P<cases>(?:最高法院)?{CASE}[^。]{{0,80}}?(?:號|判決|裁定|全文\))、?)"
)
# What a heading may hold beside its case numbers.
_NO_PROSE = re.compile(r"(?:最高法院|[刑民]事|判決|裁定|裁判書全文|[號等及、,()])*+")


@dataclass
class NumberedGist:
    # Several, where cases were joined.
    cases: list[CaseNumber]
    lines: list[str] = field(default_factory=list)
    # Whether its heading is a bare case number, which a list of contents has too.
    is_doubtful: bool = False

    @property
    def text(self) -> str:
        text = "".join(self.lines).strip()
        name, start = label_at(text, 0, len(text.partition("\n")[0].rstrip())) or ("", 0)
        return text[start:].lstrip() if name == "gist" else text


def numbered_gists(lines: list[str], bare: list[str]) -> list[NumberedGist]:
    """`bare` has the squeezed lines that stand before the first full text."""
    gists: list[NumberedGist] = []
    speaks_of_gists = any("要旨" in line or STATUTES.match(line) for line in bare)
    is_open, above = False, ""
    for line, squeezed in zip(lines, bare, strict=False):
        heading = _HEADING.fullmatch(squeezed)
        is_plain = heading and _NO_PROSE.fullmatch(re.sub(CASE, "", heading["cases"]))
        is_numbered = heading and (heading["ordinal"] or heading["bracketed"])
        if heading and is_plain and not is_numbered and is_open and not gists[-1].text:
            gists[-1].cases += cases_in(heading["cases"])
        elif heading and (
            (heading["ordinal"] and (is_plain or "," not in squeezed))
            or (is_plain and squeezed.endswith(_LINK))
        ):
            gists.append(NumberedGist(cases_in(heading["cases"])))
            is_open = True
        elif heading and is_plain and speaks_of_gists and not (is_open and _goes_on(above)):
            gists.append(NumberedGist(cases_in(heading["cases"]), is_doubtful=True))
            is_open = True
        elif STATUTES.match(squeezed) or BANNER.match(squeezed):
            is_open = False
        elif is_open and squeezed != _LINK:
            gists[-1].lines.append(line)
        above = squeezed or above
    return [gist for gist in gists if not gist.is_doubtful or "。" in gist.text]


def _goes_on(line: str) -> bool:
    return not line.rstrip(")」").endswith("。")
