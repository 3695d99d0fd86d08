"""Asks the model in use about text that is not in the project."""

from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import Any

from annotate.actions.people.rate_limits import PREDICTIONS
from annotate.actions.versions.guard_blind_items import guard_blind_judgments, guard_blind_pairs
from annotate.formats.languages import require_chinese, require_japanese
from annotate.models import Membership
from annotate.tasks.causal.database.pairs import require_model_in_sight
from models_app.causal.pairs import Pair
from models_app.gist.law.cases import read_case
from models_app.gist.reflow import gist_text
from models_app.models import Kind, ModelVersion
from models_app.spans import merge

MOST_CHARACTERS = 200_000
# So that predictions cannot take every core from people who are labelling.
_one_at_a_time = Lock()


def suggest_gist(member: Membership, text: str) -> dict[str, Any]:
    require_chinese(text, "text")
    _begin(member)
    guard_blind_judgments(member.user, text)
    version, prediction = _predict(member, text)
    spans = merge(text, prediction.spans)
    known = read_case(text).category in version.details["kinds"]
    gist = gist_text(text, spans)
    return {"spans": spans, "gist": gist, "known_kind": known, "version": version.number}


def score_pair(member: Membership, pair: Pair) -> tuple[ModelVersion, float]:
    require_japanese(pair.cause + pair.effect, "cause, effect")
    _begin(member)
    guard_blind_pairs(member.user, pair)
    return _predict(member, pair)


def _begin(member: Membership) -> None:
    require_model_in_sight(member)
    PREDICTIONS.spend(member.user_id)


def _predict(member: Membership, given: str | Pair) -> tuple[ModelVersion, Any]:
    version = member.project.lineage.active
    with _one_at_a_time:
        return version, _loaded(member.project.kind, version.path).predict([given])[0]


@lru_cache(maxsize=2)
def _loaded(kind: str, folder: Path) -> Any:
    """Imported here, so that the server starts without the libraries of models."""
    if kind == Kind.GIST:
        from models_app.gist.model import GistModel

        return GistModel.load(folder)
    from models_app.causal.model import CausalModel

    return CausalModel.load(folder)
