"""An event, as the database of causes files it."""

from dataclasses import dataclass

LONGEST_NAME = 64
# Of the subject, and of the change.
LONGEST_PART = 28


@dataclass(frozen=True)
class Event:
    """What a clause is about, what happens to it, and whether that is denied.

    A thing that simply occurs has no `change` (台風), and a clause may have no `subject` (悪化).
    """

    subject: str
    change: str
    denied: bool = False

    @property
    def name(self) -> str:
        return "＋".join(filter(None, (self.subject, self.change))) + "（否定）" * self.denied
