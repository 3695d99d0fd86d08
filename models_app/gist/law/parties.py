"""The parties that a judgment's heading names, and text with their names masked."""

import re
from collections.abc import Iterator

from models_app.gist.text.dates import squeeze
from models_app.gist.text.folding import however_spaced
from models_app.gist.text.sections import find_parts

MASK = "○"
_PARTY = (
    "(?:再審|反訴|附帶|追加|視同|備位|先位)?(?:被上訴人|上訴人|原告|被告)|再?抗告人|聲請人|相對人"
    "|受刑人|受判決人|受處分人|被付懲戒人|聲明異議人|異議人|自訴人|告訴人|被害人|參加人|參與人"
    "|被移送人|請求人|申請人"
    "|第三人|債權人|債務人|具保人|關係人|承受訴訟人|法定代理人|特別代理人|代表人|輔佐人"
)
# Counsel and prosecutors act in public, and are named in what courts publish.
_OTHER = (
    "(?:選任|指定|原審)?辯護人|(?:訴訟|複|自訴|告訴)?代理人|送達代收人|公訴人"
    "|[上右]列?[\\d一二三四五六七八九十兩]{1,3}人|共同|原審|選任|指定"
)
_ROLE = re.compile(f"[即兼]?(?:(?P<party>{_PARTY})|{_OTHER})")
_PUBLIC_BODY = re.compile("檢察[署官總]|法院|政府|(?:[局署部]|委員會|公所)$")
_PARTICULARS = re.compile(
    "(?:(?:^|(?<=..))[原現]?(?:住居?|居|籍?設)所?(?:同上|不詳|詳卷|.{2}[市縣])"
    "|年籍|(?:國民)?身分證|[男女](?:民國)?(?:\\d|[一二三四五六七八九十]+[歲年])).*"
)
# Not the end of 代理人 or 辯護人, broken over two lines.
_SHORT_NAME = re.compile(r"(?<!\S)[\u3400-\u9fff\U00020000-\U0003ffff]{2,4}(?<![理護]人)(?=\s)")
_ALIAS = re.compile(r"\((?:原名|更名為?|又名|別名|即):?([^()]+)\)")
_LEGAL_FORM = re.compile("(?:股份)?(?:有限|無限)?公司.*")
_LATIN = re.compile(r"[A-Z][A-Za-z.'-]+(?: [A-Z][A-Za-z.'-]*)+")


def party_names(text: str) -> list[str]:
    parts = find_parts(text)
    if parts[0].role != "caption":
        return []
    caption = text[: parts[1].start if len(parts) > 1 else None]
    names = [name for entry in _entries(caption) for name in _names(entry)]
    return list(dict.fromkeys(names))


def mask_names(wording: str, names: list[str]) -> str:
    """A person keeps the surname, as in the courts' own 王○○, and a company its legal form."""
    for name in sorted(names, key=len, reverse=True):
        hidden = MASK * 3 if name.isascii() else name[0] + MASK * (len(name) - 1)
        wording = _replaced(wording, name, hidden)
        # The reasons shorten 大同開發股份有限公司 to 大同公司.
        for end in range(min(len(name), 7) - 1, 1, -1):
            wording = _replaced(wording, f"{name[:end]}公司", f"{hidden[:end]}公司")
    return wording


def _replaced(wording: str, name: str, hidden: str) -> str:
    return re.sub(however_spaced(name), lambda _: hidden, wording)


def _entries(caption: str) -> Iterator[tuple[str, str]]:
    """What follows a party's role, and its line. A line with no role goes on from the one above."""
    is_party = False
    for line in caption.splitlines():
        bare, start = squeeze(line), 0
        if re.match("【|裁判[字日案]", bare) and len(bare) < 60:
            continue
        for role in _ROLE.finditer(bare):
            if is_party:
                yield bare[start : role.start()], line
            is_party, start = bool(role["party"]), role.end()
        if is_party:
            yield bare[start:], line


def _names(entry: tuple[str, str]) -> Iterator[str]:
    written, line = entry
    yield from (name for name in _LATIN.findall(line) if name.replace(" ", "") in written)
    if is_unspaced := len(line.split()) == 1:
        yield from re.findall("[A-Z]{6,}", written)
    aliases = _ALIAS.findall(written)
    plain = _PARTICULARS.sub("", re.sub(r"\([^()]*\)?", "、", written))
    # Whatever follows a name after a space may be worded in a way that is not known here.
    leading = [one for one in _SHORT_NAME.findall(line) if plain.startswith(one)]
    for name in re.split("[、,即]", "、".join([*leading, plain, *aliases])):
        if _PUBLIC_BODY.search(name) or MASK in name or re.search("[!-~]", name):
            continue
        if _LEGAL_FORM.search(name):
            name = _LEGAL_FORM.sub("", name)
        elif len(name) >= 6 and len(name) % 3 == 0:
            # Several people, where the text has lost its line breaks.
            yield from (name[at : at + 3] for at in range(0, len(name), 3))
        elif len(name) >= 5 and is_unspaced:
            yield from (name[at : at + 3] for at in range(len(name) - 2))
        if len(name) > 1:
            yield name
