"""Files in a folder or a ZIP that nobody meant to import."""

import re
from collections.abc import Container

# Hidden files, what systems and Office leave behind, and what Riyu's own exports carry beside
# their labels.
_IGNORED = re.compile(
    r"(^|/)(\.(?!\./)|~\$|__MACOSX/)"
    r"|(^|/)(thumbs\.db|desktop\.ini|readme(\.\w+)?|labeling_config\.xml)\Z",
    re.IGNORECASE,
)


def is_ignored_file(name: str, others: Container[str] = ()) -> bool:
    """A browser saves the pictures of NAME.html in NAME_files."""
    stems = (name[: found.start()] for found in re.finditer("_files/", name))
    is_of_a_page = any(stem + end in others for stem in stems for end in (".htm", ".html"))
    return is_of_a_page or bool(_IGNORED.search(name))
