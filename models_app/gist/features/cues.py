"""Features of a sentence that need no training: its place, its shape and the drafting formulas."""

import re
from collections.abc import Sequence

import numpy as np

from models_app.gist.features.matching import count_matches
from models_app.gist.text.markers import MARKER
from models_app.gist.text.paragraphs import Paragraph

_SECTIONS = ["front", "holding", "facts", "reasons", "end", "appendix"]
# Formulas that change the voice or the subject. Wordings are NFKC, so their commas are ASCII.
_TURNS = [
    re.compile(formula, re.MULTILINE)
    for formula in (
        "^.{0,2}按",  # a rule of law is about to be stated
        "^.{0,3}本[件案]",  # back to the case
        "^.{0,2}(?:經查|卷查|查)|惟查|本院按|本院查",  # the court's own finding
        "^.{0,6}(?:原判決|原審|原裁定|原確定)",  # the court below
        "(?:意旨|理由|主張|抗辯)(?:略|稱|謂|以|:)",  # a party starts to speak
        "等語|云云|等情|等詞",  # and stops
        "固非無見|非無見",  # the court below has been heard out
        "定有明文|明定|規定甚明",
        "^(?:是|故|從而|因此|準此|基此|亦即|換言之|易言之|申言之|據此)",
        "^(?:綜上|據上|依上|以上)",
        "駁回|發回|撤銷|廢棄",
        "上訴意旨|抗告意旨|上訴論旨",
        "本院.{0,12}(?:見解|大法庭|徵詢)",
    )
]
_TOPICS = [
    re.compile(words)
    for words in (
        "上訴人|抗告人|聲請人|原告",
        "原判決|原審|原裁定|第0審",
        "0年0月|0元|0頁|附表|卷",
        "第0[條項款]",
        "倘|若|如|苟|縱|者,|所謂|所稱|係指",
        "立法|意旨|目的|保障|憲法|原則",
        ",",
        "「",
        "[(]",
        "上開|前揭|上揭|前開|上述|前述",  # points back into this case
        "被告|證人|告訴人|被害人",
        "行為人",  # anyone at all
        "本件|本案",
        "參照|判例|決議",
        "修正|增訂|施行|公布",
        "違法|違背法令|違誤|未合|可議|不備",  # the court below erred
        "並無|尚無|核無|不合|指摘",  # or did not
        "自應|自不|自屬|即應|始|不得|仍應|難謂",
        "○|[A-Z]",  # a masked name
        "固|雖",
        "已|業經|曾",
        "解釋|見解|法理|體系|文義",
    )
]
_PARTY_LINE = re.compile(
    r"(?:[上再抗被聲受原]\s*+(?:\S\s*+){0,3}?[人告]\s++)?([\u4e00-\u9fff○]{3})"
)
_MOST_NAMES = 60


def cue_features(text: str, paragraphs: Sequence[Paragraph], wordings: list[str]) -> np.ndarray:
    """A row for each sentence of the paragraphs."""
    place = np.array(
        [
            (
                _SECTIONS.index(paragraph.section),
                paragraph.depth,
                order,
                len(paragraph.sentences) - order - 1,
                len(paragraph.sentences),
                bool(MARKER.match(text, start)),
            )
            for paragraph in paragraphs
            for order, (start, _) in enumerate(paragraph.sentences)
        ],
        dtype=float,
    )
    lengths = np.array([len(words) for words in wordings], dtype=float)
    before = np.cumsum(lengths) - lengths
    whole = np.full(len(lengths), lengths.sum())
    columns = [lengths, before, before / whole, whole - before, whole]
    columns += [np.array([words.endswith(mark) for words in wordings]) for mark in ";:?"]
    columns += list(count_matches(wordings, _TOPICS) / lengths)
    names = _party_names(text, paragraphs)
    columns += [np.array([sum(words.count(name) for name in names) for words in wordings])]
    for hits in count_matches(wordings, _TURNS) > 0:
        columns += [sentences_since(hits), sentences_since(hits[::-1])[::-1]]
    return np.column_stack([place, *columns])


def _party_names(text: str, paragraphs: Sequence[Paragraph]) -> set[str]:
    caption = (text[at.start : at.end] for at in paragraphs[:_MOST_NAMES] if at.role == "caption")
    return {found[1] for line in caption if (found := _PARTY_LINE.fullmatch(line))}


def sentences_since(hits: np.ndarray) -> np.ndarray:
    """How many sentences back the latest hit is: 0 at a hit, and 999 before the first."""
    order = np.arange(len(hits))
    latest = np.maximum.accumulate(np.where(hits, order, -1))
    return np.where(latest < 0, 999, order - latest)
