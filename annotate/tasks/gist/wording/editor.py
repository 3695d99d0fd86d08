"""What the gist panel opens with, and its requests for the gist as it will read."""

from dataclasses import asdict, replace
from typing import Any

from django.http import HttpRequest, JsonResponse
from django.urls import reverse

from annotate.forms.decisions import WordingForm, cleaned_or_refused, json_object
from annotate.members import member_of
from annotate.models import Decision, Item, Membership, Review
from annotate.tasks.base.answers import SentAnswer
from annotate.tasks.gist.models import Judgment
from annotate.tasks.gist.precedent.nearest import nearest_published
from annotate.tasks.gist.precedent_marks import add_precedent
from annotate.tasks.gist.typeset import typeset
from annotate.tasks.gist.wording.compose import Composition, StoredGist
from annotate.tasks.gist.wording.preview import describe_composition, describe_gist
from annotate.tasks.gist.wording.published import stored_decision, stored_outcome
from annotate.tasks.gist.wording.read_gist import compose_answer, compose_settlement
from models_app.gist.law.fact_check import check_facts
from models_app.spans import Span


def editor_context(
    judgment: Judgment,
    check_url: str,
    member: Membership,
    *,
    decision: Decision | None = None,
) -> dict[str, Any]:
    """For a page that settles. It opens on `decision`, or else on the outcome so far.

    The gists nearest to it are among those that `member` may see.
    """
    stored = stored_decision(decision) if decision else stored_outcome(judgment)
    spans = decision.spans if decision else judgment.spans
    composition = compose_settlement(judgment.item, _as_sent(spans, stored))
    context = typeset(judgment, spans, scored=False)
    context["script"] |= state_of(stored) | {"gist": _describe(member, judgment, composition)}
    add_precedent(context, judgment)
    context["script"] |= {"settling": True, "checkUrl": check_url}
    return context


def review_script(
    member: Membership, judgment: Judgment, review: Review, spans: list[Span]
) -> dict[str, Any]:
    stored = stored_decision(review.decision) if review.is_answered else None
    composition = compose_answer(review, _as_sent(spans, stored))
    return state_of(stored) | {"gist": _describe(member, judgment, composition)}


def reading_script(judgment: Judgment, stored: StoredGist | None) -> dict[str, Any]:
    if not stored:
        return {}
    return state_of(stored) | {"gist": describe_gist(judgment, stored.gist)}


def state_of(stored: StoredGist | None) -> dict[str, Any]:
    """What the script holds of a gist beside its highlights."""
    if not stored:
        return {"wording": None, "edits": {}}
    wording = {"text": stored.given.wording, "generated": stored.gist.generated}
    return {"wording": wording if wording["text"] else None, "edits": stored.given.edits.as_json()}


def preview_response(
    request: HttpRequest, item: Item, review: Review | None = None
) -> JsonResponse:
    """The gist that this answer, or without `review` this settlement, would store."""
    body = json_object(request)
    wording = cleaned_or_refused(WordingForm(body))["wording"]
    if "spans" not in body:
        flags = check_facts(wording, item.document.text)
        return JsonResponse({"wording": wording, "flags": list(map(asdict, flags))})
    sent = SentAnswer(spans=body["spans"], wording=wording, edits=body.get("edits"))
    composition = compose_answer(review, sent) if review else compose_settlement(item, sent)
    return JsonResponse(_describe(member_of(request, item.project_id), item.judgment, composition))


def _as_sent(spans: list[Span], stored: StoredGist | None) -> SentAnswer:
    sent = SentAnswer(spans=list(spans))
    if not stored:
        return sent
    return replace(sent, wording=stored.given.wording, edits=stored.given.edits.as_json())


def _describe(member: Membership, judgment: Judgment, composition: Composition) -> dict[str, Any]:
    text = composition.gist.text
    nearest = [
        {
            "citation": near.citation,
            "url": reverse("judgment", args=[judgment.item.project_id, near.item]),
            "isOfficial": near.is_official,
            "gist": near.gist,
            "spans": near.gist_spans,
            "similarity": near.similarity,
        }
        for near in (nearest_published(member, judgment, text) if text else [])
    ]
    return describe_composition(judgment, composition) | {"nearest": nearest}
