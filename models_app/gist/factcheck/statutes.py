"""Which law a citation names. Running text does not mark where a name begins."""

import re

_ENDING = r"(?:法|條例|規則|細則|通則|準則|標準|要點|規程|公約|條文|注意事項)"
_NAME = re.compile(rf"([\u4e00-\u9fff]{{0,20}}{_ENDING})[」』》〉]?(?:\([^()]{{1,30}}\))?$")
_REACH = 56
# Words that lead up to a name. One that is part of a name cuts every mention of it alike.
_LEAD = re.compile(
    r".*(?:[依按據照犯反於以之及與或又而即為係屬在故惟但且是如就由將乃則諸酌揆至有因除對並]"
    r"|適用|援引|援用|構成|成立|符合|該當|參考|違背|牴觸|修正[前後]?|現行|我國|行為時|中華民國)"
    r"(?=..)"
)
# Their names are so short that they would pass for abbreviations of others. Longest first.
CODES = ("陸海空軍刑法", "監獄行刑法", "移民法", "刑法", "民法", "憲法")
_BACK = re.compile(rf"(?:同|該|上開|前開|上揭|前揭|上述|前述)(辦?{_ENDING})$")
_UNNAMED = re.compile(rf"(?:^|本|新|舊|系爭|修正|現行|行為時|修正前|修正後)辦?{_ENDING}$")

# The law of a citation that could be to any.
ANY = ""


def law_before(text: str, position: int, earlier: list[str]) -> str | None:
    """The law named just before `position`, or None. `earlier` are the laws that 同法 can mean."""
    found = _NAME.search(text[max(position - _REACH, 0) : position])
    if not found:
        return None
    if back := _BACK.search(found[1]):
        return next((law for law in reversed(earlier) if law.endswith(back[1])), ANY)
    if _UNNAMED.search(found[1]):
        return ANY
    code = next((code for code in CODES if found[1].endswith(code)), None)
    return code or _LEAD.sub("", found[1], count=1)


def same_law(first: str, second: str) -> bool:
    if first == second or ANY in (first, second):
        return True
    if first in CODES or second in CODES or ("施行" in first) != ("施行" in second):
        return False
    if "施行" in first:
        return first.partition("施行")[2] == second.partition("施行")[2] and same_law(
            first.partition("施行")[0], second.partition("施行")[0]
        )
    short, long = sorted((first, second), key=len)
    rest = iter(long)
    # 證交法 is 證券交易法 with characters left out.
    abbreviated = all(character in rest for character in short)
    # 刑事訴訟法 and 民事訴訟法 end in the same four.
    return abbreviated or first[-5:] == second[-5:]
