"""Lines such as "Page 2 of", which the courts' export leaves in the middle of a sentence."""

import re

_FOOTER = re.compile(r"^[^\S\n]*+Page \d+ of(?: \d+)?[^\S\n]*+(?:\n|\Z)", re.MULTILINE)


def drop_page_footers(text: str) -> str:
    return _FOOTER.sub("", text)


def blank_page_footers(text: str) -> str:
    """Spaces take their place, so that every offset holds."""
    return _FOOTER.sub(lambda footer: re.sub(r"\S", " ", footer[0]), text)
