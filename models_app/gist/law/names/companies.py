"""Private businesses that the reasons name, and the short names that the text gives them."""

import re
from collections import Counter
from collections.abc import Collection, Iterator

from models_app.gist.law.names.name import BUSINESS_ENDING, MASK, TRADE, Name, brand_span
from models_app.gist.law.names.vocabulary import (
    HAN,
    NEUTRAL_IN_NAMES,
    NEVER_IN_NAMES,
    PUBLIC_BODIES,
    RARE_IN_NAMES,
    ROLES,
    TRADES,
)

_REACH = 24
_LEAD = re.compile(
    f".*(?:[^{HAN}]|{ROLES}|公司|系爭|上開|前開|[上前]揭|經營|設立|成立|擔任|任職|受[僱雇]|委[託由請]|承攬|投資(?=..{TRADES})"
    "|函[詢請覆]|查[核詢]|送請|通知|規定|中華民國|[本另該]案|有(?=..)|[依按到]"
    "|廠商|持有|所有|[時原曾現]任"
    "|[之於與及或並而且但即係為所以在是的等因被將把就亦均未不無非已應該此其各另又既雖倘則乃故惟稱向由至對從給遭經予])"
)
_TRADES_AT_END = re.compile(f"(?:{TRADES})*$")
_SHORT_NAME = re.compile(
    r"(?:.{0,6}分[公行][司]?)?\((?:[^()]{0,40}[,;])?以?下[均簡]?稱:?「?([^(),;「」]{2,12})"
)
_PUBLIC_BODY = re.compile(PUBLIC_BODIES)
_PUBLIC_OWNER = re.compile("[國市縣省部]立|榮民|國軍|衛生(?:福利部|署)|[地戶]政$")
_TOWN = re.compile("高雄|雲林|台[北中南東]|新[北竹]|桃園|基隆|嘉義|彰化|屏東|花蓮|宜蘭|林口")
# Kinds of company, and words that come before 公司 without naming one.
_NO_BRAND = re.compile(
    f"(?:{TRADES}|上市|上櫃|外國|本國|我國|民營|公營|國營|私人|人頭|空頭|從屬|控制|關係|發行|公開|存續|消滅|合併|一人"
    "|家族|境外|海外|大陸|股份|有限|無限|兩家|多家|一家|數家|教學|大型|小型|詐欺|詐騙|犯罪|販毒|民間|地區|區域|私立"
    "|公立|信用|專業|普通|一般|特定|國內|國外|同一|任一|[兩二三四].)$|.*(?:[母子總分本貴])$"
)


def find_companies(text: str, known: Collection[str]) -> Iterator[Name]:
    """`text` is searchable. `known` are the businesses that the heading names."""
    brands = {_brand(company) for company in known}
    # The Court prints the name of a bank that is no party.
    endings = [one for one in BUSINESS_ENDING.finditer(text) if one[0] != "銀行"]
    unsure: Counter[str] = Counter()
    # Full names first, as they tell where the short ones begin.
    for ending in sorted(endings, key=lambda one: "限" not in one[0]):
        before = text[max(ending.start() - _REACH, 0) : ending.start()]
        defined = _SHORT_NAME.match(text, ending.end())
        short = defined[1] if defined else ""
        brand = next((one for one in brands if _name_from(before, one[:2])), "")
        if not brand:
            name, is_sure = _name_before(before, ending[0], short)
            if not name or _PUBLIC_BODY.search(name) or _PUBLIC_OWNER.search(before[-10:]):
                continue
            unsure[name] += 1
            if not is_sure and unsure[name] < 2:
                continue
            brands.add(brand := _brand(name))
            yield Name(name, "company")
        if _is_own_short_name(short, brand, before):
            brands.add(_brand(short))
            yield Name(short, "company")


def _brand(company: str) -> str:
    return company[slice(*brand_span(company))]


def _name_from(before: str, kept: str) -> str:
    """The words from `kept` on, unless something between shows that they are not one name."""
    at = before.rfind(kept)
    return "" if at < 0 or _LEAD.match(before, at + len(kept)) else before[at:]


def _name_before(before: str, ending: str, short: str) -> tuple[str, bool]:
    """The name that has this ending, if there is one, and whether one mention is proof enough."""
    if (
        len(short) > 2
        and not _NO_BRAND.match(short[:2])
        and (words := _name_from(before, short[:2]))
    ):
        lead = _LEAD.match(before)
        whole = before[lead.end() :] if lead else before
        # The short name may leave out the start of the full one.
        return ("", False) if _PUBLIC_BODY.search(whole + ending) else (words + ending, True)
    trades = _TRADES_AT_END.search(before)
    stop = trades.start() if trades else len(before)
    lead = _LEAD.match(before, 0, stop)
    start = lead.end() if lead else 0
    is_full = "限" in ending or bool(short)
    if stop - start > (4 if is_full else 2):
        # No word marks the start, so the name reaches back as far as its letters look like one.
        floor, start = max(start, stop - (6 if is_full else 3)), stop - 2
        while start > floor and _is_name_letter(before[start - 1]):
            start -= 1
        start += bool(_TOWN.match(before, start - 1)) and stop - start > 2
    brand = before[start:stop]
    if len(brand) < 2 or _NO_BRAND.match(brand) or before[start - 1 : start] == MASK:
        return "", False
    usual = sum(map(_is_name_letter, brand))
    rare = sum(one in RARE_IN_NAMES for one in brand)
    if NEVER_IN_NAMES.intersection(brand[-2:]) or (not is_full and (not usual or rare > 1)):
        return "", False
    has_role = re.search(f"(?:{ROLES})$", before[:start])
    return before[start:] + ending, is_full or bool(has_role) or usual == len(brand)


def _is_name_letter(character: str) -> bool:
    return not any(character in some for some in (NEVER_IN_NAMES, RARE_IN_NAMES, NEUTRAL_IN_NAMES))


def _is_own_short_name(short: str, brand: str, full: str) -> bool:
    """Not 被告公司 or 系爭商店, nor one that masking the full name covers."""
    if len(short) < 2 or short[0] not in full or re.match(f"系爭|本件|該|{ROLES}", short):
        return False
    if TRADE.match(short) or _PUBLIC_BODY.search(short):
        return False
    return not short.startswith(brand[:2]) or not TRADE.search(short, 2)
