"""Makes check items: the answer is known, and the proposal on screen may be wrong on purpose."""

import json

from annotate.models import Item, Project
from annotate.sample_texts import SAMPLES
from annotate.stable_hash import stable_hash
from annotate.tasks.causal.labels import PairLabel
from annotate.tasks.causal.models import ClausePair
from annotate.tasks.gist.labels import GistLabel
from annotate.tasks.gist.models import Judgment
from models_app.causal import pairs
from models_app.digests import exact_digest

MAX_JUDGMENTS = 20


def create_check_items(project: Project) -> None:
    if project.check_percent:
        (_plant_judgments if project.is_gist else _plant_pairs)(project)


def _plant_pairs(project: Project) -> None:
    """All are proposed as causal, and most are not."""
    if project.items.filter(evaluation=None, status=Item.Status.CHECK).exists():
        return
    for line in (SAMPLES / "checks.jsonl").read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        pair = pairs.Pair(row["cause"], row["connective"], row["effect"])
        text = f"{pair.cause}{pair.connective}、{pair.effect}。"
        document = project.documents.create(
            text=text, digest=exact_digest(f"check\0{text}"), held_out=True
        )
        position = stable_hash(project.pk, text)
        item = _check(
            project,
            document_id=document.pk,
            position=position,
            label=PairLabel.CAUSAL if row["causal"] else PairLabel.NOT_CAUSAL,
            probability=0.65 + position % 30 / 100,
        )
        link_end = len(pair.cause + pair.connective)
        ClausePair.objects.create(
            item=item,
            project=project,
            key=f"check-{pair.key}",
            family=pair.family,
            sentence=[0, len(text)],
            cause=[0, len(pair.cause)],
            connective=[len(pair.cause), link_end],
            effect=[link_end + 1, len(text) - 1],
        )


def _plant_judgments(project: Project) -> None:
    """Copies of judgments with an official gist, with a passage proposed that is not it."""
    planted = project.items.filter(status=Item.Status.CHECK).values("document")
    official = Judgment.objects.filter(item__project=project, item__status=Item.Status.OFFICIAL)
    room = max(0, MAX_JUDGMENTS - planted.count())
    for judgment in official.exclude(item__document__in=planted).order_by("pk")[:room]:
        marks = judgment.marks(judgment.spans)
        others = [index for index, is_gist in enumerate(marks) if not is_gist]
        wrong = set(others[len(others) // 2 :][: max(1, sum(marks))])
        judgment.scores = [
            [
                start,
                end,
                *((0.8, 0, 0, ["section:reasons"]) if index in wrong else (0.05, 0, 0, [])),
            ]
            for index, (start, end) in enumerate(judgment.sentences)
        ]
        judgment.threshold, judgment.official_gist, judgment.revises = 0.5, "", None
        document_id = judgment.item.document_id
        judgment.item = _check(
            project,
            document_id=document_id,
            position=stable_hash(document_id),
            label=GistLabel.GIST,
        )
        judgment.save(force_insert=True)


def _check(project: Project, **fields: object) -> Item:
    return project.items.create(
        status=Item.Status.CHECK, opened=True, proposed_by=project.lineage.active, **fields
    )
