"""Keeps the search index, and asks it, on either database."""

import time

from django.db import connection, transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.expressions import RawSQL

from annotate.models import Item
from annotate.tasks.gist.models import Judgment, SearchEntry, bigrams
from annotate.tasks.gist.precedent.gist_keys import store_gist_keys
from annotate.tasks.gist.search.words import query_terms, stored_words
from annotate.tasks.gist.wording.published import store_published
from annotate.tasks.gist.wording.statutes import statutes_in_wording
from models_app.gist.law.citations import Statute, cited_statutes
from models_app.gist.law.references import parse_references
from models_app.gist.text.margins import blank_margins

TEXT, GIST = 0, 1
BATCH = 50
_IN_SQLITE = "SELECT rowid / 2 FROM annotate_search WHERE annotate_search MATCH %s"
_IN_POSTGRES = """SELECT id / 2 FROM annotate_searchentry
    WHERE riyu_grams(words) COLLATE "C" @> %s::text[] OFFSET 0"""
_MERGE = "INSERT INTO annotate_search(annotate_search, rank) VALUES ('merge', %s)"
PAGES_A_STEP = 300


def statutes_to_index(text: str) -> list[Statute]:
    return cited_statutes(blank_margins(text), short_names=True)


def index_text(judgment: Judgment, statutes: list[Statute]) -> None:
    text = f"{judgment.citation}。{judgment.title}。{blank_margins(judgment.text)}"
    _store(judgment, TEXT, stored_words(text, statutes))


def index_gist(judgment: Judgment) -> None:
    """Whenever its outcome may have changed."""
    SearchEntry.objects.filter(pk=2 * judgment.pk + GIST).delete()
    if gist := store_published(judgment):
        cited = statutes_in_wording(gist.text, judgment.text, judgment.spans, short_names=True)
        listed, _ = parse_references(gist.statutes)
        words = "。".join([gist.text, gist.headline, *gist.keywords])
        _store(judgment, GIST, stored_words(words, [*cited, *listed]))
    store_gist_keys(judgment)


def index_missing() -> None:
    """After an upgrade or a restore."""
    indexed = SearchEntry.objects.filter(pk=2 * OuterRef("pk") + TEXT)
    missing = Judgment.objects.exclude(Exists(indexed)).exclude(item__status=Item.Status.CHECK)
    keys = list(missing.values_list("pk", flat=True))
    for start in range(0, len(keys), BATCH):
        batch = Judgment.objects.filter(pk__in=keys[start : start + BATCH])
        with transaction.atomic():
            for judgment in batch.select_related("item__document"):
                index_text(judgment, statutes_to_index(judgment.text))
                index_gist(judgment)


def judgments_containing(
    judgments: QuerySet[Judgment], project: int, query: str, part: int
) -> QuerySet[Judgment]:
    """Those of the project whose text, or gist, has every word of the query."""
    wanted = [scope(project, part), *query_terms(query)]
    if connection.vendor == "sqlite":
        phrases = " AND ".join(f'"{bigrams(term)}"' for term in wanted)
        return judgments.filter(pk__in=RawSQL(_IN_SQLITE, [phrases]))
    # PostgreSQL's index knows which pairs an entry has, and not their order.
    pairs = sorted({pair for term in wanted for pair in bigrams(term).split()})
    in_order = SearchEntry.objects.filter(
        *(Q(words__contains=term) for term in wanted), pk=2 * OuterRef("pk") + part
    )
    return judgments.filter(Exists(in_order), pk__in=RawSQL(_IN_POSTGRES, [pairs]))


def purge(most_seconds: float) -> None:
    """SQLite keeps a deleted entry in its index until the index's pieces are merged into one."""
    if connection.vendor != "sqlite":
        return
    deadline = time.monotonic() + most_seconds
    with connection.cursor() as cursor:
        while time.monotonic() < deadline:
            before = connection.connection.total_changes
            cursor.execute(_MERGE, [-PAGES_A_STEP])
            if connection.connection.total_changes - before < 2:
                return
            # Leaves the write lock to people who are saving decisions.
            time.sleep(0.02)


def scope(project: int, part: int) -> str:
    return f"〖{project}{'tg'[part]}〗"


def _store(judgment: Judgment, part: int, words: str) -> None:
    words = scope(judgment.item.project_id, part) + words
    SearchEntry.objects.create(pk=2 * judgment.pk + part, judgment=judgment, words=words)
