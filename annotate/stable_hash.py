"""Chance that repeats: the same inputs give the same draw on any machine."""

from models_app.digests import exact_digest


def stable_hash(*parts: object) -> int:
    """A number that fits a signed 64-bit column. Sorting by it shuffles."""
    return int(exact_digest("\0".join(map(str, parts)))[:15], 16)


def falls_within(percent: int, *parts: object) -> bool:
    return stable_hash(*parts) % 100 < percent
