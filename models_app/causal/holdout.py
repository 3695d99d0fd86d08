"""Which documents no model bootstraps on, so that an evaluation set can be drawn at any time."""

from collections.abc import Collection

from models_app.digests import wording_digest

# から seldom links clauses in written Japanese, so more of its documents are needed.
# Raising a share would expose documents that existing models have trained on.
SHARES = {"から": 0.6, "ものだから": 0.6, "ので": 0.25, "ため": 0.25}


def may_be_set_aside(text: str, families: Collection[str]) -> bool:
    """Decide from the wording alone, given the connective families mined from the document."""
    share = max((SHARES.get(family, 0.0) for family in families), default=0.0)
    return share > 0 and int(wording_digest(text)[:8], 16) < share * 16**8
