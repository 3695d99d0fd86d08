from dataclasses import dataclass


@dataclass(frozen=True)
class JudgmentPart:
    """Where a part begins. It runs to the next one."""

    start: int
    role: str
    section: str
