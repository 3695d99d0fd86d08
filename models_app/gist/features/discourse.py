"""What a sentence does in its judgment: who speaks in it, and whether it only recites a statute.

A holding is in the court's own voice, is general, and goes beyond the words of a statute or an
earlier case. The wordings are NFKC, with every number as 0.
"""

import re
from collections.abc import Sequence
from enum import IntEnum

import numpy as np

from models_app.gist.features.matching import count_matches

_PARTY_OPENS = re.compile(
    "^.{0,14}(?:[訴告請加]人|原告|被告|意旨|論旨)[^,。:\n]{0,12}?"
    "(?:(?:主張|辯稱|抗辯|訴稱|答辯)[^,。:\n]{0,4}:|則以|起訴主張|略以|略稱|略謂)",
    re.MULTILINE,
)
_PARTY_CLOSES = re.compile(
    "(?:等語|云云|等情|等詞|資為抗辯|置辯|之判決)(?:[^,\n]{0,8}|,(?:爰|求為|資為|為此|因).*)$",
    re.MULTILINE,
)
_LOWER_OPENS = re.compile(
    "^.{0,4}(?:原審|原判決|原法院|原裁定|原確定判決|第0審)[^:。\n]{0,140}?(?:以|略謂|認定?|理由):",
    re.MULTILINE,
)
_LOWER_CLOSES = re.compile(
    "為其(?:判斷|心證|論據|論斷|主要|依據|得心證|所憑|裁判)|經核於法|固?非無見|[因爰而]維持|因而[將撤廢駁論]"
)
_COURT_RESUMES = re.compile(
    "^.{0,2}(?:惟查|惟按|本院|經查|然查|得心證|法院之判斷)|^[查按]", re.MULTILINE
)
_RECITAL_CLOSES = re.compile(
    "(?:有明文|[所有]明定|所規定|明文規定|分別規定|規定甚明|有規定|規定[可參][參照]|函?釋[示有]?在?案)"
    ".{0,5}$",
    re.MULTILINE,
)
_RECITAL_OPENS = re.compile("^.{0,40}第0[條項款][^,\n]{0,8}(?:規定|明定)[:,]?「", re.MULTILINE)
_RULE_OPENS = re.compile("^.{0,4}按(?!其|諸|照)", re.MULTILINE)
_THIS_CASE = re.compile("本件|本案|系爭|上訴人|抗告人|原告|兩造|原審|原判決|原裁定|伊|0年0月|0元|○")
_REASONING = re.compile(
    "所謂|係指|而言|旨在|目的|立法|解釋上|應解為|應認|亦即|換言之|[倘苟縱]|不以.{1,24}為(?:必要|限|要件)"
    "|性質|固.{1,60}[惟但然]|非不得|自[不應得無非屬]|不問|不論|不因|尚難|難謂|類推"
)
_FAULTS_LOWER_COURT = re.compile(
    "原審(?:未|徒|遽|竟|見未|疏未|就此)|見解|可議|未合|速斷|研求|推求|違誤"
)


class Speaker(IntEnum):
    COURT = 0
    PARTY = 1
    LOWER_COURT = 2


class Discourse:
    """Each attribute has an entry for each sentence."""

    def __init__(self, wordings: Sequence[str], opens: np.ndarray) -> None:
        party, party_end, lower, lower_end, resumes, closes, recites, rule, *counts = count_matches(
            wordings,
            [
                *(_PARTY_OPENS, _PARTY_CLOSES, _LOWER_OPENS, _LOWER_CLOSES, _COURT_RESUMES),
                *(_RECITAL_CLOSES, _RECITAL_OPENS, _RULE_OPENS),
                *(_THIS_CASE, _REASONING, _FAULTS_LOWER_COURT),
            ],
        )
        # How many words tie it to this case, reason about the law, and find fault with a court.
        self.particulars, self.reasoning, self.faults = counts
        self.speakers = np.full(len(wordings), Speaker.COURT)
        starts = np.flatnonzero(party + lower).tolist()
        for start, limit in zip(starts, [*starts[1:], len(wordings)], strict=False):
            if lower[start]:
                # The lower court's findings open as this court's do, so only a formula ends them.
                end = _first(lower_end, start, limit, 1) or _first(opens, start + 1, limit, 0)
            else:
                limit = _first(resumes, start + 1, limit, 0) or limit
                end = _first(party_end, start, limit, 1)
            speaker = Speaker.LOWER_COURT if lower[start] else Speaker.PARTY
            self.speakers[start : end or limit] = speaker
        general = self.particulars == 0
        self.recitals = (closes + recites) > 0
        for at in np.flatnonzero(closes).tolist():
            self.recitals[_recital_start(wordings, at, opens | (rule > 0), general) : at] = True


def _first(hits: np.ndarray, start: int, limit: int, past: int) -> int:
    """`past` sentences after the first hit in the range, or 0 if there is none."""
    found = np.flatnonzero(hits[start:limit])
    return start + int(found[0]) + past if len(found) else 0


def _recital_start(
    wordings: Sequence[str], end: int, opens: np.ndarray, general: np.ndarray
) -> int:
    """The sentence `end` names a statute. Its words may have begun in the sentences before."""
    # One that only gives the articles closes several sentences; one that has the words, a list.
    only_names = bool(re.match("[^,]*第0條[^,]*(?:,[^,]*第0條[^,]*)*(?:,.{0,9})?$", wordings[end]))
    only_names |= "分別" in wordings[end][-12:]
    start = end
    while start and not opens[start] and general[start - 1]:
        before = wordings[start - 1]
        if _RECITAL_CLOSES.search(before) or not (only_names or before.endswith((";", "」"))):
            break
        start -= 1
    return start
