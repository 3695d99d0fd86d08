"""A few words on why a sentence scores as it does.

Reasons are facts about the sentence that are known to go with gists, or against them. They are
the same for every recipe, and are not an attribution of one model's arithmetic.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from models_app.problems import gettext_noop, note

MOST_REASONS = 3
# A sentence under this share of the threshold is not even a near miss.
_WORTH_EXPLAINING = 1 / 3

# Wordings are NFKC, so their commas are ASCII.
_FOR = [
    ("cue", re.compile("^[惟又再次另復]?(按)")),
    ("defines", re.compile("(所謂|所稱|係指)")),
    ("purpose", re.compile("(立法理由|立法目的|立法意旨|立法本旨|規範目的|旨在)")),
    ("concludes", re.compile("^(是以|是故|從而|因此|準此|基此|亦即|換言之|易言之|申言之|故)")),
    ("supposes", re.compile("(?:^|,)[惟但至而]?(倘|苟|若|縱)")),
]
_AGAINST = [
    ("party", re.compile("(上訴意旨|抗告意旨|聲請意旨|等語|云云)")),
    ("case", re.compile("(本件|原判決|原裁定|原審|經查)")),
]
_WORDED = {
    "cue": gettext_noop("opens a rule of law with %(word)s"),
    "defines": gettext_noop("defines a term with %(word)s"),
    "purpose": gettext_noop("gives a law's purpose: %(word)s"),
    "concludes": gettext_noop("draws a conclusion with %(word)s"),
    "supposes": gettext_noop("puts a general case with %(word)s"),
    "party": gettext_noop("but reports an argument: %(word)s"),
    "case": gettext_noop("but speaks of this case: %(word)s"),
}
_PLAIN = {
    "run:inside": gettext_noop("between proposed sentences"),
    "run:beside": gettext_noop("next to a proposed sentence"),
    "section:front": gettext_noop("in the preamble"),
    "section:holding": gettext_noop("in the holding"),
    "section:facts": gettext_noop("in the facts"),
    "section:reasons": gettext_noop("in the court's reasons"),
    "section:end": gettext_noop("after the signatures"),
    "section:appendix": gettext_noop("in an appendix"),
}
_NO_PROPOSAL = {
    "statutes": gettext_noop("No gist is proposed: the judgment only recites statutes."),
    "precedent": gettext_noop("No gist is proposed: the judgment only quotes precedent."),
    "routine": gettext_noop("No gist is proposed: nothing in the judgment reads like a new rule."),
}


def reasons_for(
    wordings: Sequence[str], sections: Sequence[str], scores: Sequence[float], threshold: float
) -> list[list[str]]:
    proposed = [False, *(score >= threshold for score in scores), False]

    def codes(at: int) -> Iterator[str]:
        # What holds a near miss back says more than what speaks for it.
        if not proposed[at + 1]:
            yield from islice(_found(_AGAINST, wordings[at]), 1)
        yield from _found(_FOR, wordings[at])
        if neighbours := proposed[at] + proposed[at + 2]:
            yield "run:inside" if neighbours == 2 else "run:beside"
        yield f"section:{sections[at]}"

    return [
        list(islice(codes(at), MOST_REASONS)) if score >= threshold * _WORTH_EXPLAINING else []
        for at, score in enumerate(scores)
    ]


def explain(code: str) -> dict[str, Any]:
    """A `problems.note`. Codes are stored, so one from another version is shown as it is."""
    if code in _PLAIN:
        return note(_PLAIN[code])
    name, _, word = code.partition(":")
    return note(_WORDED[name], word=word) if name in _WORDED else note("%(code)s", code=code)


def explain_no_proposal(code: str) -> dict[str, Any]:
    """A `problems.note` for `Prediction.no_proposal`."""
    return note(_NO_PROPOSAL.get(code, _NO_PROPOSAL["routine"]))


def _found(patterns: Sequence[tuple[str, re.Pattern[str]]], wording: str) -> Iterator[str]:
    for name, pattern in patterns:
        if found := pattern.search(wording):
            yield f"{name}:{found[1]}"
