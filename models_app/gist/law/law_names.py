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


# The laws that judgments often cite.
_NAMES = """
刑事訴訟法 民事訴訟法 行政訴訟法 憲法訴訟法 刑事訴訟法施行法 民事訴訟法施行法 刑法施行法
行政程序法 行政罰法 行政執行法 訴願法 國家賠償法 強制執行法 非訟事件法 家事事件法 破產法
消費者債務清理條例 法院組織法 國民法官法 刑事妥速審判法 刑事補償法 少年事件處理法 羈押法
行刑累進處遇條例 保安處分執行法 證人保護法 通訊保障及監察法 警察職權行使法 社會秩序維護法
毒品危害防制條例 槍砲彈藥刀械管制條例 貪污治罪條例 組織犯罪防制條例 詐欺犯罪危害防制條例
洗錢防制法 懲治走私條例 性侵害犯罪防治法 性騷擾防治法 家庭暴力防治法 人口販運防制法
兒童及少年性剝削防制條例 兒童及少年福利與權益保障法 公職人員選舉罷免法 政府採購法 個人資料保護法
公司法 證券交易法 期貨交易法 銀行法 保險法 票據法 海商法 信託法 商業會計法 公平交易法
消費者保護法 著作權法 專利法 商標法 營業秘密法 智慧財產案件審理法 勞動基準法 勞動事件法
勞工保險條例 就業服務法 全民健康保險法 醫療法 醫師法 藥事法 食品安全衛生管理法 所得稅法
稅捐稽徵法 遺產及贈與稅法 加值型及非加值型營業稅法 土地稅法 土地法 建築法 都市計畫法
公寓大廈管理條例 森林法 水土保持法 廢棄物清理法 水污染防治法 空氣污染防制法
道路交通管理處罰條例 道路交通安全規則 強制汽車責任保險法 臺灣地區與大陸地區人民關係條例
入出國及移民法 公民與政治權利國際公約 兒童權利公約 憲法增修條文
"""
_ABBREVIATIONS = {
    "刑訴法": "刑事訴訟法",
    "民訴法": "民事訴訟法",
    "行訴法": "行政訴訟法",
    "勞基法": "勞動基準法",
    "證交法": "證券交易法",
    "消保法": "消費者保護法",
    "國賠法": "國家賠償法",
    "毒品條例": "毒品危害防制條例",
    "槍砲條例": "槍砲彈藥刀械管制條例",
}
_BY_FOLDED = {name.replace("臺", "台"): name for name in _NAMES.split()} | _ABBREVIATIONS
_LONGEST = max(map(len, _BY_FOLDED))


def law_ending(folded: str, end: int) -> str:
    """The known law whose name ends there, if any."""
    endings = (folded[start:end] for start in range(max(end - _LONGEST, 0), end))
    return next((_BY_FOLDED[one] for one in endings if one in _BY_FOLDED), "")
