"""Text with ruby, footnote marks and decomposed kana, in a project. It is fictional."""

import unicodedata
from importlib import import_module

import pytest
from django.apps import apps

from annotate.tasks.causal.database.forms import QuestionForm
from annotate.tasks.causal.database.questions import read_question
from annotate.tasks.causal.recut_pair import recut_pair
from models_app.causal.pairs import Pair
from tests.support import scenes

TEXT = unicodedata.normalize("NFD", "港《みなと》の霧が濃い[1]ので、朝のバスが遅《おく》れた[2]。")
CLAUSES = Pair("港の霧が濃い", "ので", "朝のバスが遅れた")
SENTENCE = "港の霧が濃いので、朝のバスが遅れた。"


@pytest.fixture
def project(owner):
    made = scenes.project("causal", owner)
    scenes.add(made, [{"text": TEXT}])
    return made


def exported(project):
    return project.task.exporting.item_fields(project.items.get(), everyone=False)


def test_the_text_is_stored_as_given_and_shown_plain(project, owner):
    item = project.items.get()
    assert item.document.text == TEXT
    assert TEXT[slice(*item.pair.connective)] == "のて\u3099"
    (card,) = scenes.hand(scenes.browser(owner), project)["cards"]
    assert card["before"] + card["connective"] + card["after"] == SENTENCE
    assert (card["cause"], card["cut"]) == (CLAUSES.cause, [0, 6, 9, 17])
    row = exported(project)
    assert (row["text"], row["effect"], row["effect_span"]) == (SENTENCE, CLAUSES.effect, [9, 17])


def test_a_new_cut_counts_the_characters_on_the_card(project):
    pair = recut_pair(project.items.get(), [2, 6], [11, 17]).pair
    assert pair.clauses == Pair("霧が濃い", "ので", "バスが遅れた")


def test_a_question_may_be_typed_in_other_kana(project):
    form = QuestionForm({"about": "ﾊﾞｽか\u3099遅れた"})
    assert form.is_valid()
    assert read_question(project, form.cleaned_data).topic.keys


def test_a_ready_made_pair_is_found_in_its_marked_up_sentence(owner):
    project = scenes.project("causal", owner)
    scenes.add(project, [{"text": TEXT, **vars(CLAUSES)}])
    item = project.items.get()
    assert (item.document.text, item.pair.clauses) == (TEXT, CLAUSES)


def test_an_older_pair_is_described_anew_and_known_in_its_export(project):
    fields = "likeness", "cause_words", "effect_words"
    described = project.pairs.values(*fields).get()
    project.pairs.update(key="0" * 32, **dict.fromkeys(fields, "with markup"))
    import_module("annotate.migrations.0024_plain_pairs").describe_without_markup(apps, None)
    assert project.pairs.values(*fields).get() == described
    scenes.add(project, [exported(project)])
    assert project.pairs.get().key == "0" * 32
