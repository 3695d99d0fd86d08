"""No evaluation item, nor its document, a repeat, a copy or a revision of it, ever trains."""

from itertools import count

import pytest

from annotate.actions.refusals import Refusal
from annotate.actions.versions.request_training import request_training
from annotate.tasks.causal.mined_corpus import MinedCorpus
from annotate.tasks.causal.training_data import causal_data
from annotate.tasks.gist.training_data import gist_examples
from models_app.causal.bootstrap.training_pairs import collect_training_pairs
from models_app.causal.holdout import may_be_set_aside
from models_app.causal.mine import mine
from models_app.causal.recipes import recipe_named
from models_app.core.cards import read_card
from models_app.digests import wording_digest
from models_app.progress import silent
from tests.support import scenes
from tests.support.scenes import answer


def keys_in(text):
    return {found.pair(text).key for found in mine(text)}


def keys_that_train(project):
    """Of the pairs that `CausalModel.fit` learns from, whether self-made or labelled."""
    taught = causal_data(project)
    corpus = MinedCorpus(project, taught.documents, recipe := recipe_named("fast"))
    found = collect_training_pairs(corpus, recipe, silent, exclude=taught.exclude)
    labelled = {one.pair.key for one in taught.labelled}
    return labelled | {
        one.pair.key for one in found.positives + found.unlabelled + found.hard_negatives
    }


def worded(text, *, held_out):
    """The text with an opening that decides whether it may be set aside."""
    families = {found.pair(text).family for found in mine(text)}
    wordings = (f"第{number}報です。{text}" for number in count())
    return {"text": next(one for one in wordings if may_be_set_aside(one, families) == held_out)}


@pytest.mark.slow
def test_no_pair_of_a_drawn_document_trains_before_or_after_drawing(owner, colleague):
    project = scenes.project("causal", owner, colleague, labels_required=1)
    texts = [row["text"] for row in scenes.corpus(120)]
    documents = [first + second for first, second in zip(texts[::2], texts[1::2], strict=True)]
    scenes.add(project, [{"text": text} for text in documents])
    # Later documents quote the earlier ones, and one held-out document quotes a training one.
    scenes.add(project, [worded(text, held_out=False) for text in texts[::3]])
    for item in scenes.items(project)[:15]:
        answer(owner, item, "causal")
    before = keys_that_train(project)

    evaluation = scenes.draw(project, owner, colleague)
    drawn_texts = {item.document.text for item in evaluation.items.all()}
    scenes.add(project, [worded(text, held_out=False) for text in drawn_texts])
    scenes.add(project, [{"text": text.replace("、", "、\n")} for text in drawn_texts])
    for item in scenes.drawn(evaluation):
        answer(colleague, item, "causal")
    for item in scenes.drawn(evaluation) + scenes.items(project):
        answer(owner, item, "causal")
    after = keys_that_train(project)

    barred = set().union(*map(keys_in, drawn_texts))
    assert len(barred) > evaluation.items.count()
    assert 15 < len(before) <= len(after)
    assert barred.isdisjoint(before | after)
    assert drawn_texts.isdisjoint(one.text for one in causal_data(project).documents)


def test_a_document_that_repeats_a_pair_already_in_training_is_not_drawn(owner, colleague):
    project = scenes.project("causal", owner, colleague)
    known, *fresh = (row["text"] for row in scenes.corpus(4))
    scenes.add(project, [worded(known, held_out=False)])
    scenes.add(project, [worded(known + text, held_out=True) for text in fresh])
    with pytest.raises(Refusal, match="ので: 1 wanted, 0 found"):
        scenes.draw(project, owner, colleague, size=1)


@pytest.mark.slow
def test_no_drawn_judgment_copy_or_revision_trains(gists, owner, colleague):
    evaluation = scenes.draw(gists, owner, colleague, size=3)
    rows = scenes.judgments(3, official=True)
    [other] = scenes.judgments(1, start=9, official=True)
    rewritten = scenes.judgments(1, start=8, official=True)[0]
    rewritten |= {"id": rows[2]["id"], "text": rewritten["text"].replace("9008", "9002")}
    job = scenes.add(
        gists,
        [
            rows[0] | {"id": "別本", "text": rows[0]["text"].replace("。", "。\n")},
            rows[0] | {"id": "", "text": rows[0]["text"].split("\n", 2)[2]},
            rows[1] | {"text": rows[1]["text"].replace("貨物", "現金")},
            rewritten,
            rewritten | {"text": rewritten["text"].replace("貨物", "現金")},
            other,
        ],
    )
    assert scenes.told(job).count("is set aside") == 4
    assert scenes.items(gists) == []
    for item in scenes.drawn(evaluation):
        for user in (owner, colleague):
            answer(user, item, scenes.sentences(item, 3))
    request_training(gists)
    scenes.work()

    assert [example.text for example in gist_examples(gists)] == [other["text"]]
    starter, trained = (
        set(read_card(version.path, "gist").documents)
        for version in gists.lineage.versions.order_by("number")
    )
    assert trained - starter == {wording_digest(other["text"])}


def test_a_judgment_with_a_copy_or_an_earlier_text_is_not_drawn(gists, owner, colleague):
    copied, revised, alone = scenes.judgments(3, official=True)
    copy = copied | {"id": "", "text": copied["text"].split("\n", 2)[2]}
    revision = {"id": revised["id"], "text": revised["text"].replace("貨物", "現金")}
    scenes.add(gists, [copy, revision])
    with pytest.raises(Refusal, match="1 of the 2 wanted"):
        scenes.draw(gists, owner, colleague)
    [item] = scenes.drawn(scenes.draw(gists, owner, colleague, size=1))
    assert item.document.text == alone["text"]
