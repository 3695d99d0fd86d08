import subprocess
import sys
from dataclasses import replace

import pytest
import torch
from transformers import BertConfig, BertTokenizer, GPT2Config, GPT2LMHeadModel

from models_app.gist.study.drafts.model import DraftModel
from models_app.gist.study.drafts.recipes import DRAFT_RECIPES, draft_recipe_named, is_draft_recipe
from models_app.problems import Problem
from tests.models_app.gist.study.drafts.tiny import TINY, examples, extracts

pytestmark = pytest.mark.slow
DATA = examples(4)
BRIEF = f"{TINY},epochs=3,dropout=0.1,batch=1"


@pytest.fixture(scope="module")
def model():
    return DraftModel.fit(DATA, recipe=f"{TINY},epochs=120,patience=120,learning_rate=0.01")


def same_weights(first, second):
    weights = (model.network.gpt.parameters() for model in (first, second))
    return all(torch.equal(*pair) for pair in zip(*weights, strict=True))


def test_it_learns_to_write_each_gist_from_its_extract(model):
    assert len({example.gist for example in DATA}) > 2
    assert model.predict(extracts(DATA)) == [example.gist for example in DATA]


def test_a_saved_model_writes_the_same_and_holds_no_pickle(model, tmp_path):
    model.save(tmp_path / "m")
    loaded = DraftModel.load(tmp_path / "m")
    assert loaded.card == model.card and loaded.card.kind == "draft"
    assert loaded.predict(extracts(DATA)) == model.predict(extracts(DATA))
    assert {path.suffix for path in (tmp_path / "m").iterdir()} == {".json", ".safetensors"}


@pytest.mark.parametrize("name", ["model.safetensors", "config.json", "tokenizer.json"])
def test_a_damaged_folder_is_a_problem(model, tmp_path, name):
    model.save(tmp_path / "m")
    (tmp_path / "m" / name).write_text("{")
    with pytest.raises(Problem, match="damaged"):
        DraftModel.load(tmp_path / "m")


def test_a_long_extract_is_cut_and_an_empty_one_gets_no_draft(model):
    [extract] = extracts(DATA[:1])
    long = extract * 50
    assert model.as_read(long) == long[:47]
    assert model.predict([" ", long]) == ["", *model.predict([long[:47]])]


def test_a_sampled_draft_does_not_depend_on_its_batch():
    model = DraftModel.fit(DATA, recipe=f"{BRIEF},top_k=8")
    given = [*extracts(DATA), "按燈塔", "𠮷"]
    together = model.predict(given)
    assert together == [model.predict([extract])[0] for extract in given]
    assert together != replace(model, top_k=1).predict(given)


def test_a_cancelled_run_resumes_to_the_same_weights(tmp_path):
    def cancel(share_done):
        if share_done > 0.7:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        DraftModel.fit(DATA, recipe=BRIEF, progress=cancel, checkpoints=tmp_path)
    shares = []
    resumed = DraftModel.fit(DATA, recipe=BRIEF, progress=shares.append, checkpoints=tmp_path)
    assert shares[0] > 0.6
    assert same_weights(resumed, DraftModel.fit(DATA[::-1], recipe=BRIEF))
    assert not same_weights(
        resumed, DraftModel.fit(DATA, recipe=BRIEF, seed=1, checkpoints=tmp_path)
    )


def test_dev_never_trains_and_stops_the_training(tmp_path):
    dev = [replace(DATA[0], gist="人之言而領管上實事")]
    model = DraftModel.fit(DATA, dev=dev, recipe=f"{TINY},epochs=60,patience=2")
    model.save(tmp_path / "m")
    card = model.card
    losses = card.losses
    assert card.judgments == 3
    assert len(losses) < 60 and losses[-3] == min(losses)
    assert set(card.scores) == {"rouge1", "rouge2", "rougeL"}


def test_it_starts_from_a_folder_with_berts_tokenizer(tmp_path):
    letters = sorted({letter for example in DATA for letter in example.text + example.gist})
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *filter(str.strip, letters)]
    BertTokenizer({token: at for at, token in enumerate(tokens)}).save_pretrained(tmp_path)
    config = GPT2Config(vocab_size=len(tokens), n_positions=40, n_embd=24, n_layer=1, n_head=2)
    GPT2LMHeadModel(config).save_pretrained(tmp_path)
    model = DraftModel.fit(DATA[:1], recipe=f"{TINY},start={tmp_path},epochs=60,patience=60")
    assert model.network.gpt.config.n_embd == 24 and model.network.positions == 40
    assert model.predict(extracts(DATA[:1])) == [DATA[0].gist]

    BertConfig().save_pretrained(tmp_path)
    with pytest.raises(Problem, match="not a GPT-2"):
        DraftModel.fit(DATA, recipe=f"{TINY},start={tmp_path}")


def test_what_cannot_train_is_a_problem(tmp_path):
    with pytest.raises(Problem, match="written gist"):
        DraftModel.fit([replace(DATA[0], gist="")], recipe=TINY)
    with pytest.raises(Problem, match="copy the folder here"):
        DraftModel.fit(DATA, recipe=f"{TINY},start={tmp_path / 'absent'}")
    with pytest.raises(Problem, match="multiple of heads"):
        draft_recipe_named("draft,width=100")
    with pytest.raises(Problem, match="draft-small"):
        draft_recipe_named("fast")


def test_the_recipes_are_told_apart_without_torch_and_none_is_offered():
    assert is_draft_recipe("draft,epochs=1") and not is_draft_recipe("fast")
    assert not any(recipe.offered for recipe in DRAFT_RECIPES.values())
    code = "import sys, models_app.gist.study.drafts.recipes;sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
