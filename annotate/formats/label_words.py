"""The words in which people and other tools write a label."""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache

from annotate.formats import limits
from annotate.formats.rows import spelling

# Whatever its header, a column of these words is about causality.
_PLAINLY = {
    "causal": "causal causes cause_effect 因果 因果関係 因果あり 因果関係あり",
    "not_causal": "not_causal non_causal noncausal 非因果 因果なし 因果関係なし",
    "bad_split": "bad_split badly_split",
}
_OTHERWISE = {
    "causal": "true yes y 1 positive あり 有 有り はい 是 ○ 〇 ◯",
    "not_causal": "false no n 0 negative no_relation なし 無 無し いいえ 否 × ✕",
    "": "skip skipped na n/a #n/a nan null",
}
PLAIN_PAIR_LABELS = {word: label for label, words in _PLAINLY.items() for word in words.split()}
PAIR_LABELS = {
    **{word: label for label, words in _OTHERWISE.items() for word in ("", *words.split())},
    **PLAIN_PAIR_LABELS,
}
LABEL_FIELDS = "label", "labels", "entities", "spans", "choice", "causal", "cats"
GIST_NAMES = {"", "gist", "holding", "summary", "要旨", "裁判要旨"}
NO_GIST_WORDS = {"no_gist", "無要旨"}
CLAUSE_NAMES = {"cause": "cause", "原因": "cause", "effect": "effect", "結果": "effect"}
WHOLE_NUMBER = re.compile(r"([+-]?\d+)[.,]0{1,2}")
SCIENTIFIC = re.compile(r"-?\d(\.\d{1,20})?e\+\d\d")


def label_word(written: object) -> str:
    name = spelling(str(written)[: limits.MAX_FIELD_CHARACTERS]).rstrip(".。")
    # A spreadsheet writes 1 as 1.0, 1.00 or 1E+00.
    name = re.sub(r"(?<=\d)(\.0+(e\+00)?|e\+00)\Z", "", name)
    return name.encode(errors="replace").decode().replace("\0", "")


@lru_cache(maxsize=1024)
def fold_name(written: str) -> str:
    """The same for `Yes` and ` ｙｅｓ.`, or `1` and `1.0`: spreadsheets and typists mix them."""
    text = " ".join(unicodedata.normalize("NFKC", written).casefold().replace("−", "-").split())
    text = text.rstrip(".。")
    if SCIENTIFIC.fullmatch(text):
        text = f"{Decimal(text).normalize():f}"
    number = WHOLE_NUMBER.fullmatch(text)
    return number[1] if number else text
