"""All sentences here are fictional."""

from itertools import count

from models_app.causal import harvest as harvesting
from models_app.causal.harvest import harvest
from models_app.causal.recipes import Recipe
from models_app.progress import silent
from tests.causal.fiction import corpus, is_set_aside, pairs_in

FIRST, SECOND = (
    "北の島で大雨が続いたので、客足が遠のいた。",
    "橋が壊れていたので、船が遅れてしまった。",
)


def document(text, *, set_aside):
    variants = (f"{text}第{number}報。" for number in count())
    return next(variant for variant in variants if is_set_aside(variant) == set_aside)


def trainable(documents, **keys):
    found = harvest(documents, Recipe(), silent, **keys)
    return found.positives + found.unlabelled + found.hard_negatives


def test_pairs_are_sorted_by_what_their_connective_says():
    found = harvest(corpus(), Recipe(), silent)
    assert found.mined == len(corpus())
    assert {pair.connective for pair in found.positives} == {"ので"}
    assert {pair.connective for pair in found.unlabelled} == {"ため"}
    assert {pair.connective for pair in found.hard_negatives} == {"が", "ために"}


def test_a_set_aside_document_bars_its_pairs_in_every_other():
    kept = document(FIRST + SECOND, set_aside=False)
    aside = document(FIRST, set_aside=True)
    assert trainable([aside]) == []
    assert trainable([kept, aside]) == trainable([aside, kept]) == pairs_in(SECOND)


def test_an_excluded_pair_takes_its_document_with_it():
    kept = document(FIRST + SECOND, set_aside=False)
    assert len(trainable([kept])) == 2
    assert trainable([kept], exclude=[pairs_in(FIRST)[0].key]) == []


def test_a_labelled_pair_gets_no_self_made_label():
    kept = document(FIRST + SECOND, set_aside=False)
    assert trainable([kept], labelled=[pairs_in(FIRST)[0].key]) == pairs_in(SECOND)


def test_short_and_bracketed_clauses_do_not_train():
    text = document(
        "寒いので寝た。北の島（無人）に雪が降ったので、船が遅れてしまった。", set_aside=False
    )
    assert len(pairs_in(text)) == 2
    assert trainable([text]) == []


def test_a_large_corpus_is_sampled_whatever_its_order(monkeypatch):
    monkeypatch.setattr(harvesting, "MOST_OF_A_KIND", 20)
    found = harvest(corpus(), Recipe(), silent)
    assert len(found.positives) == 20
    assert found == harvest(reversed(corpus()), Recipe(), silent)
