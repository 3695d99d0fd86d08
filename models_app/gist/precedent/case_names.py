"""One name for each case, however it is written, so that a citation finds its judgment."""

import re

from models_app.gist.law.cases import FORMER_ADMINISTRATIVE_COURT, Case, as_cited

SUPREME_COURT = "最高法院"
SUPREME_ADMINISTRATIVE_COURT = "最高行政法院"
CONSTITUTIONAL_COURT = "憲法法庭"
JUDICIAL_YUAN = "司法院"

# Renamed courts go by their present names, as they do in the Judicial Yuan's records.
_RENAMED = {
    FORMER_ADMINISTRATIVE_COURT: SUPREME_ADMINISTRATIVE_COURT,
    "臺灣板橋地方法院": "臺灣新北地方法院",
    "智慧財產法院": "智慧財產及商業法院",
}
_IN_FUJIAN = re.compile("金門|連江")
_HAS_A_PROVINCE = re.compile("高等法院|..(?:地方|少年(?:及家事)?)法院")


def case_name(case: Case) -> str:
    """What `Citation.case` is when this case is cited. Empty if it has no court or number."""
    if case.number.startswith("釋字"):
        return JUDICIAL_YUAN + case.number
    return court_name(case.court) + as_cited(case.number) if case.court and case.number else ""


def court_name(written: str) -> str:
    name = written.replace("台", "臺").replace("地院", "地方法院").replace("高院", "高等法院")
    if _HAS_A_PROVINCE.match(name):
        name = ("福建" if _IN_FUJIAN.search(name) else "臺灣") + name
    # A summary division numbers its cases as its district court.
    name = re.sub("(?<=地方法院).+", "", name)
    return _RENAMED.get(name, name)
