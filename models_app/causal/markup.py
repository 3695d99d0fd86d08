"""What a file adds to the words of Japanese text: ruby, editors' notes, footnote marks, links."""

import html
import re
from contextlib import suppress

MARKUP_SIGNS = r"《\[［※*＊†注¹²³⁴-⁹&<_"

# Aozora Bunko describes a character that Shift JIS lacks, and mostly gives its code.
DESCRIBED_CHARACTER = re.compile(r"※［＃[^［］]{1,200}］")
EDITORS_NOTE = re.compile(r"［＃(?:[^［］]|［[^［］]{1,200}］){1,500}+］")
EMPHASIS = re.compile(r"《《(?P<kept>[^《》]{1,100})》》")
BOUNDED_RUBY = re.compile(r"[｜|](?P<kept>[^｜|《》]{1,50})《[^《》]{1,50}》")
# The same brackets hold titles, as in 交響詩《フィンランディア》.
RUBY = re.compile(
    r"《(?<=[\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff\U000e0100-\U000e01ef々〆〇ヶ〓"
    r"A-Za-zＡ-Ｚａ-ｚ０-９]《)"
    r"(?:(?<![曲詩劇作品集画題]《)|(?=[ぁ-ゖ]))[ぁ-ヿ／″＼ \u3000]{1,40}》"
)
_NUMBERS = r"(?![0０])\d{1,3}(?:[,，、–-] ?\d{1,3}){0,5}"
_BRACKETED_MARK = (
    rf"[\[［](?:(?:注釈|脚注|[注註※*＊†]) ?(?:{_NUMBERS})?|{_NUMBERS}"
    r"|要[一-鿿]{2,6}|(?:誰|いつ|どこ)[ぁ-ん]{0,5}\?)[\]］]"
    rf"|[(（](?:[注註※*＊†] ?{_NUMBERS}|[注註※])[)）]"
)
FOOTNOTE_MARK = re.compile(
    # In list[1], and in は[1]を押す, the number is a part of the sentence.
    r"(?<![a-z_])(?!(?<![^、「『（(はがをに])[\[［]\d+[\]］][をがはにとので])"
    rf"(?: ?(?:{_BRACKETED_MARK}))++(?: (?=[ぁ-ん]))?"
    r"|(?<=[ぁ-ん])(?:[※*＊†]\d{1,2}(?!\d)|[¹²³⁴-⁹][⁰¹²³⁴-⁹]?)[)）⁾]?(?=[ぁ-ん、。，．,.])"
)
ESCAPED_CHARACTER = re.compile(r"&(?:amp;)*(amp|lt|gt|quot);")
LINK_TAG = re.compile(r'<a href="[^"<>]{0,2000}">|</a>')
_JAPANESE = "[ぁ-ヿ一-鿿]"
# Single stars also multiply, mark footnotes, draw faces and stand within names.
MARKDOWN_EMPHASIS = re.compile(
    rf"(?<![*_])(\*\*\*?|__(?=[^_]{{0,40}}{_JAPANESE})"
    rf"|(?<![(（\dァ-ヿ一-鿿])\*(?={_JAPANESE}))"
    r"(?P<kept>[^\s*_](?:[^*]{0,300}?[^\s*_(（])?)\1(?![*_])"
)
# What is left in one sentence of bold that runs over several.
HALF_OF_BOLD = re.compile(rf"\A\*\*(?={_JAPANESE})|(?<=[ぁ-ヿ一-鿿。])\*\*(?=[ぁ-ん、。]|\Z)")
MARKDOWN_LINK = re.compile(
    r"!?\[(?P<kept>[^\[\]]{1,200})\]\((?:https?:|[./#])(?:[^\s()]|\([^\s()]*+\)){0,2000}+\)"
)
URL = r"https?://[!-~]++"

_CODE_POINT = re.compile(r"U\+([0-9A-F]{4,5})(?![0-9A-F])")
_PLANE_ROW_CELL = re.compile(r"(?:水準|、)([12])-([0-9]{1,2})-([0-9]{1,2})[、］]")
_UNKNOWN_CHARACTER = "〓"


def described_character(note: re.Match[str]) -> str:
    character = ""
    if code := _CODE_POINT.search(note[0]):
        character = chr(int(code[1], 16))
    elif place := _PLANE_ROW_CELL.search(note[0]):
        plane, row, cell = map(int, place.groups())
        with suppress(ValueError):
            character = bytes([0x8F] * (plane - 1) + [0xA0 + row, 0xA0 + cell]).decode(
                "euc_jis_2004"
            )
    return character if len(character) == 1 and character.isprintable() else _UNKNOWN_CHARACTER


def escaped_character(escape: re.Match[str]) -> str:
    return html.unescape(f"&{escape[1]};")
