"""Whose voice a sentence is in, and the passages that a change of voice divides a judgment into."""

import re
from collections.abc import Sequence
from enum import IntEnum

import numpy as np

# Wordings are NFKC, so their colons are ASCII.
_RULE = re.compile("^.{0,4}按(?!其|諸|照)|^.{0,3}所[謂稱]")
_CASE = re.compile("^.{0,4}(?:本件|本案|經查|卷查|原判決|原審|原裁定|上訴人|抗告人|上訴意旨)|^查")
_PARTY = re.compile("^.{0,27}(?:意旨|理由)(?:略以|略稱|略謂|稱|謂|以)")
_PARTY_ENDS = re.compile("(?:等語|云云).{0,2}$")
_COURT_RESUMES = re.compile(".{0,2}(?:惟查|惟按|本院|經查)")


class Voice(IntEnum):
    UNMARKED = 0
    RULE = 1
    CASE = 2
    PARTY = 3


def read_voices(wordings: Sequence[str], opens: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each sentence's voice, and whether it opens a passage: a paragraph, a rule or its use."""
    voices, turns = [], []
    voice = Voice.UNMARKED
    for words, opening in zip(wordings, opens, strict=True):
        before = voice
        rule, case = bool(_RULE.match(words)), bool(_CASE.match(words))
        # A party's argument runs on over paragraphs, until it is closed or answered.
        if _COURT_RESUMES.match(words) if voice == Voice.PARTY else opening:
            voice = Voice.UNMARKED
        if _PARTY.match(words):
            voice = Voice.PARTY
        elif voice != Voice.PARTY and (rule or case):
            voice = Voice.RULE if rule else Voice.CASE
        voices.append(voice)
        turns.append(opening or rule or (case and before != Voice.CASE))
        if _PARTY_ENDS.search(words[-5:]):
            voice = Voice.UNMARKED
    return np.array(voices), np.array(turns)
