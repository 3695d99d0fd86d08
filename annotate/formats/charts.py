"""Charts of shares with their intervals, as SVG that suits both a file and a page.

They use attributes and no styles, which a page's content security policy would refuse.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, cos, radians, sin
from xml.etree.ElementTree import Element, SubElement, tostring

from annotate.agreement.estimates import Estimate

WIDTH, LEFT, RIGHT, TOP, BOTTOM = 480, 56, 464, 34, 244
LINE_HEIGHT = 18
MOST_TICKS = 10
# More names than this overprint even at a slant, so they stand upright.
MOST_SLANTED = 20
# They show on light and on dark, and the dashes tell them apart in print.
COLOURS = "#2f7fc1", "#d55e00", "#009e73", "#b5679a"
DASHES = "none", "7 3", "2 3", "7 3 2 3"


@dataclass(frozen=True)
class Series:
    name: str
    # Each has its place along the axis, from 0 to 1.
    points: Sequence[tuple[float, Estimate]]


@dataclass(frozen=True)
class Chart:
    name: str
    title: str
    axis_title: str
    ticks: Sequence[tuple[float, str]]
    series: Sequence[Series]
    is_joined: bool = True

    def svg(self) -> str:
        overhang, drop = self._room_for_names
        width, height = WIDTH + overhang, BOTTOM + drop + 48 + LINE_HEIGHT * len(self.series)
        box = f"{-overhang} 0 {width} {height}"
        frame = {"viewBox": box, "width": str(width), "height": str(height)}
        font = {"font-family": "sans-serif", "font-size": "13", "fill": "currentColor"}
        root = Element("svg", frame | font, xmlns="http://www.w3.org/2000/svg", role="img")
        _add(root, "title", self.title)
        _add(root, "text", self.title, x=LEFT, y=18, font_weight="bold")
        for percent in range(0, 101, 20):
            y = _y(percent / 100)
            _add(root, "path", d=f"M{LEFT} {y}H{RIGHT}", stroke="currentColor", opacity=0.2)
            _add(root, "text", f"{percent}%", x=LEFT - 8, y=y + 4, text_anchor="end")
        self._name_ticks(root)
        _add(root, "text", self.axis_title, x=_x(0.5), y=BOTTOM + drop + 38, text_anchor="middle")
        for number, series in enumerate(self.series):
            self._draw(root, number, series, BOTTOM + drop + 54 + LINE_HEIGHT * number)
        return tostring(root, encoding="unicode")

    @property
    def _slant(self) -> int:
        return 45 if len(self.ticks) <= MOST_SLANTED else 90

    @property
    def _room_for_names(self) -> tuple[int, int]:
        """How much further than numbers they reach, to the left and downwards."""
        if self.is_joined or not self.ticks:
            return 0, 0
        lengths = [(_x(place), _length(name)) for place, name in self.ticks]
        angle = radians(self._slant)
        left = max(length * cos(angle) - x for x, length in lengths)
        return max(ceil(left), 0), ceil(max(length for _, length in lengths) * sin(angle))

    def _name_ticks(self, root: Element) -> None:
        """A reader can infer a number that is left out, but not a category."""
        if self.is_joined:
            for place, name in self.ticks[:: -(-len(self.ticks) // MOST_TICKS) or 1]:
                _add(root, "text", name, x=_x(place), y=BOTTOM + 18, text_anchor="middle")
            return
        for place, name in self.ticks:
            x, y = _x(place) + 4, BOTTOM + 12
            turn = f"rotate(-{self._slant} {x} {y})"
            _add(root, "text", name, x=x, y=y, text_anchor="end", transform=turn)

    def _draw(self, root: Element, number: int, series: Series, key: int) -> None:
        colour, dashes = COLOURS[number % len(COLOURS)], DASHES[number % len(DASHES)]
        group = _add(root, "g", stroke=colour, fill=colour, stroke_width=1.5)
        # Side by side, so that one interval does not hide another.
        shift = 6 * number - 3 * (len(self.series) - 1)
        line = []
        for place, one in series.points:
            if one.value is None:
                continue
            x, y = _x(place) + shift, _y(one.value)
            line.append(f"{x},{y}")
            if one.low is not None and one.high is not None:
                _add(
                    group, "path", d=f"M{x - 3} {_y(one.low)}h6h-3V{_y(one.high)}h-3h6", fill="none"
                )
            _add(_add(group, "circle", cx=x, cy=y, r=3), "title", f"{series.name}: {one.value:.1%}")
        if self.is_joined:
            _add(group, "polyline", points=" ".join(line), fill="none", stroke_dasharray=dashes)
        _add(group, "path", d=f"M{LEFT} {key}h30", stroke_dasharray=dashes)
        _add(root, "text", series.name, x=LEFT + 38, y=key + 4)


def evenly(names: Sequence[str]) -> list[tuple[float, str]]:
    """Ticks for things that have an order and no size."""
    return [((at + 0.5) / len(names), name) for at, name in enumerate(names)]


def _length(name: str) -> int:
    """A generous guess, since the reader's font is unknown."""
    return sum(8 if one.isascii() else 13 for one in name)


def _x(place: float) -> int:
    return round(LEFT + place * (RIGHT - LEFT - 10))


def _y(share: float) -> float:
    return round(BOTTOM - share * (BOTTOM - TOP), 1)


def _add(parent: Element, tag: str, text: str = "", **attributes: object) -> Element:
    named = {name.replace("_", "-"): str(value) for name, value in attributes.items()}
    element = SubElement(parent, tag, named)
    # XML has no way to write most control characters.
    element.text = "".join(one if one.isprintable() else " " for one in text)
    return element
