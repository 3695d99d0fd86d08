"""The parties, their representatives and their counsel, as a judgment's heading names them."""

import re
from collections.abc import Iterator

from models_app.gist.law.names.name import BUSINESS_ENDING, MASK, Name, NameCategory
from models_app.gist.law.names.vocabulary import (
    HAN,
    PLAIN_SURNAMES,
    PUBLIC_BODIES,
    UNREADABLE,
    WORD_SURNAMES,
)
from models_app.gist.text.dates import squeeze
from models_app.gist.text.private_use import PRIVATE_USE

_ROLE = re.compile(
    "[即兼]?(?:(?:再審|反訴|附帶|追加|視同|備位|先位|變更)?(?:被上訴人|上訴人|原告|被告)|再?抗告人|聲請人"
    "|相對人|受刑人|受判決人|受處分人|被付懲戒人|聲明異議人|異議人|自訴人|告訴人|被害人|參加人|參與人"
    "|被移送人|請求人|申請人|第三人|債權人|債務人|具保人|關係人|承[受當]訴訟人|代表人|輔佐人|受告知(?:訴訟)?人"
    "|(?:遺產|破產)?管理人|清算人|(?:選任|指定|原審)?辯護人|(?:法定|特別|訴訟|複|自訴|告訴)?代理人|送達代收人"
    "|公訴人|[上右]列?[\\d一二三四五六七八九十兩]{1,3}人|共同|原審|選任|指定|法定|訴訟|追加|再審|反訴)|^兼"
)
_PUBLIC_BODY = re.compile(PUBLIC_BODIES)
_PARTICULARS = re.compile(
    "(?:(?:^|(?<=..))[原現]?(?:住居?|居|籍?設)所?(?:同上|同右|不詳|詳卷|.{2}[市縣])"
    "|年籍|(?:國民)?身分證|[男女](?:民國)?(?:\\d|[一二三四五六七八九十]+[歲年])).*"
)
# Not the end of 代理人 or 辯護人, broken over two lines.
_SHORT_NAME = re.compile(rf"(?<!\S)[{HAN}]{{2,4}}(?<![理護]人)(?=\s)")
_BRACKETS = re.compile(r"\(([^()]*)\)?")
_ALIAS = re.compile("(?:原名稱?|[更改]名為?|又名|別名|即|中文(?:姓|譯)?名字?|譯名|原)[:為]?(.+)")
_LATIN = re.compile(r"[A-Z][A-Za-zÀ-ɏ.'&-]+(?:,? +[A-Za-zÀ-ɏ&][A-Za-zÀ-ɏ.'-]*)*")
_LATIN_COMPANY = re.compile(r"(?i)\b(?:company|co|corp|corporation|inc|ltd|limited|llc|gmbh|ag)\b")
_NATIONALITY = re.compile("[國籍]人?$|^[男女]$|在押|執行|羈押|死亡|已歿")
# What is left of a role that was broken over two lines, or of an address.
_NO_PERSON = re.compile(
    "^[住設]|聲請|參與|參加|代理|代表|辯護|上訴|抗告|告訴|以上|同[上右]|[籍樓號巷弄]$|在押"
)
_PROFESSION = re.compile("(?:法扶|義務|扶助)?(?:律師|專利師|會計師)")
_ORGANISATION = re.compile("祭祀公業|法人|[會社行廠店寺宮廟館苑園校]$")
_WRAPPED_ENDING = re.compile("(?:股?份)?有?限?公?司|.{0,3}分公司")
_PERSON = re.compile(f"[{HAN}]{{2,4}}|[{HAN}]{{1,6}}(?:[‧·.・•][{HAN}]{{1,8}})+")
_TRANSLITERATED = re.compile(
    f"(?=.*[斯爾特克德里拉瑞尼亞郎子])(?!.*[縣市路街號樓案所])[{HAN}]{{5,10}}"
)


def heading_names(caption: str) -> list[Name]:
    caption = PRIVATE_USE.sub(UNREADABLE, caption)
    return list(dict.fromkeys(name for entry in _entries(caption) for name in _names(*entry)))


def _lines(caption: str) -> list[str]:
    """With the rest of a name, or of its brackets, put back on the line where it began."""
    lines: list[str] = []
    for line in filter(str.strip, caption.splitlines()):
        bare, above = squeeze(line), squeeze(lines[-1]) if lines else ""
        goes_on = (
            above.count("(") > above.count(")")
            or _WRAPPED_ENDING.fullmatch(bare)
            or re.search("股份?有?限?公?$|有限公?$", above)
            or re.match("[a-z]", bare)
        )
        if lines and goes_on and not _ROLE.match(bare):
            lines[-1] = lines[-1].rstrip() + line.strip()
        else:
            lines.append(line)
    return lines


def _entries(caption: str) -> Iterator[tuple[str, str]]:
    """What follows a role, and its line. A line with no role goes on from the one above."""
    has_begun = False
    for line in _lines(caption):
        bare, start = squeeze(line), 0
        if re.match("【|裁判[字日案]", bare) and len(bare) < 60:
            continue
        if not has_begun and re.search("(?:判決|裁定)書?$|字第.+號$", bare):
            continue
        for role in _ROLE.finditer(bare):
            if has_begun:
                yield bare[start : role.start()], line
            has_begun, start = True, role.end()
        if has_begun:
            yield bare[start:], line


def _names(written: str, line: str) -> Iterator[Name]:
    if "檢察" in written:
        return
    plain = _PARTICULARS.sub("", _BRACKETS.sub("、", written))
    latin = [one for one in _LATIN.findall(line) if len(one) > 3 and squeeze(one) in written]
    yield from (Name(one, "company" if _LATIN_COMPANY.search(one) else "person") for one in latin)
    # Whatever follows a name after a space may be worded in a way that is not known here.
    leading = [one for one in _SHORT_NAME.findall(line) if plain.startswith(one)]
    others = []
    for note in re.split("[,;、]", ",".join(_BRACKETS.findall(written))):
        if alias := _ALIAS.fullmatch(note):
            others.append(alias[1])
        elif latin and not _NATIONALITY.search(note):
            others.append(note)
    for one in latin:
        plain = plain.replace(squeeze(one), "、")
    joined = _PROFESSION.sub("§、", "、".join([*leading, plain, *others]))
    for name in re.split(r"[、,:)]|即|兼|原名|之(?:繼承人|$|(?=、))", joined):
        category: NameCategory = "counsel" if name.endswith("§") else "person"
        yield from _classified(name.rstrip("§."), category, is_unspaced=len(line.split()) == 1)


def _classified(name: str, category: NameCategory, is_unspaced: bool) -> Iterator[Name]:
    if _PUBLIC_BODY.search(name) or MASK in name or re.search("[!-\\-/-~]", name):
        return
    if ending := BUSINESS_ENDING.search(name, 2):
        whole = re.match(".*?公司", name)
        yield Name(whole[0] if whole else name[: ending.end()], "company")
    elif len(name) > 3 and _ORGANISATION.search(name):
        yield Name(name, "company")
    elif _PERSON.fullmatch(name):
        if not _NO_PERSON.search(name):
            yield Name(name, category)
    elif _TRANSLITERATED.fullmatch(name) and name[0] not in PLAIN_SURNAMES + WORD_SURNAMES:
        yield Name(name, category)
    elif is_unspaced or len(name) % 3 == 0:
        # Several people, where the text has lost its line breaks.
        step = 1 if len(name) % 3 else 3
        pieces = (name[at : at + 3] for at in range(0, len(name) - 2, step))
        yield from (
            Name(one, category) for one in pieces if one[0] in PLAIN_SURNAMES + WORD_SURNAMES
        )
