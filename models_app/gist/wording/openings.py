"""The list markers and connectives that tie a passage to its judgment, and not to its gist."""

import re
from collections.abc import Iterator
from typing import Literal

from models_app.gist.text.markers import MARKER

PAUSES = "，、；：︰,;:﹔"
# Older judgments number an item with a bare numeral, as in 一按.
_MARKERS = re.compile(
    rf"[{PAUSES}。]*(?:(?:{MARKER.pattern}|[一二三四五六七八九十](?=[惟又次再]?按))[、.． ]?)*"
)
# What follows each in brackets would make it the start of another word, such as 再審 or 查封.
_CONNECTIVE = re.compile(
    "(?:(?:本院|[次末第經卷])?(?:按(?![照月日年期時件次比其捺鈴摩押指])"
    "|查(?![封獲核扣證明緝詢驗估察訪定帳報閱禁無有得悉]))"
    "|綜上(?:所述|所陳|說明|以觀)?(?=，)|由[此是上]可[知見]|[換申質詳易析簡]言之|[準據基因]此|[準基]上(?=，)"
    "|從而|是以(?=，)|是故|所以|再者|此外|另外|至於|況且|而且|抑且|亦即|可知|可見|以及"
    "|是(?![否以非類項])|又|且|況|而|再(?![審抗議犯開行轉保生次度婚為犯予向以])|復(?![權職查審原工學健興保])"
    "|另(?![案行一有以為外定])|故(?![意買障宮])|蓋(?![章用印有])|至(?![少多遲今親0-9]|民國)"
    f"|(?P<contrast>然而|但是|然(?!後)|惟(?!有)|但(?!書)))[{PAUSES}]?"
)


def opening_pieces(
    text: str, keep_contrast: bool = False
) -> Iterator[tuple[int, int, Literal["marker", "connective"]]]:
    """They come in any order, as in 四、惟按：㈠."""
    position = 0
    while True:
        start = position
        if (markers := _MARKERS.match(text, position)) and markers[0]:
            yield position, (position := markers.end()), "marker"
        end = position
        while (word := _CONNECTIVE.match(text, end)) and not (
            word["contrast"] and keep_contrast and not text.startswith(("按", "查"), word.end())
        ):
            end = word.end()
        if end > position:
            yield position, (position := end), "connective"
        if position == start:
            return


def is_only_an_opening(text: str) -> bool:
    return any(end == len(text) for _, end, _ in opening_pieces(text))
