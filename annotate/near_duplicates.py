import unicodedata
from collections.abc import Hashable

# Dice's coefficient over runs of characters, from which two texts count as one.
TOO_ALIKE = 0.7


class Distinct:
    """Admits a text unless it is nearly one admitted before, or comes from the same place."""

    def __init__(self, width: int) -> None:
        self.width = width
        self.admitted: dict[Hashable, set[str]] = {}

    def admit(self, text: str, place: Hashable) -> bool:
        plain = "".join(unicodedata.normalize("NFKC", text).split())
        runs = {plain[at : at + self.width] for at in range(max(1, len(plain) - self.width + 1))}
        if place in self.admitted or any(
            2 * len(runs & other) >= TOO_ALIKE * (len(runs) + len(other))
            for other in self.admitted.values()
        ):
            return False
        self.admitted[place] = runs
        return True
