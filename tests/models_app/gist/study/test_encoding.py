from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import torch
import transformers

from models_app.gist.study.scorer import PublishedScorer
from models_app.gist.study.units import Units
from models_app.gist.text.parse import parse
from models_app.neural import encoder as encoding
from models_app.neural.cache import Cache, cache_folder
from models_app.neural.vectors import wording_vectors
from models_app.problems import Problem
from tests.models_app.gist.fictional import examples, judgment
from tests.models_app.gist.study import tiny

WORDINGS = ["上訴駁回。", "原判決就燈塔之價額已詳述其憑據。", "按。"]


@pytest.fixture
def encoded(monkeypatch):
    """Every wording that reaches the model."""
    seen, encode = [], encoding.Encoder.encode

    def watched(encoder, texts):
        seen.extend(texts)
        return encode(encoder, texts)

    monkeypatch.setattr(encoding.Encoder, "encode", watched)
    return seen


@pytest.mark.parametrize("family", ["bert", "albert", "xlnet", "ernie"])
@pytest.mark.parametrize("precision", ["float32", "fastest"])
def test_batched_vectors_are_those_of_a_plain_loop(family, precision, tmp_path, monkeypatch):
    if precision == "float32":
        monkeypatch.setattr(encoding, "choose_dtype", lambda device: torch.float32)
    name = tiny.encoder(tmp_path / family, family)
    tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    model = transformers.AutoModel.from_pretrained(name)
    for wording, vectors in zip(WORDINGS, wording_vectors(name, WORDINGS), strict=True):
        ids = tokenizer(wording, return_tensors="pt")["input_ids"]
        last = model(ids).last_hidden_state[0].detach().numpy()
        expected = [last[-1 if family == "xlnet" else 0], last.mean(axis=0)]
        np.testing.assert_allclose(vectors[:2], expected, atol=0.005 if "32" in precision else 0.15)


def test_only_new_wording_is_encoded(tmp_path, encoded):
    name = tiny.encoder(tmp_path / "bert")
    first = wording_vectors(name, Units.read(judgment(), "coarse").wordings)
    assert first.shape == (len(parse(judgment()).sentences), 3, 32)
    encoded.clear()
    wrapped = Units.read(judgment(newline="\r\n"), "coarse").wordings
    again = wording_vectors(name, [*wrapped, "燈塔。", "燈塔。"])
    assert encoded == ["燈塔。"]
    np.testing.assert_array_equal(again[:-2], first)


def test_a_sentence_beyond_the_models_length_is_cut(tmp_path):
    vectors = wording_vectors(tiny.encoder(tmp_path / "bert"), ["燈" * 62, "燈" * 5000])
    np.testing.assert_allclose(vectors[0], vectors[1], atol=0.05)


def test_a_replaced_encoder_is_not_served_from_the_cache(tmp_path):
    name = tiny.encoder(tmp_path / "bert")
    scorer = PublishedScorer.train(tiny.small("bert", encoder=name, epochs=1), examples(1))
    tiny.encoder(tmp_path / "bert", hidden_size=16)
    with pytest.raises(Problem, match="not the encoder that this model was trained with"):
        scorer.scores([examples(1)[0].text])


def test_cancelled_encoding_keeps_what_it_has_done(tmp_path, encoded, monkeypatch):
    monkeypatch.setattr(encoding, "_CPU_BATCH_TOKENS", {torch.bfloat16: 1, torch.float32: 1})
    name = tiny.encoder(tmp_path / "bert")

    def cancel(share):
        if share:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        wording_vectors(name, WORDINGS, cancel)
    encoded.clear()
    wording_vectors(name, WORDINGS)
    assert set(encoded) == {WORDINGS[0], WORDINGS[2]}


def test_writers_can_share_the_cache():
    texts = [str(number) for number in range(24)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda text: Cache("test", "a").put({text: b"1", "both": b"2"}), texts))
    assert len(Cache("test", "a").get([*texts, "both"])) == 25
    assert Cache("test", "b").get(texts) == {}


def test_a_damaged_cache_says_what_to_do():
    cache = Cache("test", "a")
    cache.put({})
    cache.path.write_bytes(b"not a database" * 100)
    with pytest.raises(Problem, match="Delete it"):
        cache.get(["燈塔"])


def test_the_cache_lies_under_the_home_folder_unless_told_otherwise(tmp_path, monkeypatch):
    monkeypatch.setenv("RIYU_HOME", str(tmp_path / "home"))
    assert cache_folder() == tmp_path / "cache"
    monkeypatch.delenv("RIYU_CACHE")
    assert cache_folder() == tmp_path / "home" / "cache"


@pytest.mark.parametrize("lost", ["config.json", "model.safetensors", "tokenizer*", "*"])
def test_an_incomplete_model_says_how_to_supply_it(lost, tmp_path):
    name = tiny.encoder(tmp_path / "bert")
    for path in (tmp_path / "bert").glob(lost):
        path.unlink()
    with pytest.raises(Problem, match="copy the folder here"):
        wording_vectors(name, WORDINGS)


def test_a_missing_folder_says_how_to_supply_it(tmp_path):
    with pytest.raises(Problem, match=r"absent could not be loaded.*copy the folder here"):
        wording_vectors(str(tmp_path / "absent"), WORDINGS)
