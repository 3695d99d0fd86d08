"""What a person says about an upload's columns, where the file itself leaves a doubt.

Replies travel with the chosen columns: each is a field of its own.
"""

from collections.abc import Iterable

from annotate.formats.rows import Columns

# Before a column's header, these make the names of fields.
PERSON = "person:"
IGNORED = "ignored:"
# Whose a label with no name is.
UNNAMED = "unnamed:"
ABOVE, FILE, NOBODY = UNNAMED_CHOICES = "above", "file", "nobody"


def with_replies(
    columns: Columns, people: Iterable[str] = (), ignore: Iterable[str] = (), unnamed: str = ""
) -> dict[str, str]:
    return {
        **columns,
        **{PERSON + column: column for column in people},
        **{IGNORED + column: column for column in ignore},
        **({UNNAMED + unnamed: ""} if unnamed else {}),
    }


def owner_of_unnamed(columns: Columns) -> str:
    """One of UNNAMED_CHOICES, or empty if nobody has said."""
    return next((choice for choice in UNNAMED_CHOICES if UNNAMED + choice in columns), "")
