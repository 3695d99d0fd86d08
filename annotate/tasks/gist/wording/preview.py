"""A gist as the panel's script draws it. Offsets are code points."""

from dataclasses import asdict
from typing import Any

from django.utils.translation import gettext as _

from annotate.tasks.gist.models import Judgment
from annotate.tasks.gist.wording.compose import Composition, flag_wording
from annotate.tasks.gist.wording.gist import Gist
from annotate.tasks.gist.wording.statutes import add_statute, listed_articles
from models_app.gist.law.names.masking import find_mentions, typed_name
from models_app.gist.law.references import parse_references
from models_app.gist.reflow import gist_text
from models_app.gist.text.private_use import printable
from models_app.gist.wording.compose import judgment_names


def describe_gist(judgment: Judgment, gist: Gist) -> dict[str, Any]:
    """For reading and copying."""
    text = printable(gist.text)
    return {
        "text": text,
        "mentions": [
            [one.start, one.end, gist.mask(text[one.start : one.end])]
            for one in find_mentions(text, gist.names)
        ],
        "statutes": gist.statutes,
        "keywords": gist.keywords,
        "headline": gist.headline,
        "copies": {
            "masked": _copy(gist.masked(), gist.mask(judgment.citation)),
            "unmasked": _copy(gist, judgment.citation),
        },
    }


def describe_composition(judgment: Judgment, composition: Composition) -> dict[str, Any]:
    """For editing."""
    gist, given, references = composition.gist, composition.given, composition.references
    is_styled = gist.text == composition.styled
    listed = listed_articles(gist.statutes)
    source = printable(gist_text(judgment.text, given.spans)) if given.wording else ""
    return describe_gist(judgment, gist) | {
        "styled": composition.styled,
        "changes": list(map(asdict, composition.changes)) if is_styled else [],
        "unstyled": not (is_styled or given.wording),
        "names": _names(judgment.text, composition),
        "otherStatutes": [
            [str(one), add_statute(gist.statutes, one)]
            for one in [*references.suggested, *references.others]
            if one not in listed
        ],
        "unsureStatutes": list(map(str, references.unsure)),
        "unreadStatutes": parse_references(gist.statutes)[1],
        "wording": given.wording,
        "flags": list(map(asdict, flag_wording(judgment.text, composition))),
        "difference": difference(source, given.wording),
    }


def difference(source: str, wording: str) -> list[list[str]]:
    """Each piece is the source's text and the wording's, which are the same where it was kept."""
    if not wording:
        return []
    from rapidfuzz.distance import Levenshtein

    pieces: list[list[str]] = []
    is_changing = False
    for step in Levenshtein.opcodes(source, wording):
        old, new = source[step.src_start : step.src_end], wording[step.dest_start : step.dest_end]
        # One character in common is chance, and would cut a rewritten phrase to shreds.
        is_change = old != new or (is_changing and len(old) == 1)
        if is_change and is_changing:
            pieces[-1] = [pieces[-1][0] + old, pieces[-1][1] + new]
        else:
            pieces.append([old, new])
        is_changing = is_change
    return pieces


def _names(text: str, composition: Composition) -> list[dict[str, Any]]:
    """Those in the gist, masked or not, and any that the person added."""
    gist, added = composition.gist, composition.given.edits.mask or ()
    candidates = dict.fromkeys([*gist.names, *judgment_names(text), *map(typed_name, added)])
    shown: dict[str, str] = {}
    for one in find_mentions(gist.text, candidates):
        shown.setdefault(one.name.text, printable(gist.text[one.start : one.end]))
    shown |= {name: name for name in added if name not in shown}
    masked = {name.text for name in gist.names}
    return [
        {"name": name, "shown": written, "masked": name in masked, "as": gist.mask(written)}
        for name, written in shown.items()
    ]


def _copy(gist: Gist, citation: str) -> str:
    # The labels are those of the Court's own gists, whatever the language of the page.
    after = {"參考法條": gist.statutes, "關鍵詞": "、".join(gist.keywords), "標題": gist.headline}
    lines = [gist.text, f"（{citation}）"]
    lines += [f"{label}：{value}" for label, value in after.items() if value]
    lines += [_("[From a machine-generated draft]")] * gist.generated
    return printable("\n".join(lines))
