"""All sentences here are fictional."""

from itertools import count

from models_app.causal.bootstrap import training_pairs as harvesting
from models_app.causal.bootstrap.training_pairs import collect_training_pairs
from models_app.causal.mine import mine
from models_app.causal.recipes import BASELINE, CausalRecipe
from models_app.progress import silent
from tests.models_app.causal.fiction import corpus, is_set_aside, pairs_in

FIRST, SECOND = (
    "北の島で大雨が続いたので、客足が遠のいた。",
    "橋が壊れていたので、船が遅れてしまった。",
)


def document(text, *, set_aside):
    variants = (f"{text}第{number}報。" for number in count())
    return next(variant for variant in variants if is_set_aside(variant) == set_aside)


def trainable(documents, **keys):
    found = collect_training_pairs(documents, CausalRecipe(), silent, **keys)
    return [one.pair for one in found.positives + found.unlabelled + found.hard_negatives]


def test_pairs_are_sorted_by_what_their_connective_says():
    found = collect_training_pairs(corpus(), CausalRecipe(), silent)
    assert found.mined == len(corpus())
    assert {one.pair.connective for one in found.positives} == {"ので"}
    assert {one.pair.connective for one in found.unlabelled} == {"ため"}
    assert {one.pair.connective for one in found.hard_negatives} == {"と", "ために"}


def test_a_set_aside_document_bars_its_pairs_in_every_other():
    kept = document(FIRST + SECOND, set_aside=False)
    aside = document(FIRST, set_aside=True)
    assert trainable([aside]) == []
    assert trainable([kept, aside]) == trainable([aside, kept]) == pairs_in(SECOND)


def test_an_excluded_pair_takes_its_document_with_it():
    kept = document(FIRST + SECOND, set_aside=False)
    assert len(trainable([kept])) == 2
    assert trainable([kept], exclude=[pairs_in(FIRST)[0].key]) == []


def test_a_pair_that_was_stored_with_the_wide_cut_is_excluded_too():
    kept = document("山村新聞によれば、" + FIRST, set_aside=False)
    (wide,) = [found.pair(kept) for found in mine(kept, trimmed=False)]
    assert trainable([kept]) == pairs_in(FIRST) != [wide]
    assert trainable([kept], exclude=[wide.key]) == []


def test_near_duplicates_count_once_and_are_barred_together():
    reworded = FIRST.replace("客足が遠のいた", "客足も遠のきました")
    first, second = (document(text, set_aside=False) for text in (FIRST, reworded))
    assert len(trainable([first, second])) == 1
    assert trainable([first, second]) == trainable([second, first])
    assert trainable([first, document(reworded, set_aside=True)]) == []


def test_the_published_method_knows_no_hard_negative():
    found = collect_training_pairs(corpus(), BASELINE, silent)
    assert found.hard_negatives == []
    assert {one.pair.connective for one in found.unlabelled} == {"ため", "ために"}


def test_short_and_bracketed_clauses_do_not_train():
    text = document(
        "寒いので寝た。北の島（無人）に雪が降ったので、船が遅れてしまった。", set_aside=False
    )
    assert len(pairs_in(text)) == 2
    assert trainable([text]) == []


def test_a_large_corpus_is_sampled_whatever_its_order(monkeypatch):
    monkeypatch.setattr(harvesting, "MOST_OF_A_CLASS", 20)
    found = collect_training_pairs(corpus(), CausalRecipe(), silent)
    assert len(found.positives) == 20
    assert found == collect_training_pairs(reversed(corpus()), CausalRecipe(), silent)
