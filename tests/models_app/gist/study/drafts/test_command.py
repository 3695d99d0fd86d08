import json
from dataclasses import replace

import pytest

from models_app.gist.model import GistModel
from models_app.gist.study.drafts.comparison import compare_wordings
from models_app.gist.study.drafts.model import DraftModel
from tests.models_app.gist.study.drafts.tiny import TINY, examples, extracts

pytestmark = pytest.mark.slow
# The judgments cite no article, so a model that has learnt this gist invents one.
INVENTED = "依民法第999條。"
DATA = [replace(example, gist=INVENTED) for example in examples(3)]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("drafts")
    rows = [{"id": at, "text": one.text, "gist": extracts([one])[0]} for at, one in enumerate(DATA)]
    (folder / "in.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    DraftModel.fit(DATA, recipe=f"{TINY},epochs=30").save(folder / "writer")
    GistModel.fit(examples(12), recipe="fast,smallest_leaf=2", dev=examples(1, 9)).save(
        folder / "extractor"
    )
    return folder


def arguments(folder):
    return folder / "in.jsonl", "--model", folder / "writer", "--extractor", folder / "extractor"


def test_drafts_are_marked_as_generated_and_carry_their_flags(riyu, folder):
    outcome = riyu("gist_draft", *arguments(folder))
    assert outcome.status == 0 and "Flagged: 3" in outcome.err
    assert [row["extract"] for row in outcome.rows] == extracts(DATA)
    for row in outcome.rows:
        assert row["generated"] is True and row["draft"] == INVENTED
        assert row["flags"] == [{"start": 3, "end": 8, "kind": "citation", "text": "第999條"}]


def test_scoring_sets_the_draft_beside_the_extract(riyu, folder):
    rows = {row["wording"]: row for row in riyu("gist_draft", *arguments(folder), "--score").rows}
    assert rows["extract"]["words"]["rougeL"] == 1 > rows["draft"]["characters"]["rouge1"]
    assert rows["draft"]["flagged"]["citation"] == 3
    assert rows["official"]["flagged"]["any"] == 0


def test_words_are_a_stricter_match_than_characters():
    [row] = compare_wordings(
        ["法院，理由，虛構之燈塔與渡船。" * 20], ["法院理由"], {"reversed": ["院法理由"]}
    )
    assert row["characters"]["rouge1"] == 1 > row["words"]["rouge1"] > 0


def test_gist_train_takes_a_draft_recipe(riyu, folder, tmp_path):
    outcome = riyu("gist_train", folder / "in.jsonl", "--recipe", f"{TINY},epochs=1", "--out", "m")
    assert outcome.status == 0
    assert DraftModel.load(tmp_path / "m").card.judgments == 3


def test_a_model_of_the_wrong_kind_is_named(riyu, folder):
    outcome = riyu("gist_draft", folder / "in.jsonl", "--model", folder / "extractor")
    assert outcome.status == 1 and "a draft model is needed" in outcome.err
