import pytest

from models_app.gist.precedent.quotations import quoted_sentences
from tests.models_app.gist.fictional import RULE, judgment, read

DEFINITION, CONSEQUENCE = (f"{sentence}。" for sentence in RULE.split("。")[:2])


@pytest.mark.parametrize(
    ("passage", "quoted"),
    [
        (RULE, [f"二、{DEFINITION}", CONSEQUENCE]),
        ("倘行為人僅偶然在場 既無管領的意思,亦無管領之行為,即不得論以該條之罪", [CONSEQUENCE]),
        ("係指對於燈火有事實上管領之人而言", [f"二、{DEFINITION}"]),
        ("虛構燈塔法第3條另有規定，與渡船之出借無關。", []),
        ("", []),
    ],
)
def test_a_passage_finds_the_sentences_that_it_repeats(passage, quoted):
    text = judgment()
    assert read(text, quoted_sentences(text, passage)) == quoted


def test_of_two_copies_the_courts_own_answer_is_taken():
    text = judgment([f"一、上訴意旨略稱：{CONSEQUENCE}", f"二、惟{CONSEQUENCE}"])
    assert read(text, quoted_sentences(text, CONSEQUENCE)) == [f"二、惟{CONSEQUENCE}"]
