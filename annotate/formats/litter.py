"""Files in a folder or a ZIP that nobody meant to import."""

import re

# Hidden files, what systems and Office leave behind, the pictures of a saved page, and what
# Riyu's own exports carry beside their labels.
_LITTER = re.compile(
    r"(^|/)(\.(?!\./)|~\$|__MACOSX/|[^/]*_files/)"
    r"|(^|/)(thumbs\.db|desktop\.ini|readme(\.\w+)?|labeling_config\.xml)\Z",
    re.IGNORECASE,
)


def is_litter(name: str) -> bool:
    return bool(_LITTER.search(name))
