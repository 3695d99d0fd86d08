"""A bootstrap mines a document once, and learns the same as if it had mined them all."""

from dataclasses import replace

import pytest

from annotate.actions.files.undo_import import undo_import
from annotate.tasks.causal import mined_corpus
from annotate.tasks.causal.models import StoredMining
from models_app.causal.bootstrap.training_pairs import collect_training_pairs
from models_app.causal.recipes import BASELINE, BEST, FAST
from models_app.jobs.perform import perform
from models_app.progress import silent
from tests.models_app.causal.fiction import corpus
from tests.support import scenes


@pytest.fixture
def mined(monkeypatch):
    texts, real = [], mined_corpus.mine_document
    monkeypatch.setattr(mined_corpus, "BATCH", 25)
    monkeypatch.setattr(
        mined_corpus, "mine_document", lambda text, recipe: texts.append(text) or real(text, recipe)
    )
    return texts


def add(project, texts):
    perform((job := scenes.queue_import(project, [{"text": text} for text in texts])).pk)
    job.refresh_from_db()
    return job


def stored(project, recipe=FAST):
    return mined_corpus.MinedCorpus(project, project.documents.all(), recipe)


def test_only_new_text_is_mined_and_the_result_is_that_of_mining_everything(owner, mined):
    project, texts = scenes.project("causal", owner), list(dict.fromkeys(corpus()))[::4]
    add(project, texts[10:])
    list(stored(project))
    add(project, texts[:10])
    exclude = set(project.pairs.values_list("key", flat=True).order_by("key")[:10])
    shorter = replace(FAST, shortest_clause=12)
    for recipe, new in ((FAST, texts[:10]), (BEST, []), (BASELINE, texts), (shorter, texts)):
        mined.clear()
        found = collect_training_pairs(stored(project, recipe), recipe, silent, exclude=exclude)
        assert found == collect_training_pairs(texts, recipe, silent, exclude=exclude)
        assert sorted(mined) == sorted(new)
        assert found.barred and (found.positives or recipe is shorter)


def test_what_was_mined_goes_with_its_text_even_while_it_is_being_mined(owner):
    project, texts = scenes.project("causal", owner), [row["text"] for row in scenes.corpus(5)]
    first = add(project, texts[:2])
    list(stored(project))
    add(project, texts[2:3])
    last, reading = add(project, texts[3:]), iter(stored(project))
    for _ in texts:
        next(reading)
    for job in (first, last):
        perform(undo_import(scenes.member(project, owner), job).pk)
    assert not StoredMining.objects.exists()
    list(reading)
    assert StoredMining.objects.get().document.text == texts[2]
