import random
import sys

import numpy as np
import pytest

from models_app.gist.study import ckip, embeddings
from models_app.gist.study.dictionary import derive_dictionary
from models_app.gist.study.scorer import PublishedScorer
from models_app.gist.study.words import Segmenter
from models_app.problems import Problem
from models_app.progress import silent
from tests.models_app.gist.fictional import examples
from tests.models_app.gist.study.tiny import ckip_segmenter, small

WORDS = ["燈塔", "證據", "聲請", "辯護人", "審判", "鹽田", "繼續", "虛構", "臺灣", "舊慣"]
WORDS += ["風車", "糧倉", "驛站", "茶園", "鐘樓", "吊橋", "修繕", "點交", "丈量", "封閉"]


def prose():
    chance = random.Random(0)
    return [chance.choices(WORDS, k=6) for _ in range(300)]


def test_a_dictionary_derived_from_unspaced_text_finds_its_words():
    wordings = ["".join(words) + "。" for words in prose()]
    assert set(WORDS) <= derive_dictionary(wordings).keys()
    assert "辯護" not in derive_dictionary(wordings)
    cut = Segmenter.fit(small("tfidf"), wordings).cut(["辯護人聲請繼續審判𠮷。"], silent)
    assert cut == [["辯護人", "聲請", "繼續", "審判", "𠮷", "。"]]


def test_a_users_dictionary_is_used_and_travels_with_the_model(tmp_path):
    file = tmp_path / "dictionary.txt"
    file.write_text("\ufeff燈塔看守 30 n\n\n管領\n", encoding="utf-8")
    PublishedScorer.train(small("bayes", dictionary=str(file)), examples(2)).write(tmp_path)
    file.unlink()
    segmenter = PublishedScorer.read(tmp_path).general.representation.segmenter
    assert segmenter.cut(["燈塔看守之管領"], silent) == [["燈塔看守", "之", "管領"]]


@pytest.mark.parametrize("content", [None, b"", "燈塔 3".encode("cp950")])
def test_an_unreadable_dictionary_is_named(content, tmp_path):
    file = tmp_path / "words.txt"
    if content is not None:
        file.write_bytes(content)
    with pytest.raises(Problem, match=r"words\.txt must be a UTF-8 file"):
        Segmenter.fit(small("tfidf", dictionary=str(file)), [])


def test_ckip_cuts_as_its_own_driver_does_and_only_once(tmp_path, monkeypatch):
    nlp = pytest.importorskip("ckip_transformers.nlp")
    model = ckip_segmenter(tmp_path / "ckip")
    wordings = ["上訴人未曾看守燈塔。", "原判決適用法則不當,核無違誤。" * 9]
    expected = nlp.CkipWordSegmenter(model_name=model)(wordings, show_progress=False)
    assert 1 < len(expected[1]) < len(wordings[1])
    assert ckip.segment(model, [*wordings, ""], silent) == [*expected, []]
    monkeypatch.delattr(ckip, "_driver")
    assert ckip.segment(model, wordings, silent) == expected


def test_without_ckip_the_message_says_how_to_add_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "ckip_transformers.nlp", None)
    with pytest.raises(Problem, match="pip install ckip-transformers"):
        ckip.segment("any", ["燈塔"], silent)


def test_word_vectors_are_shared_only_by_the_same_text_and_settings(monkeypatch):
    monkeypatch.setattr(embeddings, "_WORDS_WORTH_CACHING", 0)

    def fit(name, units):
        steps = []
        return embeddings.fit_word2vec(units, small(name), steps.append)["vectors"], bool(steps)

    first, again = fit("bilstm", prose()), fit("gru", prose())
    assert (first[1], again[1]) == (True, False)
    np.testing.assert_array_equal(first[0], again[0])
    assert not np.allclose(fit("cbow", prose())[0], first[0])
    assert fit("bilstm", prose()[1:])[1]


@pytest.mark.parametrize("name", ["doc2vec-dm", "doc2vec-dbow"])
def test_document_vectors_put_like_judgments_together(name):
    chance, recipe = random.Random(0), small(name, word_epochs=20)
    topics = [[f"{topic}{index}" for index in range(200)] for topic in "甲乙"]
    judgments = [chance.choices(topics[index % 2], k=100) for index in range(44)]
    fitted = embeddings.fit_doc2vec(judgments[4:], recipe, silent)
    vectors = embeddings.document_vectors(judgments[:4], fitted, recipe, silent)
    apart = np.linalg.norm(vectors[:, None] - vectors, axis=2)
    assert max(apart[0, 2], apart[1, 3]) < min(apart[0, 1], apart[2, 3])


def test_without_gensim_a_stored_word2vec_model_scores_and_doc2vec_explains(tmp_path, monkeypatch):
    texts = [examples(1, seed=1)[0].text]
    words = PublishedScorer.train(small("logistic", representation="cbow"), examples(2))
    words.write(tmp_path / "words")
    PublishedScorer.train(small("logistic", doc2vec="dm"), examples(2)).write(tmp_path / "whole")
    for name in [name for name in sys.modules if name.partition(".")[0] == "gensim"]:
        monkeypatch.setitem(sys.modules, name, None)
    stored = PublishedScorer.read(tmp_path / "words")
    np.testing.assert_allclose(stored.scores(texts), words.scores(texts), atol=1e-6)
    with pytest.raises(Problem, match="which need gensim"):
        PublishedScorer.read(tmp_path / "whole").scores(texts)
