import re

from hypothesis import given

from models_app.gist.features.discourse import Speaker
from models_app.gist.features.documents import ParsedDocument
from models_app.gist.features.matching import count_matches
from tests.models_app.gist.fictional import RULE, jumbles, quickly


def test_parties_and_the_lower_court_are_told_from_the_court():
    said = [
        ("本件上訴人主張：伊為燈塔之看守。", Speaker.PARTY),
        ("被上訴人積欠燈油等情，求為命給付之判決。", Speaker.PARTY),
        ("被上訴人則以：燈油已交付等語，資為抗辯。", Speaker.PARTY),
        ("原審駁回其訴，係以：上訴人並非看守。", Speaker.LOWER_COURT),
        ("按看守以受有報酬為必要。", Speaker.LOWER_COURT),
        ("其請求即屬無據，為其判斷之基礎。", Speaker.LOWER_COURT),
        ("惟按看守不以受有報酬為必要。", Speaker.COURT),
    ]
    document = ParsedDocument.read("".join(sentence for sentence, _ in said))
    assert document.discourse.speakers.tolist() == [speaker for _, speaker in said]


def test_a_recital_is_told_from_the_holding_that_follows_it():
    recital = "按燈塔應置看守。看守應點燈；燈滅應通報。虛構燈塔法第3條、第4條分別定有明文。"
    document = ParsedDocument.read(recital + RULE)
    assert document.discourse.recitals.tolist() == [True] * 4 + [False] * 2
    assert document.original.tolist() == [False] * 4 + [True] * 2


@quickly
@given(jumbles)
def test_counting_in_all_sentences_at_once_is_counting_in_each(text):
    patterns = [re.compile(one, re.MULTILINE) for one in ("^.{0,2}按", "人|。$", "0.{0,3}0")]
    if document := ParsedDocument.read(text):
        each = [[len(one.findall(words)) for words in document.wordings] for one in patterns]
        assert count_matches(document.wordings, patterns).tolist() == each
