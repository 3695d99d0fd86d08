"""The numbers and signs that open list items, and how deeply an item is nested."""

import re

_NUMBERS = [*"一二三四五六七八九十", "十一", "十二", "十三", "十四", "十五"]
# The courts' own font draws these code points, counting downwards, as 一、 to 十五、.
PRIVATE_MARKERS = {chr(0xF6B0 - index): f"{number}、" for index, number in enumerate(_NUMBERS)}
MAX_DEPTH = 3

_HAN = "[一二三四五六七八九十]{1,3}"
# 一、０００元 is an amount and 一、二審 names two courts.
_NOT_A_FIGURE = (
    rf"(?!(?:\s{{0,12}}[\d○〇Ｏ零一二三四五六七八九]){{3}}\s{{0,12}}[、元]|{_HAN}[、審])"
)
MARKER = re.compile(
    "(?P<formal>[壹貳參叁参肆伍陸柒捌玖拾]{1,3} ?、)"
    "|(?P<stem>[甲乙丙丁戊]、(?![乙丙丁戊己]))"
    f"|(?P<han>{_HAN} ?、{_NOT_A_FIGURE}|[\uf6a2-\uf6b0])"
    f"|(?P<bracketed_han>[(（] ?{_HAN} ?[)）]|[㈠-㈩])"
    r"|(?P<digit>\d{1,2} ?[.．、](?:(?!\s{0,12}\d)|(?=\d{2,3} ?年))|[⒈-⒛])"
    r"|(?P<bracketed_digit>[(（] ?\d{1,2} ?[)）]|[⑴-⒇])"
    "|(?P<circled>[①-⑳❶-❿])"
    # The same font keeps its other numbered signs near the top of the private-use area.
    "|(?P<private>[\uf500-\uf6ff])"
)


class Outline:
    """Follows a section's list. A style of marker not yet open is one level deeper."""

    def __init__(self) -> None:
        self._open: list[str | None] = []

    def depth_at(self, text: str, start: int) -> int:
        """The depth of the next paragraph. One with no marker continues the item before it."""
        if marker := MARKER.match(text, start):
            if marker.lastgroup in self._open:
                del self._open[self._open.index(marker.lastgroup) :]
            self._open.append(marker.lastgroup)
        return min(max(len(self._open) - 1, 0), MAX_DEPTH)
