"""Which law a run of words names. Running text does not mark where a name begins."""

import re

from models_app.gist.law.known_laws import KNOWN_LAWS, known_law_ending

# The law of a citation that could be to any.
ANY = ""
LAW_ENDING = "(?:法|條例|規則|細則|通則|準則|標準|要點|規程|公約|條文|注意事項)"
ENFORCEMENT = re.compile("(?:施行法|施行細則)$")

_FOREIGN = re.compile(
    "(?:[美英德法韓泰]國|日本國?|瑞士|奧地利|義大利|荷蘭|加拿大|澳洲|新加坡|越南|歐盟|香港|澳門"
    "|中華人民共和國|中國大陸|大陸地區|大陸|中共)(?=之?(?:[0-9]{4}年)?(?:聯邦|現行|舊|新)?$)"
)
# Before a known name, these make it the end of a longer one: 簡易人壽保險法, 獸醫師法.
_QUALIFIED = re.compile(
    "(?:(?:人壽|健康|責任|人員|軍人|災害|農業|存款|社會|學生)保險法|(?:中央|輸出入|儲蓄)銀行法"
    "|(?:高等|最高|地方|商業|家事|少年|軍事)法院組織法|[獸牙中]醫師法|(?:投資|公益)信託法|[移農漁國公住]民法"
    "|[軍行]刑法|特種營業稅法)$"
)
# Words that lead up to a name, and that hardly any name has inside it.
_LEAD = re.compile(
    ".*(?:依據|依照|依|按(?!摩)|根據|參照|參酌|觸犯|所犯|違反|適用|準用|援引|援用|引用|構成|成立|符合|該當|違背|牴觸"
    "|修正[前後]?|現行|我國|行為時|當時|公布|發布|訂定|訂頒|頒布|制定|增訂|廢止前?|[上前首][開揭述]"
    "|所[稱定謂]|.諸|例如|卷附|考量|(?:[條項款]|[規約]定)[及與暨或]|(?<![行作])為|[之於係屬即乃惟但且而又故亦的])"
)
_OPENING_WORD = re.compile(
    "(?:[查另次復末及與或暨並以如至就無由況蓋因後]|再(?!生)|有(?![線限機])|違(?![章反法規])|犯(?!罪)|經查|參見"
    "|[原舊新](?![住子市竹北木產]))*"
)
_SENTENCE_WORD = re.compile(
    "^[年月日同始]|第.{1,8}條|[被原]告|訴人|聲請人|本[件案院]|規定|系爭|[已未不非無雖應將其此該是則所為在自].(?!注意事項)"
)
# Many laws end so, and a judgment that writes no more means one that it has named in full.
_PART_OF_A_NAME = re.compile(
    f"(?:施行|實施|管理|處理|處罰|組織|自治|作業|補償|查核|保護|防[制治]|稅|特別|暫行)?辦?{LAW_ENDING}"
)
_LONGEST_UNKNOWN = 30


def law_named(words: str) -> str:
    """The law whose name ends these folded words, or ANY if it is unsure where the name begins."""
    law, length = known_law_ending(words)
    qualified = _QUALIFIED.search(words[-8:])
    if law and not (qualified and len(qualified[0]) > length):
        country = _FOREIGN.search(words[-length - 16 : -length])
        return country[0] + law if country else law
    if suffix := ENFORCEMENT.search(words):
        stem = words[: suffix.start()]
        # The Court also writes 刑事訴訟施行法.
        if law := known_law_ending(stem + "法")[0]:
            return law + suffix[0]
        if re.search(f"{LAW_ENDING}$", stem):
            law = law_named(stem)
            return law and law + suffix[0]
    name = last_words(words)
    if len(name) > _LONGEST_UNKNOWN or _PART_OF_A_NAME.fullmatch(name):
        return ANY
    return name if len(name) > 2 and not _SENTENCE_WORD.search(name) else ANY


def last_words(words: str) -> str:
    """What is left at the end once the words that lead up to a name are cut off."""
    name = re.split("[^\u3400-\u9fff]", words)[-1]
    for leading in (_LEAD, _OPENING_WORD):
        if found := leading.match(name):
            name = name[found.end() :]
    return name


def is_known_law(law: str) -> bool:
    return ENFORCEMENT.sub("", law) in KNOWN_LAWS or law in KNOWN_LAWS


def is_foreign_law(law: str) -> bool:
    return any(_FOREIGN.fullmatch(law[:length]) for length in range(2, 8)) and not (
        law.startswith("大陸地區人民")
    )


def abbreviates(short: str, long: str) -> bool:
    """證交法 is 證券交易法 with characters left out."""
    rest = iter(long)
    return ("施行" in short) == ("施行" in long) and all(character in rest for character in short)


def same_law(first: str, second: str) -> bool:
    if first == second or ANY in (first, second):
        return True
    short, long = sorted((first, second), key=len)
    if is_known_law(short) or is_foreign_law(short) != is_foreign_law(long):
        return False
    return abbreviates(short, long)
