"""Reads the gist of a judgment or of a decision, and keeps what the archive is browsed by."""

from dataclasses import replace

from django.db.models import Count

from annotate.models import Decision, Item
from annotate.tasks.gist.labels import GistLabel
from annotate.tasks.gist.models import GistTerm, Judgment
from annotate.tasks.gist.wording.compose import GistInput, StoredGist, compose
from annotate.tasks.gist.wording.edits import read_edits
from annotate.tasks.gist.wording.gist import Gist
from annotate.tasks.gist.wording.statutes import listed_articles
from models_app.gist.reflow import gist_text
from models_app.gist.text.private_use import printable
from models_app.spans import Span

MOST_EARLIER_KEYWORDS = 2000


def published_gist(judgment: Judgment, *, masked: bool = False) -> Gist | None:
    """The confirmed or official gist, ready to show. The caller checks who may see it."""
    if not (stored := stored_outcome(judgment)):
        return None
    return stored.gist.masked() if masked else _printable(stored.gist)


def decided_gist(decision: Decision | None) -> Gist | None:
    """That of one answer or settlement."""
    stored = stored_decision(decision)
    return _printable(stored.gist) if stored else None


def stored_outcome(judgment: Judgment) -> StoredGist | None:
    if judgment.item.label != GistLabel.GIST:
        return None
    spans, worded = _as_spans(judgment.spans), judgment.final_wording
    wording = worded.wording if worded else ""
    if details := judgment.published:
        given = GistInput(spans, wording, read_edits(details["edits"]))
        return StoredGist(given, Gist.from_json(details["gist"]))
    gist = _gist_around(judgment.text, spans, judgment.gist)
    generated = bool(worded and worded.generated)
    return StoredGist(GistInput(spans, wording), replace(gist, generated=generated))


def stored_decision(decision: Decision | None) -> StoredGist | None:
    if not (decision and decision.spans):
        return None
    spans, details = _as_spans(decision.spans), decision.details
    given = GistInput(spans, decision.wording, read_edits(details.get("edits")))
    if details:
        return StoredGist(given, Gist.from_json(details["gist"]))
    text = decision.item.document.text
    gist = _gist_around(text, spans, decision.wording or gist_text(text, spans))
    return StoredGist(given, replace(gist, generated=decision.generated))


def store_published(judgment: Judgment) -> Gist | None:
    """Completes a gist that came with nothing but its text, and lists its terms again."""
    stored = stored_outcome(judgment)
    details = stored.as_details() if stored else {}
    if details != judgment.published:
        judgment.published = details
        judgment.save(update_fields=["published"])
    judgment.terms.all().delete()
    if not stored:
        return None
    terms = [
        GistTerm(judgment=judgment, category=GistTerm.Category.KEYWORD, value=keyword)
        for keyword in dict.fromkeys(map(stored.gist.mask, stored.gist.keywords))
    ] + [
        GistTerm(judgment=judgment, category=GistTerm.Category.STATUTE, law=one.law, value=str(one))
        for one in listed_articles(stored.gist.statutes)
    ]
    GistTerm.objects.bulk_create(terms)
    return stored.gist


def earlier_keywords(project_id: int, item: Item | None = None) -> list[str]:
    """The project's most used. Those of `item` itself would give its outcome away."""
    terms = GistTerm.objects.filter(
        category=GistTerm.Category.KEYWORD, judgment__item__project=project_id
    )
    if item:
        terms = terms.exclude(judgment__item__document=item.document_id)
    counted = terms.values("value").annotate(uses=Count("pk")).order_by("-uses", "value")
    return [row["value"] for row in counted[:MOST_EARLIER_KEYWORDS]]


def _gist_around(text: str, spans: list[Span], wording: str) -> Gist:
    """An official gist, an imported one, or one that was approved before there was house style."""
    return compose(text, GistInput(spans, wording)).gist


def _printable(gist: Gist) -> Gist:
    return replace(gist, text=printable(gist.text))


def _as_spans(stored: list[list[int]]) -> list[Span]:
    return [(start, end) for start, end in stored]
