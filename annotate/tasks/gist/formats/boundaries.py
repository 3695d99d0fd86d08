"""Where each judgment starts, in a text that may hold several."""

import datetime
import re
from dataclasses import dataclass, field
from itertools import takewhile

from annotate.tasks.gist.formats.case_numbers import CaseNumber, cases_in
from annotate.tasks.gist.formats.numbered_gists import numbered_gists
from models_app.gist.text.dates import NUMERAL, read_date
from models_app.gist.text.header import label_at, read_header
from models_app.gist.text.titles import TITLE

# Every line that matters here has one of these, and most other lines have none.
_WORTH_A_LOOK = re.compile("字號|案號|日期|法院|法庭|委員會|筆錄|主文|理由$|中華民國")
_HOLDING = re.compile(r"\d{0,3}(?:一、)?主文:?")
_CLOSING = re.compile(rf"\d{{0,3}}中華民國{NUMERAL}年{NUMERAL}月{NUMERAL}日")
_ATTACHMENT = re.compile(r"\d{0,3}[【(]?附[件錄:][^。]{0,40}")
_ENTRY_NUMBER = re.compile(r".{0,12}編號:?\d+")
_LABELLED = re.compile(r"[^:。]{1,6}:[^。]*")
# A judgment that has lost its line breaks is longer than this.
LONGEST_LINE = 200
_CAPTION_LINES = 60
_HEADER_LINES = 300
_PHRASE_LENGTH = 6


@dataclass
class _Judgment:
    """What has been seen of it so far."""

    start: int
    labels: set[str] = field(default_factory=set)
    cases: list[CaseNumber] = field(default_factory=list)
    header_cases: list[CaseNumber] = field(default_factory=list)
    date: datetime.date | None = None
    has_begun: bool = False
    has_closed: bool = False
    # The last line with a date of signing.
    signed_at: int | None = None

    def is_headed_again(self, cases: list[CaseNumber], date: datetime.date | None) -> bool:
        """People set their own header above a text that came with the site's."""
        is_same_day = not (date and self.date) or date == self.date
        return not self.has_begun and bool(cases) and cases == self.header_cases and is_same_day


class Boundaries:
    """`lines` have their margins blanked, and `bare` are their openings, squeezed."""

    def __init__(self, lines: list[str], bare: list[str]) -> None:
        self.lines, self.bare = lines, bare
        self.found: list[_Judgment] = []

    def starts(self) -> list[int]:
        for at, line in enumerate(self.bare):
            if not _WORTH_A_LOOK.search(line):
                continue
            if (label := self._label(at)) in ("number", "date"):
                self._read_label(at, label)
            elif self._is_title(at):
                self._read_title(at)
            elif _HOLDING.fullmatch(line) or line == "理由":
                self.found = self.found or [_Judgment(0)]
                self.found[-1].has_begun = True
            elif self.found and _CLOSING.fullmatch(line):
                self.found[-1].has_closed = self.found[-1].has_begun
                self.found[-1].signed_at = at
        self._take_in_gists_above()
        return [one.start for one in self.found]

    def _take_in_gists_above(self) -> None:
        """A gist between two judgments is the second's, if the first has its own above it too.

        Otherwise it is the first's, unless it has more of the second's words.
        """
        starts = [one.start for one in self.found]
        if not starts or numbered_gists(self.lines, self.bare[: starts[0]]):
            return
        stand_above = self._gist_between(0, starts[0]) < starts[0]
        floor: int | None = 0
        follows_text = False
        edges = [0, *starts, len(self.lines)]
        for one, before, end in zip(self.found, edges, edges[2:], strict=False):
            last_own = one.signed_at if one.has_begun else one.start
            if floor is not None and (top := self._gist_between(floor, one.start)) < one.start:
                gist = self._phrases(top, one.start)
                first, second = self._phrases(before, top), self._phrases(one.start, end)
                if stand_above or (follows_text and len(gist & second) > len(gist & first)):
                    one.start = self._top_of_labelled(floor, top)
            floor = None if last_own is None else last_own + 1
            follows_text = one.has_begun

    def _phrases(self, start: int, end: int) -> set[str]:
        words = "".join("".join(self.lines[start:end]).split())
        return {words[at : at + _PHRASE_LENGTH] for at in range(len(words) - _PHRASE_LENGTH)}

    def _top_of_labelled(self, floor: int, top: int) -> int:
        """Takes in lines with labels of people's own, but not those of a header before."""
        above = (at for at in range(top - 1, floor - 1, -1) if self.bare[at])
        own = [*takewhile(lambda at: _LABELLED.fullmatch(self.bare[at]), above)]
        return top if any(self._label(at) in ("number", "date") for at in own) else min([top, *own])

    def _gist_between(self, start: int, end: int) -> int:
        """The line of its label, or `end`."""
        near = range(max(start, end - _HEADER_LINES), end)
        labels = (at for at in near if "要旨" in self.bare[at] and self._label(at) == "gist")
        top = next(labels, end)
        return top if any("。" in line for line in self.lines[top:end]) else end

    def _read_label(self, at: int, label: str) -> None:
        last = self.found[-1] if self.found else None
        if last and not last.has_begun and label not in last.labels:
            last.labels.add(label)
            return
        limit = min(at + _HEADER_LINES, len(self.lines))
        end = next((one for one in range(at + 1, limit) if self._label(one) == label), limit)
        header = read_header("".join(self.lines[at:end]))
        cases, date = cases_in("".join(header.number.split()))[:1], read_date(header.date)
        if not (cases or date):
            return
        if last and last.is_headed_again(cases, date):
            last.labels = {label}
            return
        start = self._top_of_header(at, header.number)
        # A date with no number may be no more than a note under a gist.
        if start == at and not header.number and not any(map(self._opens_text, range(at, end)[:6])):
            return
        if last and last.has_begun:
            # A party may quote a header, and a table may have such words in its cells.
            has_text = any(map(self._opens_text, range(at, end)))
            is_marked = bool(re.search("[:】]", self.bare[at]))
            if self._follows_attachment(start) or not (has_text or (last.has_closed and is_marked)):
                return
        self.found.append(_Judgment(start, {label}, header_cases=cases, date=date))

    def _top_of_header(self, at: int, number: str) -> int:
        above = self._above(at, 3)
        if not number and above and cases_in(self.bare[above[0]]):
            return above[0]
        for one in above:
            if self._label(one) not in ("court", "title") and not _ENTRY_NUMBER.fullmatch(
                self.bare[one]
            ):
                break
            at = one
        return at

    def _read_title(self, at: int) -> None:
        last = self.found[-1] if self.found else None
        below = [line for line in self.bare[at : at + 8] if line][:3]
        cases = next(filter(None, (cases_in(line[:60]) for line in below)), [])[:1]
        if not last or (last.has_begun and self._is_another(last, at, cases)):
            self.found.append(last := _Judgment(at))
        last.cases = last.cases or cases
        last.has_begun = True
        last.has_closed |= len(self.lines[at]) > LONGEST_LINE

    def _is_another(self, last: _Judgment, at: int, cases: list[CaseNumber]) -> bool:
        """Not a running head, a title that is quoted, or a judgment attached to this one."""
        below = [line for line in self.bare[at : at + _CAPTION_LINES] if line]
        has_holding = any(map(_HOLDING.fullmatch, below))
        if last.has_closed:
            # A ruling that corrects a judgment is printed below it, with no caption of its own.
            is_whole = not any(map(_HOLDING.fullmatch, below[:2])) and (bool(cases) or has_holding)
        else:
            is_whole = bool(cases and last.cases) and cases != last.cases and has_holding
        if not is_whole or self._follows_attachment(at):
            return False
        opening = "".join(self.bare[last.start : min(at, last.start + _CAPTION_LINES)])
        is_appealed = bool(cases) and cases != last.cases and cases[0] in cases_in(opening)
        return not (is_appealed and "附件" in opening)

    def _follows_attachment(self, at: int) -> bool:
        for one in self._above(at, 2):
            if _ATTACHMENT.fullmatch(self.bare[one]) or "。" in self.bare[one]:
                return "。" not in self.bare[one]
        return False

    def _opens_text(self, at: int) -> bool:
        return self._is_title(at) or bool(_HOLDING.fullmatch(self.bare[at]))

    def _is_title(self, at: int) -> bool:
        line = self.bare[at].lstrip("0123456789")
        title = TITLE.match(line)
        is_run_in = len(self.lines[at]) > LONGEST_LINE and "判決如" in self.lines[at]
        return bool(title and (title.end() == len(line) or (is_run_in and title["number"])))

    def _label(self, at: int) -> str:
        line = self.lines[at].strip()
        return (label_at(line, 0, len(line)) or ("",))[0]

    def _above(self, at: int, count: int) -> list[int]:
        """The nearest lines that are not blank, going upwards, in the judgment before."""
        floor = max(at - 9, self.found[-1].start if self.found else -1)
        return [one for one in range(at - 1, floor, -1) if self.bare[one]][:count]
