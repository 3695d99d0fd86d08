"""Which pairs are blind or urgent, and the check pairs that come with Riyu."""

import json

from annotate.actions.queue.claim_items import assign_review, claim_end, claimable_items
from annotate.actions.queue.create_check_items import create_check_item
from annotate.models import Item, Membership, Project
from annotate.sample_texts import SAMPLES
from annotate.stable_hash import stable_hash
from annotate.tasks.base.queueing import Queueing
from annotate.tasks.causal.blind_pairs import key_falls_blind
from annotate.tasks.causal.labels import PairLabel
from annotate.tasks.causal.models import ClausePair
from models_app.causal import pairs
from models_app.digests import exact_digest


class CausalQueueing(Queueing):
    related = ("pair", "document")

    def falls_blind(self, project: Project, item: Item) -> bool:
        return bool(project.blind_percent) and key_falls_blind(project, item.pair.key)

    def claim_urgent_items(self, member: Membership, count: int) -> None:
        """Those that a bootstrap waits for."""
        project = member.project
        for run in project.runs.filter(waiting=True).only("project"):
            awaited = list(run.unreviewed.values_list("pk", flat=True))
            room = max(0, count - member.reviews.holding().filter(item__in=awaited).count())
            for item in claimable_items(project, member.user).filter(pk__in=awaited)[:room]:
                assign_review(item, member.user, held_until=claim_end(project))

    def create_check_items(self, project: Project) -> None:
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
            item = create_check_item(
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
