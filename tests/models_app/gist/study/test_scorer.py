from dataclasses import replace

import numpy as np
import pytest
import torch

from models_app.gist.examples import Example
from models_app.gist.study import net_training
from models_app.gist.study.nets import WindowNet
from models_app.gist.study.scorer import PublishedScorer
from models_app.gist.study.settings import CLASSIFIERS
from models_app.problems import Problem
from tests.models_app.gist.fictional import examples
from tests.models_app.gist.study.tiny import share_found, small, truth

DATA = examples(12)
UNSEEN = examples(8, seed=1)
TEXTS = [example.text for example in UNSEEN]
EVERY_KIND = {"classifier": "+".join(CLASSIFIERS), "members": len(CLASSIFIERS), "epochs": 1}


class Stopped(Exception):
    pass


@pytest.mark.parametrize(
    "example",
    [DATA[0], replace(DATA[0], spans=[]), Example("甲。", [(0, 2)]), Example("abc", [])],
    ids=["ordinary", "no gist", "all gist", "no Chinese"],
)
@pytest.mark.parametrize("representation", ["tfidf", "skipgram"])
def test_one_judgment_is_enough_for_every_classifier(example, representation):
    recipe = small("bagged", representation=representation, doc2vec="dm", **EVERY_KIND)
    votes = PublishedScorer.train(recipe, [example]).votes(TEXTS[:1])[0]
    assert ((votes >= 0) & (votes <= 1)).all()


def test_nothing_settled_is_a_problem():
    disputed = replace(DATA[0], unsettled=[(0, len(DATA[0].text))])
    with pytest.raises(Problem, match="no settled sentence"):
        PublishedScorer.train(small("bilstm"), [disputed, Example("", [])])


@pytest.mark.parametrize("name", ["logistic", "bagged"])
def test_the_label_of_an_unsettled_sentence_changes_nothing(name):
    disputed = examples(12, choose="經查")
    without = [replace(a, unsettled=b.spans) for a, b in zip(DATA, disputed, strict=True)]
    marked = [replace(one, spans=[*one.spans, *one.unsettled]) for one in without]
    recipe = small(name, members=2, epochs=1)
    first, second = (PublishedScorer.train(recipe, data) for data in (without, marked))
    np.testing.assert_array_equal(first.scores(TEXTS), second.scores(TEXTS))


@pytest.mark.parametrize("kind", ["tree", "logistic", "bayes", "svm", "dense", "bigru", "lstm"])
def test_context_finds_a_gist_that_only_its_neighbour_gives_away(kind):
    def made(position):
        items = ["燈塔應予修繕。"] * 8
        items[position] = "茲說明如下。"
        start = len("".join(items[: position + 1]))
        return Example("".join(items), [(start, start + 7)])

    data = [made(position) for position in range(7)]
    recipe = small("tfidf", classifier=kind, words="characters", epochs=5)
    assert share_found(PublishedScorer.train(recipe, data * 2), data) == 1
    assert share_found(PublishedScorer.train(replace(recipe, context=0), data * 2), data) < 0.5


def test_a_judgment_scores_the_same_whatever_is_scored_beside_it():
    scorer = PublishedScorer.train(small("bagged", doc2vec="dbow", **EVERY_KIND), DATA)
    np.testing.assert_allclose(scorer.votes(TEXTS)[3], scorer.votes(TEXTS[3:4])[0], atol=1e-5)
    assert scorer.votes([]) == []
    assert scorer.scores([" "])[0].shape == (0,)


def test_bagged_members_differ_and_a_majority_decides():
    recipe = small("logistic", ensemble="bagging", members=4, vote="majority")
    opinion = PublishedScorer.train(recipe, DATA).opinions(TEXTS)[0]
    assert len({tuple(row) for row in opinion.votes}) == 4
    for cut in np.quantile(opinion.votes, np.linspace(0.05, 0.95, 10)):
        assert ((opinion.scores >= cut) == ((opinion.votes >= cut).sum(axis=0) > 2)).all()


def test_stacking_trusts_the_member_that_has_learnt():
    recipe = small("stacking", classifier="tree+dense", members=2, epochs=1, learning_rate=1e-6)
    scorer = PublishedScorer.train(recipe, examples(40))
    learnt, untrained, _ = scorer.general.stack
    assert learnt > 3 * abs(untrained)
    assert share_found(scorer, UNSEEN) == 1


def test_dev_sets_the_threshold_and_never_trains():
    recipe = small("logistic", threshold=0.99)
    alone, tuned = (PublishedScorer.train(recipe, DATA, dev) for dev in ([], UNSEEN))
    np.testing.assert_array_equal(alone.scores(TEXTS), tuned.scores(TEXTS))
    assert alone.threshold == 0.99
    right = (np.array(tuned.scores(TEXTS)) >= tuned.threshold) == [truth(one) for one in UNSEEN]
    assert right.mean() > 0.95


def test_training_stops_when_dev_stops_improving_and_keeps_the_best_epoch(monkeypatch):
    merits = iter([0.3, 0.6, 0.5, 0.4, 0.9])
    monkeypatch.setattr(net_training, "_merit", lambda net, watched: next(merits))
    stopped = PublishedScorer.train(small("gru", epochs=20, patience=2), DATA, UNSEEN)
    assert list(merits) == [0.9]
    two_epochs = PublishedScorer.train(small("gru", epochs=2), DATA)
    np.testing.assert_array_equal(stopped.scores(TEXTS), two_epochs.scores(TEXTS))


@pytest.mark.slow
def test_an_interrupted_run_resumes_and_ends_where_an_unbroken_one_does(tmp_path):
    recipe, steps, resumed_steps = small("bagged", members=2), [], []
    unbroken = PublishedScorer.train(recipe, DATA, progress=steps.append)
    assert (np.diff(steps) > -1e-9).all()

    def stop_late(share):
        if share > 0.85:
            raise Stopped

    with pytest.raises(Stopped):
        PublishedScorer.train(recipe, DATA, progress=stop_late, checkpoints=tmp_path)
    resumed = PublishedScorer.train(recipe, DATA, (), 0, resumed_steps.append, tmp_path)
    np.testing.assert_array_equal(resumed.votes(TEXTS), unbroken.votes(TEXTS))
    assert not [share for share in resumed_steps if 0.41 < share < 0.8]

    relabelled = PublishedScorer.train(recipe, examples(12, choose="經查"), checkpoints=tmp_path)
    assert share_found(relabelled, examples(8, seed=1, choose="經查")) == 1


def test_batches_halved_for_lack_of_memory_train_the_same_net(monkeypatch):
    recipe = small("bilstm", dropout=0.0, epochs=1)
    roomy = PublishedScorer.train(recipe, DATA).scores(TEXTS)
    forward = WindowNet.forward

    def cramped(net, table, rows):
        if len(rows) > 3:
            raise torch.OutOfMemoryError
        return forward(net, table, rows)

    monkeypatch.setattr(WindowNet, "forward", cramped)
    np.testing.assert_allclose(PublishedScorer.train(recipe, DATA).scores(TEXTS), roomy, atol=1e-3)


@pytest.mark.parametrize("file", ["published.json", "ensemble.json", "ensemble.npz"])
def test_a_damaged_file_is_named(file, tmp_path):
    PublishedScorer.train(small("bayes"), DATA).write(tmp_path)
    (tmp_path / file).write_bytes((tmp_path / file).read_bytes()[:20])
    with pytest.raises(Problem, match=f"{file} is missing, damaged"):
        PublishedScorer.read(tmp_path)
