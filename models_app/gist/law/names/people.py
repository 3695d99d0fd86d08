"""People whom the reasons name: a surname and a given name, weighed by how the text uses them."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator

from models_app.gist.law.names.name import TRADE, Name
from models_app.gist.law.names.vocabulary import (
    DOUBLE_SURNAMES,
    HAN,
    NEUTRAL_IN_NAMES,
    NEVER_IN_NAMES,
    OFFICIALS,
    PLAIN_SURNAMES,
    RARE_IN_NAMES,
    ROLES,
    SURNAME_WORDS,
    UNREADABLE,
    WORD_SURNAMES,
    WORDS_BEFORE,
)

_SURNAMES = PLAIN_SURNAMES + WORD_SURNAMES + UNREADABLE
_START = re.compile(
    f"(?:[{_SURNAMES}]|司(?=[馬徒])|諸(?=葛)|上(?=官)|端(?=木)|皇(?=甫))(?=[{HAN}])"
)
_HAN = re.compile(f"[{HAN}]+")
_ROLE = re.compile(f"(?:{ROLES})(?:即|為|[:「(])?")
_OFFICIAL = re.compile(OFFICIALS)
_PERSON_GOES_ON = re.compile(
    "[證供陳結辯指]稱|[證供]述|之[證供][述詞言]|於(?:警詢|偵[查訊]|原審|本院|第一審|調詢)|到庭|等[0-9二三四五六七八九十]*人"
    r"|律師|醫師|先生|小姐|女士|委員|[0-9二三]人|名[下義]|駕駛|騎乘|\((?:業?[經已]|另[案經由]|原名|綽號|下稱)"
)
_PLACE_GOES_ON = re.compile(
    "[路街巷段鄉鎮區村里縣市]|大[道橋樓廈學]|分[行局院]|國[小中]|派出所|地[區檢院政方]"
)
_PLACE_ENDING = "路街巷段鄉區縣市里寺宮廟橋"
_LATIN_NAME = r"[A-Z][A-Za-z.'-]{3,40}"
_LATIN_PERSON = re.compile(
    rf"(?:{ROLES})(?P<latin>{_LATIN_NAME})"
    rf"(?:\((?:中文(?:姓|譯)?名|譯名|下稱|即)?[:為]?「?(?P<chinese>[{HAN}]{{2,6}})[」,)])?"
)
_BESIDE = re.compile(rf"\((?:英文名:?|即)?({_LATIN_NAME})[,)]")
_ENOUGH = 5.0


def find_people(text: str, known: Collection[str]) -> Iterator[Name]:
    """`text` is searchable. `known` are the people whom the heading names."""
    finder = _PeopleFinder(text, known)
    for name, places in finder.accepted().items():
        is_counsel = any(text.startswith("律師", at + len(name)) for at in places)
        yield Name(name, "counsel" if is_counsel else "person")
        for at in places:
            if latin := _BESIDE.match(text, at + len(name)):
                yield Name(latin[1])
    for found in _LATIN_PERSON.finditer(text):
        if not TRADE.match(text, found.end("latin")):
            yield Name(found["latin"])
            if found["chinese"] and not re.search("[籍國]人?$|公司|系爭", found["chinese"]):
                yield Name(found["chinese"])


def _letter_weight(character: str) -> float:
    if character in NEVER_IN_NAMES or character in RARE_IN_NAMES:
        return -1
    return 0.5 if character in NEUTRAL_IN_NAMES else 1.5


class _PeopleFinder:
    def __init__(self, text: str, known: Collection[str]) -> None:
        self.text = text
        self.after_role = {found.end() for found in _ROLE.finditer(text)}
        self.after_official = {found.end() for found in _OFFICIAL.finditer(text)}
        # Where a name that is already accepted starts and ends, and what such names cover.
        self.starts: set[int] = set()
        self.ends: set[int] = set()
        self.covered: set[int] = set()
        for name in known:
            self._take(name)
        self.places: dict[str, list[int]] = defaultdict(list)
        for found in _START.finditer(text):
            at = found.start()
            # After a role and a plain surname, even such a character may begin a name: 林再思.
            is_announced = at in self.after_role and text[at] in PLAIN_SURNAMES
            if text[at + 1] in NEVER_IN_NAMES and not is_announced:
                continue
            if text[max(at - 1, 0) : at + 1] not in WORDS_BEFORE or at in self.after_role:
                for name in self._shapes(at):
                    self.places[name].append(at)

    def accepted(self) -> dict[str, list[int]]:
        """The surest first, since each name vouches for those in a list with it."""
        people: dict[str, list[int]] = {}
        shapes = {name: _shape_weight(name) for name in self.places}
        waiting = [name for name, weight in shapes.items() if weight >= 0]
        while True:
            weights = {name: shapes[name] + self._use_weight(name) for name in waiting}
            sure = sorted((n for n in waiting if weights[n] >= _ENOUGH), key=lambda n: -weights[n])
            count = len(people)
            for name in sure:
                if shapes[name] + self._use_weight(name) >= _ENOUGH:
                    people[name] = self.places[name]
                    self._take(name)
            if len(people) == count:
                return people
            waiting = [name for name in waiting if name not in people and weights[name] > 0]

    def _shapes(self, at: int) -> Iterator[str]:
        run = _HAN.match(self.text, at, at + 4)
        letters = run[0] if run else ""
        is_double = letters.startswith(DOUBLE_SURNAMES)
        if letters[1] not in NEVER_IN_NAMES:
            yield letters[:2]
        if len(letters) > 2 and letters[2] not in NEVER_IN_NAMES:
            yield letters[:3]
            # A married woman may put her husband's surname before her own.
            has_two = is_double or letters[1] in PLAIN_SURNAMES + "張許曾何周高"
            if len(letters) == 4 and has_two and letters[3] not in NEVER_IN_NAMES:
                yield letters

    def _take(self, name: str) -> None:
        at = self.text.find(name)
        while at >= 0:
            self.starts.add(at)
            self.ends.add(at + len(name))
            self.covered.update(range(at, at + len(name)))
            at = self.text.find(name, at + len(name))

    def _use_weight(self, name: str) -> float:
        text, length = self.text, len(name)
        free = [at for at in self.places[name] if self.covered.isdisjoint(range(at, at + length))]
        if not free:
            return -_ENOUGH
        has_role = any(at in self.after_role for at in free)
        if not has_role and any(at in self.after_official for at in free):
            return -_ENOUGH
        before = {text[at - 1 : at] for at in free}
        after = {text[at + length : at + length + 1] for at in free}
        weight = (3 if name[0] in PLAIN_SURNAMES else 2.5) * has_role
        weight += 2 * any(self._is_listed(at, at + length) for at in free)
        weight += 1.5 * any(_PERSON_GOES_ON.match(text, at + length) for at in free)
        variety = min(len(before), len(after))
        weight += (variety > 1) + 0.5 * (variety > 3)
        if all(self._is_part_of_more(at, at + length) for at in free):
            weight -= 3
        # What always goes on with one letter of a name is only the start of one.
        if len(after) == 1 and length < 4 and _HAN.match(following := after.pop()):
            if length == 2 and following not in NEVER_IN_NAMES:
                weight -= 3 if len(free) > 1 or _letter_weight(following) > 0 else 1
            elif name[1] in PLAIN_SURNAMES and _letter_weight(following) > 0:
                weight -= 1.5 * (len(free) > 1)
        return weight

    def _is_listed(self, start: int, end: int) -> bool:
        text = self.text
        return (start - 1 in self.ends and text[start - 1] in "、及與和") or (
            end + 1 in self.starts and text[end] in "、及與和"
        )

    def _is_part_of_more(self, start: int, end: int) -> bool:
        """Of the name of a place or a business."""
        if _PERSON_GOES_ON.match(self.text, end):
            return False
        return any(
            pattern.match(self.text, at)
            for pattern in (_PLACE_GOES_ON, TRADE)
            for at in (end - 1, end)
            if at > start + 1 and (at == end or pattern is TRADE or self.text[at] in _PLACE_ENDING)
        )


def _shape_weight(name: str) -> float:
    """How much it looks like a name, wherever it stands."""
    surname = 2 if len(name) == 4 or (len(name) == 3 and name.startswith(DOUBLE_SURNAMES)) else 1
    if surname == 2 or name[0] in PLAIN_SURNAMES:
        weight = 2.0
    else:
        weight = 1.0 if name[0] in "張許曾何周高簡施丁馬" else 0.0
    weight += sum(map(_letter_weight, name[surname:]))
    if name[:2] in SURNAME_WORDS:
        weight -= 5 if len(name) == 2 else 1.5 if name[0] in PLAIN_SURNAMES else 3
    return weight - 1.0 * (len(name) == 2) - 0.25 * (len(name) == 4)
