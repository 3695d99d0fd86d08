"""An event, as the database of causes files it."""

from typing import NamedTuple

LONGEST_NAME = 64
# Of the subject, and of the change.
LONGEST_PART = 28


class ReadEvent(NamedTuple):
    """What a clause is about, what happens to it, and whether that is denied.

    A thing that simply occurs has no `change` (台風), and a clause may have no `subject` (悪化).
    """

    subject: str
    change: str
    denied: bool = False

    @property
    def name(self) -> str:
        return "＋".join(filter(None, (self.subject, self.change))) + "（否定）" * self.denied
