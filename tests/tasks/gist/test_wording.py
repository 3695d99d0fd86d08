import pytest

from annotate.actions.refusals import Refusal
from annotate.tasks.gist.training_data import draft_examples, gist_examples
from tests.support import scenes

INVENTED = "依刑法第999條，自難遽以該罪相繩。"


def test_flagged_wording_is_approved_only_once_checked(gists, owner):
    item = scenes.items(gists)[0]
    spans = scenes.sentences(item, 4)
    with pytest.raises(Refusal, match="things that the judgment does not"):
        scenes.answer(owner, item, spans, wording=INVENTED)
    assert not item.decisions.exists()
    review = scenes.answer(owner, item, spans, wording=INVENTED, checked=True, generated=True)
    assert (review.decision.wording, review.decision.generated) == (INVENTED, True)
    assert not scenes.answer(owner, item, [], wording=INVENTED).decision.wording


def test_an_annotator_cannot_reword(gists, colleague):
    item = scenes.items(gists)[0]
    with pytest.raises(Refusal, match="Only practitioners"):
        scenes.answer(colleague, item, scenes.sentences(item, 4), wording="自難遽以該罪相繩。")


def test_the_wording_follows_its_sentences_and_the_spans_stay_the_label(gists, owner, colleague):
    item = scenes.items(gists)[0]
    spans = scenes.sentences(item, 4)
    scenes.answer(owner, item, spans, wording=INVENTED, checked=True)
    scenes.answer(colleague, item, spans)
    [example], [worded] = gist_examples(gists), draft_examples(gists)
    assert (example.spans, example.gist, worded.gist) == (spans, "", INVENTED)
    scenes.rule(owner, item, scenes.sentences(item, 3))
    assert draft_examples(gists)[0].gist.startswith("二、按所謂")


def test_the_check_gives_code_points_and_refuses_an_overlong_wording(gists, owner):
    review = scenes.answer(owner, scenes.items(gists)[0], [])
    client, url = scenes.browser(owner), scenes.url("check_wording", gists, review.pk)
    found = client.post(url, {"wording": f" 𠮷{INVENTED}"}, "application/json").json()
    cited = [
        found["wording"][f["start"] : f["end"]] for f in found["flags"] if f["kind"] != "wording"
    ]
    assert cited == ["第999條"]
    assert client.post(url, {"wording": "字" * 20_001}, "application/json").status_code == 400
