"""The automatic numbers of a Word document's paragraphs."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, partial
from typing import Any

from annotate.formats.documents.lists import Level, ListCounts
from annotate.formats.documents.word_xml import IS_ON, find, first

DEEPEST = 8
OVERRIDE = "w:lvlOverride[@w:ilvl=$depth]"


class WordLists:
    """A paragraph names a `num`, which adjusts an `abstractNum`. Those that share one count on."""

    def __init__(self, numbering: Any, styles: Any) -> None:
        self.nums, self.abstracts, self.styles = (
            {first(one, f"@w:{key}"): one for one in find(part, f"w:{name}")}
            for part, name, key in (
                (numbering, "num", "numId"),
                (numbering, "abstractNum", "abstractNumId"),
                (styles, "style", "styleId"),
            )
        )
        self.counts: dict[Any, ListCounts] = defaultdict(ListCounts)
        self.begun: set[tuple[str, int]] = set()
        self.level = cache(self._level)

    def marker(self, paragraph: Any) -> str:
        owners = [paragraph, *self._styles(first(paragraph, "w:pPr/w:pStyle/@w:val"))]
        key = _inherited(owners, "numId")
        if key == "0" or key not in self.nums:
            return ""
        abstract = self._abstract(key)
        depth = min(max(_depth(owners, abstract), 0), DEEPEST)
        start = None if (key, depth) in self.begun else self._start_override(key, depth)
        self.begun.add((key, depth))
        return self.counts[abstract].next_marker(depth, partial(self.level, key), start)

    def _styles(self, key: str | None) -> Iterator[Any]:
        """The style, then those that it is based on."""
        seen = set()
        while key and key in self.styles and key not in seen:
            seen.add(key)
            yield self.styles[key]
            key = first(self.styles[key], "w:basedOn/@w:val")

    def _abstract(self, key: str) -> Any:
        """One that only names a list style stands for that style's."""
        named = self.abstracts.get(first(self.nums[key], "w:abstractNumId/@w:val"))
        linked = _inherited(list(self._styles(first(named, "w:numStyleLink/@w:val"))), "numId")
        return self.abstracts.get(first(self.nums.get(linked), "w:abstractNumId/@w:val"), named)

    def _start_override(self, key: str, depth: int) -> int | None:
        start = first(self.nums[key], f"{OVERRIDE}/w:startOverride/@w:val", depth=depth)
        return None if start is None else int(start)

    def _level(self, key: str, depth: int) -> Level:
        own = find(self.nums[key], f"{OVERRIDE}/w:lvl", depth=depth)
        definitions = own + find(self._abstract(key), "w:lvl[@w:ilvl=$depth]", depth=depth)

        def setting(name: str) -> Any:
            # A format of Word 2010 comes first, and the one for older readers last.
            values = (find(one, f".//w:{name}/@w:val") for one in definitions)
            return next((found[-1] for found in values if found), None)

        format_name, restart = setting("numFmt") or "decimal", setting("lvlRestart")
        start = self._start_override(key, depth)
        return Level(
            pattern="" if format_name == "bullet" else setting("lvlText") or "",
            format_name=format_name,
            start=int(setting("start") or 1) if start is None else start,
            restarted_by=None if restart is None else int(restart),
            is_all_in_digits=any(find(one, f"w:isLgl{IS_ON}") for one in definitions[:1]),
        )


def _inherited(owners: list[Any], name: str) -> str:
    path = f"w:pPr/w:numPr/w:{name}/@w:val"
    return next((value for one in owners for value in find(one, path)), "")


def _depth(owners: list[Any], abstract: Any) -> int:
    """A style may leave it to the list's level to name the style."""
    for owner in owners:
        style = first(owner, "@w:styleId") or ""
        naming = first(abstract, "w:lvl[w:pStyle/@w:val=$style]/@w:ilvl", style=style)
        if depth := naming or _inherited([owner], "ilvl"):
            return int(depth)
    return 0
