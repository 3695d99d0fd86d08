"""Rows of Prodigy, where a person accepts, rejects or ignores what the row shows."""

import re
from dataclasses import replace
from typing import Any

from annotate.formats.label_words import CLAUSE_NAMES, PAIR_LABELS, label_word
from annotate.formats.rows import Row

# Set on a row where marking nothing is an answer.
ANSWERED = "answered:"
_VERDICTS = "accept", "reject", "ignore"
_MARKS = "label", "labels", "entities", "cats", "spans", "relations", "gist", "causal"
_OPPOSITES = {"causal": "not_causal", "not_causal": "causal"}
# A session that nobody named is called after the moment at which the server started.
_UNNAMED_SESSION = re.compile(r"\d{4}-\d\d-\d\d_\d\d-\d\d-\d\d")


def is_from_prodigy(row: Row) -> bool:
    return "answer" in row.fields and label_word(row.fields["answer"]) in _VERDICTS


def from_prodigy(row: Row, file_name: str) -> Row:
    """To reject anything but a claimed label is to skip the row."""
    person = row.word("annotator") or row.word("_session_id")
    fields = row.fields | {"annotator": file_name if _UNNAMED_SESSION.fullmatch(person) else person}
    verdict, chosen = label_word(fields.pop("answer")), fields.pop("accept", None)
    claim = fields.get("label") if isinstance(fields.get("label"), str) else ""
    claim = claim or ("causal" if "cause" in fields else "")
    is_choice = chosen not in (None, "") or bool(fields.get("options"))
    if verdict != "accept":
        label = _opposite(claim) if verdict == "reject" and claim and not is_choice else ""
        return replace(row, fields=fields | dict.fromkeys(_MARKS) | {"label": label})
    if is_choice:
        fields["label"] = _choices(chosen, fields.get("options"))
    else:
        fields["label"] = fields.get("label") or claim or []
        fields[ANSWERED] = "manual" in str(fields.get("_view_id"))
    return replace(row, fields=fields | _ends_of_relation(fields))


def _opposite(claim: str) -> str:
    word = label_word(claim)
    return _OPPOSITES.get(PAIR_LABELS.get(word, ""), f"not_{word}")


def _choices(chosen: Any, options: Any) -> Any:
    """To leave the only option unticked is to deny it."""
    if not isinstance(chosen, list) or not isinstance(options, list):
        return chosen or []
    names = {str(one.get("id")): _option_name(one) for one in options if isinstance(one, dict)}
    if not chosen and len(names) == 1:
        return [_opposite(*names.values())]
    return [names.get(str(one), one) for one in chosen]


def _option_name(option: dict[str, Any]) -> str:
    """An id may only number the option, so that 0 stands for "causal"."""
    key, shown = str(option.get("id")), str(option.get("text") or "")
    is_word = not key.isdecimal() and label_word(key) in PAIR_LABELS
    says_more = key.isdecimal() or label_word(shown) in PAIR_LABELS
    return shown if shown and says_more and not is_word else key


def _ends_of_relation(fields: dict[str, Any]) -> dict[str, Any]:
    """As doccano writes them. Spans that are named cause and effect need no such help."""
    match fields.get("relations"):
        case [{"head_span": dict(head), "child_span": dict(child), "label": label}]:
            if not any(label_word(one.get("label")) in CLAUSE_NAMES for one in (head, child)):
                return {
                    "spans": [head | {"id": "head"}, child | {"id": "child"}],
                    "relations": [{"from_id": "head", "to_id": "child", "type": label}],
                }
    return {}
