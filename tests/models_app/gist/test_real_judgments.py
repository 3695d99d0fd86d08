import gzip
import json
import random

import pytest

from benchmarks.gist_sets import LABELS, interpretations, routine_texts
from models_app.digests import wording_digest
from models_app.gist.law.cases import read_case
from models_app.gist.model import GistModel, starter
from models_app.gist.text.parse import parse
from tests.models_app.gist.real_judgments import read_file, score, score_model
from tests.support.real_data import real_data

pytestmark = pytest.mark.slow


def gists(name):
    return read_file(real_data(f"gist/{name}.jsonl.gz"))


def sections(text):
    return {paragraph.section for paragraph in parse(text).paragraphs}


@pytest.fixture(scope="module")
def dev():
    return gists("supreme_dev")


def test_open_data_texts_agree_with_their_records():
    files = list(real_data("judgments/opendata").glob("*.json"))
    assert files
    for file in files:
        record = json.loads(file.read_text(encoding="utf-8-sig"))
        case = read_case(record["JFULL"])
        assert case.number == "{JYEAR}年度{JCASE}字第{JNO}號".format(**record)
        assert f"{case.date:%Y%m%d}" == record["JDATE"]
        assert read_case(record["JFULL"], {"id": record["JID"]}).level in ("district", "high")
        assert sections(record["JFULL"]) >= {"front", "holding", "reasons", "end"}


def test_judgments_with_no_line_breaks_have_their_parts():
    with gzip.open(real_data("judgments/plain_text/no_line_breaks.jsonl.gz")) as lines:
        texts = [json.loads(line)["text"] for line in lines]
    assert texts
    for text in texts:
        case = read_case(text)
        assert case.level == "supreme"
        assert all([case.case_type, case.number, case.date])
        assert sections(text) >= {"front", "holding", "reasons", "end"}


@pytest.mark.parametrize("name", ["box_table.txt", "long.txt"])
def test_no_sentence_holds_part_of_a_drawn_table(name):
    text = real_data(f"judgments/plain_text/{name}").read_bytes().decode()
    assert "│" in text
    assert not any("│" in text[start:end] for start, end in parse(text).sentences)


def test_alignment_finds_official_gists(dev):
    assert score(dev, [judgment.example.spans for judgment in dev])["f1"] >= 0.95


def test_the_starter_still_scores_what_its_card_says(dev):
    unchanged = GistModel.fit([], dev=[judgment.example for judgment in dev], base=starter())
    assert unchanged.card.scores["f1"] == pytest.approx(starter().card.scores["f1"], abs=0.002)
    assert score_model(starter(), dev)["f1"] >= 0.7


def test_the_starter_never_saw_what_measures_it(dev):
    unseen = dev + gists("supreme_test") + gists("quoted_test") + interpretations()[1]
    held_out = {wording_digest(text) for text in [one.text for one in unseen] + routine_texts()}
    labels = map(json.loads, LABELS.read_text(encoding="utf-8").splitlines())
    held_out |= {label["digest"] for label in labels if label["use"] != "train"}
    assert held_out.isdisjoint(starter().card.documents)


@pytest.mark.usefixtures("dev")
def test_most_routine_judgments_get_no_proposal():
    proposed = [bool(found.spans) for found in starter().predict(routine_texts())]
    assert sum(proposed) <= len(proposed) / 4


def test_ten_labels_do_no_harm(dev):
    drawn = random.Random(0).sample(gists("supreme_train"), 10)
    model = GistModel.fit([judgment.example for judgment in drawn], base=starter())
    assert score_model(model, dev)["f1"] >= score_model(starter(), dev)["f1"] - 0.01


def test_a_hundred_labels_teach_another_court(dev):
    base = GistModel.fit([judgment.example for judgment in dev[1:]], dev=[dev[0].example])
    drawn = random.Random(0).sample(gists("interpretations"), 300)
    examples = [judgment.example for judgment in drawn]
    scores = GistModel.fit(examples[:100], dev=examples[100:], base=base).card.scores
    assert scores["f1"] > scores["base_f1"] + 0.02
