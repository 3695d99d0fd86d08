"""How long the list of judgments takes to answer a search.

    RIYU_REAL_DATA=... python -m benchmarks.search [--judgments 100000] [--postgres] [--home DIR]

The judgments are those of supreme_train, over and over, and one in ten has an approved gist. The
time is the whole page's, the median of five, beside one read of every text in the same run. A
`--home` is filled once, and kept. Exits with 1 if any search takes 200 ms.
"""

import argparse
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.synthetic import insert
from tests.models_app.gist.real_judgments import read_set
from tests.support.servers import Machine, Postgres

SEARCHES = {
    "A word in nearly all": {"words": "上訴"},
    "A rarer one": {"words": "測謊"},
    "One character": {"words": "槍"},
    "台 for 臺": {"words": "台中分院"},
    "A statute": {"words": "刑法第二百七十一條"},
    "Three words": {"words": "證據 自白 補強"},
    "Common words, in an order that none has": {"words": "上訴人之原判決之規定"},
    "A common word, in a case type that none has": {"words": "上訴", "case_type": "civil"},
    "In approved gists": {"words": "證據", "within": "gists"},
}
CHUNK = 2000


def fill(count: int) -> None:
    from django.db import connection, transaction

    from annotate.actions.projects.create_project import create_project
    from annotate.models import Document, Item, Project, User
    from annotate.tasks.gist.models import Judgment, SearchEntry
    from annotate.tasks.gist.search.index import GIST, TEXT, scope
    from annotate.tasks.gist.search.words import stored_words
    from models_app.gist.law.citations import cited_statutes

    owner = User.objects.create(username="owner", is_superuser=True)
    project, real = create_project(owner, Project(name="Long")), read_set("supreme_train")
    words = {
        part: [scope(project.pk, part) + stored_words(text, cited_statutes(text)) for text in texts]
        for part, texts in ((TEXT, [one.text for one in real]), (GIST, [one.gist for one in real]))
    }
    approved = {"status": "confirmed", "label": "gist"}
    for start in range(1, count + 1, CHUNK):
        keys = range(start, min(start + CHUNK, count + 1))
        with transaction.atomic():
            texts = (
                {"id": at, "digest": str(at), "text": real[at % len(real)].text} for at in keys
            )
            insert(Document, texts, project=project)
            items = ({"id": at, "document_id": at} | ({} if at % 10 else approved) for at in keys)
            insert(Item, items, project=project)
            # As wide as a real row, which has a score for each sentence.
            about = {"court": "最高法院", "case_type": "criminal", "scores": [[0, 0, 0.5]] * 200}
            insert(Judgment, ({"item_id": at, "citation": str(at)} for at in keys), **about)
            entries = (
                {"id": 2 * at + part, "judgment_id": at, "words": words[part][at % len(real)]}
                for at in keys
                for part in (TEXT, GIST)
                if part == TEXT or not at % 10
            )
            insert(SearchEntry, entries)
    if connection.vendor == "postgresql":
        connection.cursor().execute("VACUUM ANALYZE")


def milliseconds(work: Any) -> float:
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def report(count: int) -> bool:
    from django.test import Client

    from annotate.models import Document, Project, User

    if not Project.objects.exists():
        fill(count)
    (client := Client()).force_login(User.objects.get())
    path = f"{Project.objects.get().get_absolute_url()}judgments"
    scan = milliseconds(Document.objects.filter(text__contains="無此詞").count)
    print(f"Reading every text takes {scan:.0f} ms.\n| Search | Milliseconds | Times as quick |")
    times = []
    for name, asked in SEARCHES.items():
        assert client.get(path, asked).status_code == 200
        times.append(median(milliseconds(lambda: client.get(path, asked)) for _ in range(5)))  # noqa: B023
        print(f"| {name} | {times[-1]:.0f} | {scan / times[-1]:.0f} |", flush=True)
    return max(times) < 200


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--judgments", type=int, default=100_000)
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument("--home", type=Path)
    asked = parser.parse_args()
    with ExitStack() as stack:
        home = asked.home or Path(stack.enter_context(tempfile.TemporaryDirectory()))
        server = asked.postgres and stack.enter_context(Postgres(durable=False))
        Machine(home, **({"DATABASE_URL": server.new_database()} if server else {})).become()
        return 0 if report(asked.judgments) else 1


if __name__ == "__main__":
    sys.exit(main())
