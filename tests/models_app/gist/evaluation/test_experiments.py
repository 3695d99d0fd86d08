import json
from dataclasses import replace
from statistics import fmean

import pytest

from models_app.gist.evaluation.experiments.data import ExperimentData
from models_app.gist.evaluation.experiments.experiment import run_experiment
from models_app.gist.evaluation.experiments.systems import RecipeToTrain, SavedModel
from models_app.gist.evaluation.measures import measure_spans
from models_app.gist.model import GistModel
from models_app.gist.reflow import gist_text
from models_app.problems import Problem
from models_app.progress import silent
from tests.models_app.gist import fictional

LEARNS, CANNOT = "fast,trees=40,smallest_leaf=2,learning_rate=0.2", "fast,trees=1,threshold=0.99"


def examples(count, seed):
    made = fictional.examples(count, seed=seed)
    return [replace(one, gist=gist_text(one.text, one.spans)) for one in made]


TRAIN, DEV, TEST = examples(8, 0), examples(2, 1), examples(4, 2)
DATA = ExperimentData.of(TRAIN, DEV, TEST)


def started(systems, seeds, data, folder):
    begun = []
    run_experiment(systems, seeds, data, folder, lambda *run: begun.append(run) or silent)
    return begun


def test_the_sets_share_no_judgment_however_it_is_wrapped():
    rewrapped = replace(TEST[0], text=TEST[0].text.replace("\n", "\r\n"))
    data = ExperimentData.of([*TRAIN, rewrapped, DEV[0]], [*DEV, TEST[1]], TEST)
    assert (data.train, data.dev, data.test) == (DATA.train, DATA.dev, DATA.test)


def test_a_gist_that_was_not_found_is_tested_and_never_taught():
    unfound = [replace(one, spans=[]) for one in examples(2, 3)]
    data = ExperimentData.of([*TRAIN, unfound[0]], [], [unfound[1]])
    assert (len(data.train), len(data.test)) == (8, 1)


def test_holding_out_and_sampling_ignore_the_order_given():
    data = ExperimentData.of(TRAIN, [], [], hold_out=3)
    assert data == ExperimentData.of(TRAIN[::-1], [], [], hold_out=3)
    assert (len(data.train), len(data.test)) == (5, 3) and not data.train.keys() & data.test.keys()
    assert data.sample(2, 0) == data.sample(4, 0)[:2] != data.sample(2, 1)


@pytest.mark.slow
def test_a_row_is_the_mean_over_seeds_of_what_the_models_score(tmp_path):
    summary = run_experiment(
        [RecipeToTrain(CANNOT), RecipeToTrain(LEARNS, 2)], [0, 1], DATA, tmp_path
    )
    nothing, row = summary["rows"]
    texts, gists = [one.text for one in DATA.test.values()], [o.gist for o in DATA.test.values()]
    direct = []
    for seed in (0, 1):
        model = GistModel.fit(DATA.sample(2, seed), recipe=LEARNS, dev=DEV, seed=seed)
        direct.append(
            measure_spans(texts, [p.spans for p in model.predict(texts)], DATA.truth, gists)
        )
    for name in ("precision", "recall", "f1", "rouge1", "rouge2", "rougeL"):
        assert row[name] == pytest.approx(fmean(scores[name] for scores in direct))
    assert row["against_first"]["value"] == row["f1"] > nothing["f1"] == 0
    assert (row["judgments"], row["seeds"]) == (2, [0, 1])
    assert set(row["seconds"]) == {"train", "train_cpu", "predict", "predict_cpu"}
    assert json.loads((tmp_path / "table.json").read_text()) == summary
    assert f"{row['f1']:.3f} ({row['f1_low']:.3f}, " in (tmp_path / "table.md").read_text()


@pytest.mark.slow
def test_it_resumes_and_redoes_only_what_changed(tmp_path):
    def cancel_the_second(system, seed):
        if seed:
            raise KeyboardInterrupt
        return silent

    system = RecipeToTrain(CANNOT)
    with pytest.raises(KeyboardInterrupt):
        run_experiment([system], [0, 1], DATA, tmp_path, cancel_the_second)
    assert json.loads((tmp_path / "table.json").read_text())["rows"][0]["seeds"] == [0]
    [first] = (tmp_path / "runs").iterdir()
    assert started([system], [0, 1], DATA, tmp_path) == [(system, 1)]
    assert started([system, RecipeToTrain(CANNOT, 99)], [0, 1], DATA, tmp_path) == []
    first.write_text("{")
    assert started([system], [0, 1], DATA, tmp_path) == [(system, 0)]
    changed = [RecipeToTrain(f"{CANNOT},leaves=3"), RecipeToTrain(CANNOT, 0, SavedModel("starter"))]
    assert len(started(changed, [0], DATA, tmp_path)) == 2
    assert started([system], [0], ExperimentData.of(TRAIN[1:], DEV, TEST), tmp_path) == [
        (system, 0)
    ]
    assert started([system], [0], ExperimentData.of(TRAIN, DEV, TEST[1:]), tmp_path) == [
        (system, 0)
    ]


def test_a_slip_in_the_last_recipe_stops_it_before_the_first_runs(tmp_path):
    with pytest.raises(Problem, match="no recipe called slow"):
        run_experiment([RecipeToTrain(LEARNS), RecipeToTrain("slow")], [0], DATA, tmp_path)
    assert not list(tmp_path.iterdir())


@pytest.fixture
def files(tmp_path):
    for name, among in {"train": TRAIN, "test": TEST}.items():
        rows = (json.dumps({"text": one.text, "gist": one.gist}) + "\n" for one in among)
        (tmp_path / f"{name}.jsonl").write_text("".join(rows))
    return "--train", "train.jsonl", "--test", "test.jsonl", "--out", "out"


@pytest.mark.slow
def test_the_command_draws_a_curve_from_a_base(riyu, files, tmp_path):
    curve = "--recipe", LEARNS, "--base", "starter", "--sizes", 0, 3
    outcome = riyu("gist_experiment", *files, "--model", "starter", *curve)
    assert outcome.status == 0 and outcome.out == (tmp_path / "out/table.md").read_text()
    alone, untaught, taught = json.loads((tmp_path / "out/table.json").read_text())["rows"]
    assert untaught["f1"] == alone["f1"]
    assert (taught["judgments"], taught["base"]) == (3, "starter")


def test_a_trained_model_runs_once_and_is_marked_if_it_saw_the_test(riyu, files, tmp_path):
    GistModel.fit([*TRAIN, TEST[0]], recipe=LEARNS).save(tmp_path / "m")
    outcome = riyu("gist_experiment", *files, "--model", "m", "--seeds", 0, 1)
    assert outcome.err.count("Running") == 1
    assert "`m` was trained on 1 of the test judgments" in outcome.out


def test_a_row_that_cannot_train_is_listed_and_the_rest_go_on(riyu, files):
    outcome = riyu("gist_experiment", *files, "--recipe", CANNOT, "--sizes", 0, 2)
    assert outcome.status == 1 and "too little to learn from" in outcome.err
    assert "was not run" in outcome.out and f"| `{CANNOT}` | 2 | 1 |" in outcome.out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--test", "test.jsonl"], "--recipe or --model"),
        (["--test", "test.jsonl", "--recipe", "fast"], "give --train"),
        (["--train", "train.jsonl", "--recipe", "fast"], "to test on"),
        (["--test", "test.jsonl", "--model", "absent"], "not a model folder"),
    ],
)
def test_bad_arguments_get_a_message(riyu, files, arguments, message):
    outcome = riyu("gist_experiment", *arguments, "--out", "out")
    assert outcome.status == 1 and message in outcome.err
