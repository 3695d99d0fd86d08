"""One line of the doctor's report."""

from enum import StrEnum
from typing import NamedTuple


class State(StrEnum):
    OK = "ok"
    # Riyu runs without it.
    LACKS = "lacks"
    FAULT = "FAULT"


class Finding(NamedTuple):
    state: State
    text: str


def has(text: str) -> Finding:
    return Finding(State.OK, text)


def lacks(text: str) -> Finding:
    return Finding(State.LACKS, text)


def fault(text: str) -> Finding:
    return Finding(State.FAULT, text)


def cause_of(error: BaseException) -> str:
    return str(error).strip().partition("\n")[0] or type(error).__name__
