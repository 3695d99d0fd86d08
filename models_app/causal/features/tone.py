"""Whether a clause is good news or bad, by its last telling word."""

import re

_READ = 30
_UP = r"増[えやす加大]?|伸び(?!悩)|上昇|上が|高[まくい騰]|拡大|多[くい]|強ま"
_DOWN = r"減|落ち(?!着)|下が|低[下くい]|下落|縮小|少な|下回"
_GOOD = (
    r"良[くいか]|好[調転]|堅調|順調|回復|改善|上向|活発|戻[りるっ]|期待"
    r"|解除|緩和|再開|落ち着|[収終]息|売れ|安心|見込め"
)
_BAD = (
    r"悪[くいか化]|厳し|苦[し戦]|低迷|不[振足安透]|伸び悩|懸念|心配|難し|困難|自粛|控え|節約|中止|休業|キャンセル"
    r"|遅れ|値上|増税|コロナ|宣言|措置|台風|被害|固[くい]|鈍|慎重|冷え"
)
_TELLING = re.compile(f"(?P<bad>{_BAD})|(?P<good>{_GOOD})|(?P<up>{_UP})|(?P<down>{_DOWN})")
# More of these is bad news.
_BURDEN = re.compile(r"価|費(?![者意])|コスト|料金|代|税|感染|負担|リスク|志向")
_DENIAL = re.compile(r"な[いくかさ]|ず|ません|にくい")
_HEDGE = re.compile(r"ではないか|かもしれない")


def tone(clause: str) -> int:
    """1 for good news, -1 for bad, and 0 if no word tells."""
    text = _HEDGE.sub("", clause[-_READ:])
    *_, last = None, *_TELLING.finditer(text)
    if not last:
        return 0
    is_good = last.lastgroup in ("good", "up")
    if last.lastgroup in ("up", "down") and _BURDEN.search(text[: last.start()][-8:]):
        is_good = not is_good
    return 1 if is_good != bool(_DENIAL.search(text, last.end())) else -1
