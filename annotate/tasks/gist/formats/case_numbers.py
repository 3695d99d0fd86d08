"""Case numbers as compilations print them, slips included, in lines that have been squeezed."""

import re

from models_app.gist.text.dates import NUMERAL, read_number

# 字 or 第 may be missing. Joined cases may share all but their last number: 第101、109號.
CASE = (
    rf"({NUMERAL})(?:年度?|度|,)([^\d,、。年]{{1,6}}?)(?:字第?|第|,|(?=\d))({NUMERAL})"
    rf"((?:號?[、,及]第?{NUMERAL}(?=[、,及號])){{0,20}})"
)
_CASE = re.compile(CASE)

CaseNumber = tuple[int, str, int]


def cases_in(line: str) -> list[CaseNumber]:
    return [
        (read_number(year), word, read_number(number))
        for year, word, first, more in _CASE.findall(line.replace("臺", "台"))
        for number in (first, *re.findall(NUMERAL, more))
    ]


def written(case: CaseNumber) -> str:
    return "{}年度{}字第{}號".format(*case)
