"""One spelling for letters that files hold in several: decomposed, or half-width."""

import re
import unicodedata

# A letter and its marks, or a Hangul syllable in parts. Whole texts are not normalised, since that
# would also replace the variant kanji of names.
VARIANT = re.compile(
    r"[ｳｶ-ﾄﾊ-ﾎ]ﾞ|[ﾊ-ﾎ]ﾟ|[｡-ﾝ]|[ぁ-ヾ][\u3099-\u309c]|[^\u0300-\u036f][\u0300-\u036f]{1,3}"
    r"|[\u1100-\u1112][\u1161-\u1175][\u11a8-\u11c2]?"
)
VARIANT_SIGNS = "｡-ﾟ\u3099-\u309c\u0300-\u036f\u1161-\u1175"
_SIGN = re.compile(f"[{VARIANT_SIGNS}]")
_COMBINING = str.maketrans("゛゜", "\u3099\u309a")


def composed(text: str) -> str:
    """With で for て and a voicing mark, and バス for ﾊﾞｽ."""
    return VARIANT.sub(usual_letter, text) if _SIGN.search(text) else text


def usual_letter(variant: re.Match[str]) -> str:
    """One character, or the variant itself where there is none."""
    written = variant[0]
    is_narrow = "｡" <= written[0] <= "ﾝ"
    letter = unicodedata.normalize("NFKC" if is_narrow else "NFC", written.translate(_COMBINING))
    return letter if len(letter) == 1 else written
