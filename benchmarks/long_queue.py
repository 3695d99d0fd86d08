"""Fills a scratch home with one causal project, and prints its address and a person's session.

python -m benchmarks.long_queue HOME ITEMS
"""

import json
import os
import random
import sys
from pathlib import Path
from typing import Any

from benchmarks.synthetic import insert
from tests.support.servers import Machine
from tests.support.visitor import signed_in

PEOPLE = 20
CHUNK = 20_000


def sentence(number: int) -> str:
    """Fictional."""
    return f"第{number:07d}地区で大雨が降ったため、秋の祭りが中止になった。"


def fill(project: Any, users: list[int], ids: range, done_every: int = 10) -> None:
    from annotate.models import Decision, Document, Item, Review
    from annotate.tasks.causal.models import ClausePair

    chance, done = random.Random(ids.start), [at for at in ids if at % done_every == 0]
    texts = ({"id": at, "digest": str(at), "text": sentence(at)} for at in ids)
    insert(Document, texts, project=project)
    confirmed = {"status": "confirmed", "answers": 1, "opened": True, "label": "causal"}
    items = (
        {"id": at, "document_id": at, "position": chance.getrandbits(60)}
        | (confirmed if at % done_every == 0 else {})
        for at in ids
    )
    insert(Item, items, project=project, probability=0.7, proposed_by=project.lineage.active)
    spans = {"sentence": [0, 34], "cause": [0, 17], "connective": [17, 19], "effect": [20, 33]}
    keys = ({"item_id": at, "key": f"{chance.getrandbits(128):032x}"} for at in ids)
    insert(ClausePair, keys, project=project, family="ため", **spans)
    # Negative keys cannot meet those of new rows.
    answers = [{"id": -at, "item_id": at, "user_id": chance.choice(users)} for at in done]
    keyed = (row | {"key": f"{row['item_id']:032x}"} for row in answers)
    insert(Decision, keyed, action="answer", label="causal")
    reviews = (row | {"decision_id": row["id"]} for row in answers)
    insert(Review, reviews, project=project, state="answered", label="causal")


def main(home: str, count: str) -> None:
    Machine(Path(home), **{k: v for k, v in os.environ.items() if k == "DATABASE_URL"}).become()
    from django.db import connection, transaction

    from annotate.actions.projects.create_project import create_project
    from annotate.models import Project, User

    people = [User.objects.create(username=f"p{at}", is_superuser=not at) for at in range(PEOPLE)]
    # The labels are counted towards a training, which never comes due.
    project = create_project(people[0], Project(name="Long", kind="causal", retrain_after=10**6))
    for person in people[1:]:
        project.memberships.create(user=person)
    ids = range(1, int(count) + 1)
    for start in range(0, len(ids), CHUNK):
        with transaction.atomic():
            fill(project, [person.pk for person in people], ids[start : start + CHUNK])
    if connection.vendor == "postgresql":
        # As autovacuum would have, while a project grew so large.
        connection.cursor().execute("VACUUM ANALYZE")
    session = signed_in(people[1], None).cookies["sessionid"]
    print(json.dumps({"project": project.get_absolute_url(), "session": session}))


if __name__ == "__main__":
    main(*sys.argv[1:])
