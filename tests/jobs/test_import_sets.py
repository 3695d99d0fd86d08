"""An exported evaluation set comes back as one, and never trains."""

import json

import pytest

from annotate.forms.exports import FORMATS
from annotate.tasks.causal.training_data import causal_data
from annotate.tasks.gist.training_data import gist_examples
from tests.formats.tools import DOCCANO_FORMATS, from_doccano, from_label_studio
from tests.jobs.test_export import exported, inside
from tests.jobs.test_import_labels import answers, bring
from tests.support import scenes

pytestmark = pytest.mark.slow

IN_FIRST_EXPORTS = {"evaluation_set": 1}
IN_SET = {"evaluation_set": 1, "evaluation_size": 2, "evaluation_labellers": 2}
PAIRS = [
    {"text": "雨が降ったので、道が混んだ。", "cause": "雨が降った", "effect": "道が混んだ"},
    {"text": "雪が積もったため、船が遅れた。", "cause": "雪が積もった", "effect": "船が遅れた"},
]
PAIRS = [row | {"connective": word} for row, word in zip(PAIRS, ("ので", "ため"), strict=True)]


@pytest.fixture(params=["gist", "causal"])
def evaluated(request, owner, colleague):
    """A frozen set, and one ordinary item that was confirmed with a proposal on screen."""
    project = scenes.project(request.param, owner, colleague)
    scenes.add(project, scenes.judgments(4) if project.kind == "gist" else scenes.corpus(60))
    evaluation = scenes.draw(project, owner, colleague, size=2 if project.kind == "gist" else 1)
    for item in [*scenes.drawn(evaluation), scenes.items(project)[0]]:
        for user in (owner, colleague):
            scenes.answer(
                user, item, scenes.sentences(item, 3) if project.kind == "gist" else "causal"
            )
    return project


def trained_on(project):
    if project.kind == "gist":
        return {one.text for one in gist_examples(project)}
    data = causal_data(project)
    return {*(one.text for one in data.documents), *(one.pair.cause for one in data.labelled)}


def require_the_set(project, original, names):
    [evaluation], drawn = project.evaluations.all(), scenes.drawn(original.evaluations.get())
    assert evaluation.frozen_at and evaluation.imported_by and evaluation.scores.exists()
    assert sorted(map(str, evaluation.labellers.all())) == names
    texts = {item.document.text for item in scenes.drawn(evaluation)}
    assert texts == {item.document.text for item in drawn} and evaluation.size == len(texts)
    assert trained_on(project)
    assert not any(one in text for one in trained_on(project) for text in texts)


@pytest.mark.parametrize("everyone", [False, True], ids=["confirmed", "everyone"])
def test_a_set_comes_back_frozen_in_every_format(evaluated, owner, everyone):
    names = ["colleague (imported)", "owner"] * everyone
    files = {f"{kind}.zip": exported(evaluated, owner, kind, everyone) for kind in FORMATS}
    tasks = json.loads(inside(files["label_studio.zip"])["tasks.json"])
    files |= {f"a.{kind}": from_label_studio(tasks, kind) for kind in ("min.json", "csv")}
    for name, content in files.items():
        bring(project := scenes.project(evaluated.kind, owner), owner, content, name)
        require_the_set(project, evaluated, names)
    assert "left out" not in bring(project, owner, content, name)
    assert "left out" not in bring(evaluated, owner, content, name)
    assert project.evaluations.count() == evaluated.evaluations.count() == 1


def test_a_set_comes_back_through_doccano(evaluated, owner):
    lines = inside(exported(evaluated, owner, "doccano", True))["owner.jsonl"].splitlines()
    rows = list(map(json.loads, lines))
    labels = {name: [row["label"] for row in rows] for name in ("owner", "bo")}
    for kind in DOCCANO_FORMATS[: 1 if evaluated.kind == "gist" else None]:
        project = scenes.project(evaluated.kind, owner)
        bring(project, owner, from_doccano(rows, labels, kind), "a.zip")
        require_the_set(project, evaluated, ["bo (imported)", "owner"])


def test_the_card_keeps_sets_apart_and_says_how_answers_came_about(evaluated, owner):
    def card(project):
        text = inside(exported(project, owner, "jsonl", True))["README.md"].decode()
        return text.split("## Ordinary items")[1].split("## Evaluation set 1")

    ordinary, in_set = card(evaluated)
    size = evaluated.evaluations.get().size
    units = len(evaluated.items.first().judgment.sentences) if evaluated.kind == "gist" else 1
    assert "proposal on screen: 2\n" in ordinary and f"on {units} shared" in ordinary
    assert f"without a proposal: {2 * size}\n" in in_set and f"on {size * units} shared" in in_set
    assert "raise agreement" in ordinary and "raise agreement" not in in_set
    copy = scenes.project(evaluated.kind, owner)
    bring(copy, owner, exported(evaluated, owner, "jsonl", True), "a.zip")
    assert all("imported from a file" in one and "proposal" not in one for one in card(copy))


def test_a_set_of_the_first_release_freezes_once_its_dispute_is_settled(owner):
    given = [(0, "a", "yes"), (0, "b", "yes"), (1, "a", "yes"), (1, "b", "no")]
    rows = [PAIRS[n] | IN_FIRST_EXPORTS | {"annotator": who, "label": x} for n, who, x in given]
    project = scenes.project("causal", owner, labels_required=1)
    assert "freezes once every item is settled" in bring(project, owner, rows)
    assert not project.evaluations.get().frozen_at and not trained_on(project)
    scenes.rule(owner, project.items.get(status="disputed"), "causal")
    assert project.evaluations.get().frozen_at and not trained_on(project)


def test_a_member_is_given_what_they_had_left_to_label(owner, colleague):
    given = [(0, "a"), (0, "colleague"), (1, "a")]
    rows = [PAIRS[n] | IN_SET | {"annotator": name, "label": 1} for n, name in given]
    bring(project := scenes.project("causal", owner, colleague), owner, rows)
    [owed] = scenes.member(project, colleague).reviews.owed()
    assert not owed.item.shows_proposal
    scenes.answer(colleague, owed.item, "causal")
    assert project.evaluations.get().frozen_at


def test_part_of_a_set_waits_for_the_rest(owner):
    project, rows = scenes.project("causal", owner), [x | IN_SET | {"label": 1} for x in PAIRS]
    assert "has 1 of its 2 items" in bring(project, owner, rows[:1])
    assert not project.evaluations.get().frozen_at
    assert "imported and frozen. Items: 2." in bring(project, owner, rows)


@pytest.mark.parametrize("order", [1, -1], ids=["set first", "corpus first"])
def test_the_document_of_a_set_s_pair_never_trains(owner, order):
    document = {"text": PAIRS[0]["text"] + "客が増えたので、店が混んだ。"}
    project = scenes.project("causal", owner)
    for row in [PAIRS[0] | IN_FIRST_EXPORTS | {"label": 1}, document][::order]:
        bring(project, owner, [row])
    assert not trained_on(project) and not scenes.items(project)
    assert project.evaluations.get().frozen_at and project.pairs.count() == 2


def test_a_copy_of_a_set_s_judgment_never_trains(owner):
    project, [row] = scenes.project("gist", owner), scenes.judgments(1, official=True)
    bring(project, owner, [row | {"id": "copy", "text": row["text"] + "書記官"}])
    assert trained_on(project)
    bring(project, owner, [{"text": row["text"], "label": "no_gist"} | IN_FIRST_EXPORTS])
    assert not trained_on(project)


def test_a_practitioner_s_import_brings_no_labels_and_trains_nothing(owner):
    project, rows = scenes.project("causal", owner), [x | IN_SET | {"label": 1} for x in PAIRS]
    bring(project, scenes.join(project, "p", "practitioner"), rows)
    assert not (project.evaluations.exists() or scenes.items(project) or trained_on(project))
    assert "imported and frozen" in bring(project, owner, rows)


def test_names_that_label_studio_wrote_over_are_not_taken_for_one_person_s(owner):
    def annotation(name, label):
        values = {"annotator": {"text": [name]}, "label": {"choices": [label]}}
        return {"result": [{"from_name": key, "value": one} for key, one in values.items()]}

    given = [annotation("a", "causal"), annotation("b", "not_causal")]
    tasks = [{"data": PAIRS[0] | {"evaluation_set": 0}, "annotations": given}]
    project = scenes.project("causal", owner)
    assert "Export as JSON" in bring(project, owner, from_label_studio(tasks, "min.json"))
    bring(project, owner, from_label_studio(tasks, "json"))
    assert answers(project) == [("a (imported)", "causal"), ("b (imported)", "not_causal")]
